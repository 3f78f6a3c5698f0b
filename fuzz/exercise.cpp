#include "fuzz/exercise.hpp"

#include <algorithm>
#include <stdexcept>

#include "formats/image/portable/portable.hpp"
#include "formats/meshopt/meshopt.hpp"
#include "formats/rig/rig.hpp"
#include "pipeline/export.hpp"
#include "pipeline/summary.hpp"
#include "raster/renderer.hpp"

namespace rigwright::fuzz {
namespace {

bool is_png(ByteView file) { return chars_of(file).starts_with("\x89PNG"); }

void save_and_open(const Document& document) {
  const Result<RigFiles> saved = write_rig(document);
  require(saved.has_value(), saved ? "" : "what loads can be saved: " + saved.error().message);
  const Result<Document> again = read_rig(
      bytes_of(saved->json), "saved.rig",
      [&](std::string_view name) -> Result<Bytes> { return saved->assets.at(std::string(name)); });
  require(again.has_value(), again ? "" : "what is saved opens: " + again.error().message);
}

Result<> play_and_draw(const std::shared_ptr<const Rig>& rig) {
  constexpr int kSide = 24;
  constexpr std::size_t kMostClips = 3;
  RW_ASSIGN(std::vector<Image> pictures, decode_pictures(*rig, portable_codecs(), kSmallLimits));
  const Renderer renderer(rig, std::move(pictures));
  Framing framing(*rig, {.width = kSide, .height = kSide, .bones = true});
  Instance instance(rig);
  framing.add(instance.show());
  // The last clips, since those are what a script has added.
  for (std::size_t i = std::max(rig->clips.size(), kMostClips) - kMostClips; i < rig->clips.size();
       ++i) {
    instance.mixer().play(static_cast<std::uint32_t>(i),
                          {.fade = 0.02, .start = 0.4 * rig->clips[i].duration});
    instance.advance(0.025);
    framing.add(instance.show());
  }
  instance.advance(0.02);
  RW_ASSIGN(const Camera camera, framing.camera(kSmallLimits));
  const bool overlaid = rig->names.size() % 2 == 0;
  const Image picture =
      renderer.draw(instance.show(), camera, {.overlays = {overlaid, overlaid, overlaid}});
  require(picture.width == kSide && picture.height == kSide, "a picture has the size asked for");
  return {};
}

/// Longer clips and physics would take most of the time, and read nothing more of the file.
void export_if_short(const Character& character) {
  const auto is_short = [](const RigClip& clip) { return clip.duration <= 0.1F; };
  if (!std::ranges::all_of(character.rig->clips, is_short)) return;
  const ExportHost host{portable_codecs(), kSmallLimits, 1};
  const InstanceOptions still{.physics = false};
  Warnings warnings;
  std::ignore = export_glb(character.document, character.rig, {.instance = still}, host, warnings);
  std::ignore = export_bvh(character.document, character.rig, {.instance = still}, host);
}

}  // namespace

Codecs portable_codecs() {
  using namespace codec::portable;
  return {[](ByteView file, const Limits& limits) {
            return is_png(file) ? decode_png(file, limits) : decode_jpeg(file, limits);
          },
          [](ByteView file, const Limits& limits) {
            return is_png(file) ? measure_png(file, limits) : measure_jpeg(file, limits);
          },
          decode_meshopt};
}

void require(bool holds, std::string_view promise) {
  if (!holds) throw std::logic_error(text("a promise is broken: {}", promise));
}

Result<> exercise(const Character& character) {
  require(!summary_json(character).empty() && !summary_text(character).empty(),
          "what loads can be described");
  save_and_open(character.document);
  RW_TRY(play_and_draw(character.rig));
  export_if_short(character);
  return {};
}

}  // namespace rigwright::fuzz
