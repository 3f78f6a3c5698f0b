#include "pipeline/rig_art.hpp"

#include <algorithm>

#include "autorig/autorig.hpp"
#include "base/encoding.hpp"
#include "base/result.hpp"
#include "document/creature.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "layers/rig_layers.hpp"

namespace rigwright {
namespace {

Result<Document> rig_image(Image image, Bytes file, const Input& input) {
  const Picture source{.name = input.stem(),
                       .width = static_cast<std::uint32_t>(image.width),
                       .height = static_cast<std::uint32_t>(image.height),
                       .file = std::move(file)};
  RW_ASSIGN(Document document,
            rig_picture(std::move(image), source, {input.plan, input.facing}, input.threads));
  layers::remember_picture(document, art_name(input), source);
  return document;
}

bool was_cut_out(const Document& document) {
  const Shared<Bytes>& whole = document.creature->picture;
  return !whole->empty() && whole != document.artwork->layers[0].file;
}

}  // namespace

Result<Document> rig_flat_art(const Input& input, const Codecs& codecs, const Limits& limits) {
  RW_ASSIGN(Image image, codecs.decode_image(input.file, limits));
  return rig_image(std::move(image), input.file, input);
}

Result<Document> rig_layered_art(const LayeredArt& art, const Input& input, const Codecs& codecs,
                                 const Limits& limits, Warnings& warnings) {
  Warnings notes;
  const layers::Stack stack = layers::sort_stack(art, notes);
  warn_within(input.name, notes, warnings);
  const bool is_merged = layers::is_paint_on_one_figure(stack);
  if (is_merged || layers::is_one_picture(stack)) {
    Image image = layers::shown_picture(stack);
    RW_ASSIGN(Bytes file, encode_png(image));
    Result<Document> flat = rig_image(std::move(image), std::move(file), input);
    if (flat && (!is_merged || flat->artwork->layers[0].meshes.size() > 1)) {
      if (is_merged) {
        warnings.push_back(
            text("{}: its layers are paint on one figure, so they are merged and cut into limbs; "
                 "to keep them apart, put [bend] in a name",
                 input.name));
      }
      if (was_cut_out(*flat)) {
        warnings.push_back(text(
            "{}: it has one layer to rig, and the background in that is cut away", input.name));
      }
      return flat;
    }
  }
  return layers::rig_layers(stack, art_name(input), {input.plan, input.facing},
                            art_host(codecs, limits, input.threads));
}

layers::Host art_host(const Codecs& codecs, const Limits& limits, int threads) {
  return {[&codecs, limits](ByteView file) { return codecs.decode_image(file, limits); }, limits,
          threads};
}

std::string art_name(const Input& input) {
  if (input.folder) return input.stem();
  return decode_text(bytes_of(std::filesystem::path(input.name).filename().string()));
}

}  // namespace rigwright
