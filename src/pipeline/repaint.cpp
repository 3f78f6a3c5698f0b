#include "pipeline/repaint.hpp"

#include "base/result.hpp"
#include "compile/compile.hpp"
#include "document/artwork.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "layers/rig_layers.hpp"
#include "pipeline/read_layers.hpp"
#include "pipeline/rig_art.hpp"
#include "repaint/repaint.hpp"

namespace rigwright {
namespace {

/// A failure starts with the art's name, and `notes` do not.
Result<RepaintReport> repaint_in_place(Document& document, const Input& art, const Codecs& codecs,
                                       const Limits& limits, Warnings& warnings, Warnings& notes) {
  RW_ASSIGN(const InputKind kind, art.kind());
  if (!is_art(kind)) {
    return fail("{}: only a picture or layered art can repaint a rig", art.name);
  }
  const std::vector<KeptLayer>& kept = document.artwork->layers;
  if (kept.empty()) {
    return fail(
        "{}: the rig to keep was not made from art; replace its pictures with the picture command",
        art.name);
  }
  const bool was_picture = kept[0].path.empty();
  const layers::Host host = art_host(codecs, limits, art.threads);
  if (is_picture(kind)) {
    if (!was_picture) {
      return fail(
          "{}: the rig to keep was made from the layers of {}; give layered art, or rig this "
          "afresh",
          art.name, in_quotes(document.artwork->name));
    }
    RW_ASSIGN(const Image image, within(art.name, host.decode_image(art.file)));
    return within(art.name, layers::repaint_picture(document, image, art.file, host, notes));
  }
  RW_ASSIGN(const LayeredArt layered, read_layers(kind, art, codecs, limits, warnings));
  const layers::Stack stack = layers::sort_stack(layered, notes);
  if (!was_picture && layered.is_flattened) {
    return fail("{}: it has no layers, and the rig to keep was made from layers; save it with them",
                art.name);
  }
  if (!was_picture) return within(art.name, layers::repaint_layers(document, stack, host, notes));
  if (!layers::is_one_picture(stack) && !layers::is_paint_on_one_figure(stack)) {
    notes.emplace_back(
        "its layers are merged, as the rig was made from one picture; rig it afresh to part them");
  }
  const Image image = layers::shown_picture(stack);
  RW_ASSIGN(const Bytes file, encode_png(image));
  return within(art.name, layers::repaint_picture(document, image, file, host, notes));
}

}  // namespace

Result<Repainted> repaint(const Document& old, const Input& art, const Codecs& codecs,
                          const Limits& limits, Warnings& warnings) {
  Repainted result{old};
  Warnings notes;
  RW_ASSIGN(result.report, repaint_in_place(result.document, art, codecs, limits, warnings, notes));
  warn_within(art.name, notes, warnings);
  if (result.report.empty()) return Repainted{old};
  result.document.artwork.edit().name = art_name(art);
  RW_TRY(within(art.name, compile(result.document, limits)));
  return result;
}

bool looks_like_repaint(const Document& document, std::string_view file_name) {
  const auto stem_of_name = [](std::string_view name) {
    name = name.substr(name.find_last_of("/\\") + 1);
    name = name.substr(0, name.rfind('.'));
    // Without a version's number.
    return lower_case(name.substr(0, name.find_last_not_of("0123456789()_- ") + 1));
  };
  const std::string a = stem_of_name(document.artwork->name), b = stem_of_name(file_name);
  const auto [shorter, longer] = std::minmax(a, b);
  const bool goes_on =
      longer.starts_with(shorter) && longer.find_first_of("_- .", shorter.size()) == shorter.size();
  return !document.artwork->layers.empty() && (a == b || (goes_on && !shorter.empty()));
}

}  // namespace rigwright
