#include <algorithm>
#include <deque>

#include "document/creature.hpp"
#include "formats/layers/patch.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "geometry/trace/colour.hpp"
#include "geometry/trace/cut_out.hpp"
#include "layers/binding.hpp"
#include "layers/cut_figure.hpp"
#include "repaint/align.hpp"
#include "repaint/canvas.hpp"
#include "repaint/pixels.hpp"
#include "repaint/recolour.hpp"
#include "repaint/repaint.hpp"

namespace rigwright::layers {
namespace {

/// A pixel of the canvas that no piece shows as it was drawn.
constexpr int kNoOwner = -1;

/// One of the pictures that the old figure was cut into, carried to the new canvas.
struct Cutting {
  NodeId mesh;
  PixelBox was;
  Patch pixels;
};

/// The old figure and the new, both on the new canvas, and which cutting shows each pixel.
struct Comparison {
  Patch before;
  const Patch& after;
  Grid<int> owners;
  /// Resampling blurs the old pixels, and each piece differently.
  int slack;

  /// A cutting owns what it shows as it was drawn. They are given from the front. One that fades
  /// out there owns it only if none shows it whole.
  void claim(std::span<const Cutting> cuttings) {
    for (const bool must_be_whole : {true, false}) {
      for (int i = 0; i < std::ssize(cuttings); ++i) {
        for_each_pixel(overlap(cuttings[i].pixels.box(), after.box()), [&](int x, int y) {
          if (owners[x, y] != kNoOwner) return;
          const Rgba own = pixel_at(cuttings[i].pixels, x, y), drawn = pixel_at(before, x, y);
          const bool shows =
              drawn.a > 0 && 2 * own.a > drawn.a && (!must_be_whole || own.a + 2 >= drawn.a);
          if (shows && contrast(own, drawn) <= slack) owners[x, y] = i;
        });
      }
    }
  }

  /// What is new goes to the nearest cutting, by a way through the figure if there is one.
  void share_out_new_pixels() {
    const auto is_new = [&](int x, int y) {
      return after.image[x, y].a > 0 && pixel_at(before, x, y).a < 32;
    };
    Grid<int> nearest = owners;
    std::deque<std::pair<int, int>> queue;
    for_each_pixel(after.box(), [&](int x, int y) {
      if (owners[x, y] != kNoOwner) queue.emplace_back(x, y);
    });
    for (std::deque<std::pair<int, int>> later; !queue.empty() || !later.empty();
         queue.pop_front()) {
      if (queue.empty()) queue.swap(later);
      const auto [x, y] = queue.front();
      for (const auto& [u, v] :
           {std::pair{x - 1, y}, std::pair{x + 1, y}, std::pair{x, y - 1}, std::pair{x, y + 1}}) {
        if (!nearest.contains(u, v) || nearest[u, v] != kNoOwner) continue;
        nearest[u, v] = nearest[x, y];
        if (is_new(u, v)) owners[u, v] = nearest[x, y];
        (after.image[u, v].a > 0 ? queue : later).emplace_back(u, v);
      }
    }
  }

  /// A copy of a limb owns nothing, and shows the picture in shade.
  [[nodiscard]] Patch repainted(const Cutting& cutting, int number) const {
    const bool is_copy = !std::ranges::contains(owners.cells, number);
    const float shade = is_copy ? shade_of(cutting.pixels, before) : 1;
    Recolouring recoloured;
    for_each_pixel(overlap(cutting.pixels.box(), after.box()), [&](int x, int y) {
      const Rgba was = pixel_at(before, x, y), is = after.image[x, y];
      if (was.a > 200 && is.a > 200 && (is_copy || owners[x, y] == number))
        recoloured.learn(shaded(was, shade), shaded(is, shade));
    });
    const auto is_own = [&](int x, int y) {
      return owners.contains(x, y) && owners[x, y] == number;
    };
    const PixelBox old = cutting.pixels.box();
    const int left = std::min(old.left, 0), top = std::min(old.top, 0);
    const PixelBox everywhere{left, top, std::max(old.left + old.width, after.image.width) - left,
                              std::max(old.top + old.height, after.image.height) - top};
    Patch result = framed(cutting.pixels, bounds_where(everywhere, [&](int x, int y) {
                            return is_own(x, y) || pixel_at(cutting.pixels, x, y).a > 0;
                          }));
    for_each_pixel(result.box(), [&](int x, int y) {
      Rgba& pixel = result.image[x - result.left, y - result.top];
      const Rgba was = pixel_at(before, x, y), is = pixel_at(after, x, y);
      // The soft edge of a cut repeats what its neighbour shows, and keeps its own alpha.
      const bool repeats = was.a > 0 && pixel.a > 0 && (is_copy || pixel.a < 255) &&
                           contrast(pixel, shaded(was, shade)) <= slack;
      if (is_own(x, y)) {
        pixel = is;
      } else if (repeats) {
        pixel = shaded({is.r, is.g, is.b, std::min(pixel.a, is.a)}, shade);
      } else if (pixel.a > 0) {
        pixel = recoloured(pixel);
        if (was.a > is.a + slack || (was.a > 0 && is.a == 0)) pixel.a = std::min(pixel.a, is.a);
      }
    });
    return result;
  }
};

std::size_t figure_index(const Document& document) { return cut_layer(document).value_or(0); }
const KeptLayer& figure_of(const Document& document) {
  return document.artwork->layers[figure_index(document)];
}

/// From the front, each picture once.
Result<std::vector<Cutting>> cuttings_of(const Document& document, const CanvasMap& map, bool crisp,
                                         const Host& host) {
  std::vector<NodeId> meshes = figure_of(document).meshes;
  std::erase_if(meshes, [&](NodeId id) { return piece_at(document, id) == nullptr; });
  std::ranges::stable_sort(meshes, std::greater(),
                           [&](NodeId id) { return document.find(id)->order; });
  std::vector<Cutting> cuttings;
  for (const NodeId id : meshes) {
    const auto is_twin = [&](const Cutting& other) {
      return picture_of(document, other.mesh) == picture_of(document, id);
    };
    if (std::ranges::any_of(cuttings, is_twin)) continue;
    RW_ASSIGN(const Patch pixels, shown_pixels(document, id, host));
    cuttings.push_back({id, pixels.box(), resampled(pixels, map, crisp)});
  }
  if (cuttings.empty())
    return fail("the rig has no mesh left that shows its picture; rig the art afresh");
  return cuttings;
}

Result<> repaint_cuttings(Document& document, std::span<const Cutting> cuttings,
                          Comparison& comparison, const CanvasMap& map, const Host& host) {
  comparison.claim(cuttings);
  comparison.share_out_new_pixels();
  for (int i = 0; i < std::ssize(cuttings); ++i) {
    const Patch pixels = comparison.repainted(cuttings[i], i);
    RW_TRY(replace_pixels(document, cuttings[i].mesh,
                          {cuttings[i].was, map, &pixels, &cuttings[i].pixels}, host));
  }
  return {};
}

/// The cut-out as the user has corrected it.
Result<Patch> corrected_figure(const Document& document, const Patch& guessed, const Host& host) {
  const Shared<Bytes>& file = document.creature->picture;
  if (file->empty() || file == figure_of(document).file) return guessed;
  RW_ASSIGN(Image image, within("the rig's own picture", host.decode_image(*file)));
  if (image.width != guessed.image.width || image.height != guessed.image.height) return guessed;
  return Patch{0, 0, std::move(image)};
}

/// Takes from `figure`, or gives it from `drawn`, what the user took from the old guess or gave it.
void correct_again(Image& figure, const Image& drawn, const Patch& guessed,
                   const Patch& corrected) {
  // Less than this may be only a change in how the guess is made.
  constexpr int kLeastStroke = 32;
  for_each_pixel({0, 0, figure.width, figure.height}, [&](int x, int y) {
    const std::uint8_t was = pixel_at(guessed, x, y).a, wanted = pixel_at(corrected, x, y).a;
    if (wanted != 0 && std::abs(wanted - was) < kLeastStroke) return;
    Rgba& pixel = figure[x, y];
    if (wanted < was) pixel.a = std::min(pixel.a, wanted);
    if (wanted > was && wanted > pixel.a) {
      pixel = drawn[x, y];
      pixel.a = std::min(pixel.a, wanted);
    }
  });
}

/// Keeps what later corrections and repaints start from: the art as it came, and its cut-out.
Result<> remember_repaint(Document& document, const Bytes& file, const Image* cut) {
  const std::size_t index = figure_index(document);
  KeptLayer& layer = document.artwork.edit().layers[index];
  layer.width = document.artwork->width;
  layer.height = document.artwork->height;
  layer.file = file;
  if (document.creature->picture->empty()) return {};
  RW_ASSIGN(document.creature.edit().picture, cut ? encode_png(*cut) : file);
  if (const NodeId skin = document.creature->skin; piece_at(document, skin)) {
    document.pictures[picture_of(document, skin)].original = cut ? layer.file : Shared<Bytes>();
  }
  return {};
}

}  // namespace

Result<RepaintReport> repaint_picture(Document& document, const Image& image, const Bytes& file,
                                      const Host& host, Warnings& warnings,
                                      std::optional<CanvasMap> known) {
  RW_ASSIGN(Image old_image,
            within("the rig's own picture", host.decode_image(*figure_of(document).file)));
  if (old_image.height == image.height && fingerprint_of(old_image) == fingerprint_of(image))
    return RepaintReport{};
  RW_ASSIGN(CutOut old_cut, within("the rig's own picture", cut_out(std::move(old_image))));
  RW_ASSIGN(CutOut cut, cut_out(image));
  const Patch guessed{0, 0, std::move(old_cut.image)};
  RW_ASSIGN(const Patch before, corrected_figure(document, guessed, host));
  Patch after{0, 0, std::move(cut.image)};
  const auto [map, shared] = known ? Alignment{*known, 1} : align_figures(guessed, after);
  if (shared < 0.6F)
    warnings.emplace_back(
        "its figure has little in common with the rig's; if it is another character, rig it "
        "afresh");

  const int width = after.image.width, height = after.image.height;
  const PixelBox carried = map(before.box());
  RW_TRY(host.limits.check(&Limits::pixels,
                           static_cast<std::uint64_t>(carried.width) * carried.height));
  Comparison comparison{resampled(before, map, cut.pixel_art),
                        after,
                        {width, height, kNoOwner},
                        map.scale == 1 ? 2 : 40};
  const bool was_corrected = before.image != guessed.image;
  if (was_corrected)
    correct_again(after.image, image, resampled(guessed, map, cut.pixel_art), comparison.before);
  RepaintReport report{
      .resized = before.box() != after.box(), .scale = map.scale, .shift = map.shift};
  const bool is_changed =
      map.scale == 1
          ? trimmed(comparison.before, carried).image != trimmed(after, after.box()).image
          : changed_share(comparison.before, after) > kResamplingNoise;
  if (is_changed) report.changed.push_back(document.artwork->name);

  RW_ASSIGN(const std::vector<Cutting> cuttings, cuttings_of(document, map, cut.pixel_art, host));
  move_to_canvas(document, map, width, height);
  if (is_changed || map.scale != 1)
    RW_TRY(repaint_cuttings(document, cuttings, comparison, map, host));
  RW_TRY(remember_repaint(document, file, cut.changed || was_corrected ? &after.image : nullptr));
  return report;
}

}  // namespace rigwright::layers
