#include "pipeline/open.hpp"

#include <tuple>
#include <utility>

#include "base/encoding.hpp"
#include "compile/compile.hpp"
#include "formats/bvh/bvh.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/obj/obj.hpp"
#include "formats/rig/rig.hpp"
#include "pipeline/doubts.hpp"
#include "pipeline/read_layers.hpp"
#include "pipeline/rig_art.hpp"

namespace rigwright {
namespace {

Result<Document> read_model(InputKind kind, const Input& input, const Codecs& codecs,
                            const Limits& limits, Warnings& warnings) {
  const GltfHost host{input.side_files, codecs.decode_meshopt, limits};
  RW_ASSIGN(Document model,
            kind == InputKind::obj
                ? read_obj(input.file, input.name, input.side_files, limits, warnings)
                : read_gltf(input.file, input.name, host, warnings));
  // Other pictures are only kept, and may be of kinds that no codec here reads.
  for (const Material& material : model.materials) {
    if (!material.picture) continue;
    const std::uint32_t i = *material.picture;
    Picture& picture = model.pictures[i];
    RW_ASSIGN(std::tie(picture.width, picture.height),
              within(text("{}: picture {} {}", input.name, i, in_quotes(picture.name)),
                     codecs.measure_image(*picture.file, limits)));
  }
  return model;
}

/// A failure starts with the input's name.
Result<Document> read_document(InputKind kind, const Input& input, const Codecs& codecs,
                               const Limits& limits, std::vector<ArtLayer>& layers,
                               Warnings& warnings) {
  switch (kind) {
    case InputKind::png:
    case InputKind::jpeg: return within(input.name, rig_flat_art(input, codecs, limits));
    case InputKind::psd:
    case InputKind::ora:
    case InputKind::folder: {
      RW_ASSIGN(LayeredArt art, read_layers(kind, input, codecs, limits, warnings));
      Result<Document> document =
          within(input.name, rig_layered_art(art, input, codecs, limits, warnings));
      if (!art.is_flattened) layers = std::move(art.layers);
      for (ArtLayer& layer : layers) layer.pixels = {};
      return document;
    }
    case InputKind::rig: return read_rig(input.file, input.name, input.assets, limits);
    case InputKind::rigz: return read_rigz(input.file, input.name, limits);
    case InputKind::bvh: return read_bvh(input.file, input.name, limits, warnings);
    case InputKind::gltf:
    case InputKind::glb:
    case InputKind::obj: return read_model(kind, input, codecs, limits, warnings);
  }
  std::unreachable();
}

}  // namespace

std::string Input::stem() const {
  std::filesystem::path path = std::filesystem::path(name).lexically_normal();
  if (!folder) return decode_text(bytes_of(path.stem().string()));
  if (!path.has_filename()) path = path.parent_path();
  const std::string last = path.filename().string();
  return last.find_first_not_of('.') == std::string::npos ? "layers" : decode_text(bytes_of(last));
}

Result<InputKind> Input::kind() const {
  return folder ? InputKind::folder : within(name, recognise(file));
}

Result<Character> open_input(const Input& input, const Codecs& codecs, const Limits& limits,
                             Warnings& warnings) {
  Character character;
  RW_ASSIGN(character.kind, input.kind());
  if (!is_art(character.kind) && (input.plan || input.facing)) {
    return fail(
        "{}: --plan and --facing are for pictures and layered art; correct a rig with the "
        "`creature` command of `edit`",
        input.name);
  }
  RW_ASSIGN(character.document,
            read_document(character.kind, input, codecs, limits, character.layers, warnings));
  if (is_art(character.kind)) warn_if_unsure(input, *character.document.creature, warnings);
  if (is_picture(character.kind)) warn_if_crowded(input, character.document, warnings);
  RW_ASSIGN(character.rig, within(input.name, compile(character.document, limits)));
  return character;
}

}  // namespace rigwright
