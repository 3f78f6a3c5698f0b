#include "geometry/trace/cut_out.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/parallel.hpp"
#include "base/pixels.hpp"
#include "geometry/trace/backdrop.hpp"
#include "geometry/trace/checkerboard.hpp"
#include "geometry/trace/key.hpp"
#include "geometry/trace/matte.hpp"
#include "geometry/trace/morphology.hpp"
#include "geometry/trace/paper.hpp"
#include "geometry/trace/pixel_art.hpp"
#include "geometry/trace/pockets.hpp"

namespace rigwright {
namespace {

/// Erasers and background removers leave alphas up to this over what should be clear.
constexpr std::uint8_t kHaze = 8;

/// With fewer clear pixels than one in this many, a picture may yet have a background.
constexpr std::size_t kPixelsPerClearOne = 100;

bool is_hazy(Rgba pixel) { return pixel.a > 0 && pixel.a <= kHaze; }

/// A soft edge is a thin band. Haze covers much of the picture, and would web the limbs together.
CutOut cut_by_alpha(Image picture, std::size_t clear) {
  const auto hazy = static_cast<std::size_t>(std::ranges::count_if(picture.cells, is_hazy));
  const bool changed = 2 * hazy > clear;
  if (changed) std::ranges::replace_if(picture.cells, is_hazy, Rgba{});
  const bool pixel_art = is_pixel_art(picture);
  return {std::move(picture), changed, pixel_art};
}

Result<CutOut> cut_from_plain(const Image& picture) {
  const std::optional<Backdrop> backdrop = find_backdrop(picture);
  if (!backdrop) {
    return fail(
        "the picture has no transparency and no plain background; erase the background and save "
        "it as a PNG, or put the figure on one flat colour");
  }
  Mask figure = key_out(picture, *backdrop);
  if (std::ranges::find(figure.cells, 1) == figure.cells.end()) {
    return fail("the picture is all one colour; draw a figure that stands out from its background");
  }
  fill_painted_pockets(picture, *backdrop, figure);

  CutOut cut{.image = picture, .changed = true, .pixel_art = is_pixel_art(picture)};
  for (std::size_t i = 0; i < figure.cells.size(); ++i) {
    if (!figure.cells[i]) cut.image.cells[i] = {};
  }
  if (!cut.pixel_art) unmix_edge(picture, *backdrop, figure, cut.image);
  return cut;
}

Result<CutOut> cut_from_background(const Image& picture) {
  const std::optional<Image> plain = without_checkerboard(picture);
  return cut_from_plain(plain ? *plain : picture);
}

/// The island that is at least `percent` of all that is opaque, if there is one.
std::optional<Region> main_island(const Image& image, int percent) {
  const std::vector<Region> islands = find_regions(visible_pixels(image, 128)).regions;
  if (islands.empty()) return std::nullopt;
  std::int64_t total = 0;
  for (const Region& island : islands) total += island.area;
  const Region largest = std::ranges::max(islands, {}, &Region::area);
  if (100 * largest.area < percent * total) return std::nullopt;
  return largest;
}

std::int64_t box_area(const Region& box) {
  return std::int64_t{box.right - box.left} * (box.bottom - box.top);
}

bool fills_its_box(const Region& island) { return 100 * island.area >= 95 * box_area(island); }

/// Whether `figure`, cut from `sheet`, is one large drawing, and not the face of a square creature.
/// A coloured sheet is taken for a background only where it is nearly the whole picture.
bool is_drawn_on(const Image& sheet, const Image& figure, bool is_whole_picture) {
  const std::optional<Region> island = main_island(figure, 80);
  if (!island || fills_its_box(*island)) return false;
  if (2 * island->extent() < std::min(sheet.width, sheet.height)) return false;
  if (is_whole_picture) return true;
  const std::optional<Backdrop> backdrop = find_backdrop(sheet);
  return backdrop && is_paper_white(backdrop->terms[0]);
}

/// A margin or a frame hides the true background, so that `first_cut` is a rectangle with the
/// figure on it.
std::optional<CutOut> cut_from_sheet(const Image& image, const Image& first_cut) {
  constexpr int kLeastSide = 32;
  const std::optional<Region> sheet = main_island(first_cut, 99);
  if (!sheet || !fills_its_box(*sheet)) return std::nullopt;
  const int side = std::min(sheet->right - sheet->left, sheet->bottom - sheet->top);
  if (side < kLeastSide) return std::nullopt;
  const bool is_whole_picture = 5 * box_area(*sheet) >= std::int64_t{4} * std::ssize(image.cells);
  for (const int inset : {1, 3 + side / 128, 4 + side / 32}) {
    const PixelBox box{sheet->left + inset, sheet->top + inset,
                       sheet->right - sheet->left - 2 * inset,
                       sheet->bottom - sheet->top - 2 * inset};
    const Image inside = cropped(image, box);
    Result<CutOut> cut = cut_from_background(inside);
    if (!cut || !is_drawn_on(inside, cut->image, is_whole_picture)) continue;
    Image whole(image.width, image.height);
    paste(cut->image, box.left, box.top, whole);
    cut->image = std::move(whole);
    return *std::move(cut);
  }
  return std::nullopt;
}

/// Whether a background is as even as only a computer makes it.
bool has_flat_backdrop(const Image& picture) {
  const std::optional<Backdrop> backdrop = find_backdrop(picture);
  return backdrop && backdrop->noise < 0.6F &&
         contrast(backdrop->at(0, 0), backdrop->at(picture.width / 2, picture.height)) < 2;
}

/// Whether the shapes of a cut are far wider than strokes, are no sheet, and stand clear of the
/// border.
bool is_solid_art(const Mask& cut) {
  const Regions islands = find_regions(cut);
  const auto mean_run = std::ranges::count(cut.cells, 1) / (std::ssize(islands.runs) + 1);
  return 20 * mean_run > std::max(cut.width, cut.height) && !is_sheet_shaped(cut, 0.05F) &&
         std::ranges::all_of(islands.regions,
                             [&](const Region& island) { return is_enclosed(island, cut); });
}

/// Whether the light on a sheet is uneven, as it is not on a white, square creature.
bool is_shaded(const Paper& paper) {
  std::vector<float> levels;
  for (std::size_t i = 0; i < paper.figure.cells.size(); i += 7) {
    if (paper.ink.bare.cells[i]) levels.push_back(paper.photo[1].cells[i]);
  }
  return quantile(levels, 0.8F) - quantile(levels, 0.2F) > 8;
}

/// Whether taking the picture for paper does better than `keyed`, the cut by colour, which has the
/// finer edges and knows a gap from an eye.
bool is_better_as_paper(const Paper& paper, const Mask& keyed, bool is_flat) {
  const Mask near = grown(paper.figure, 3);
  Mask excess(near.width, near.height);
  std::int64_t area = 0, inked = 0, leaked = 0;
  for (int y = 0; y < near.height; ++y) {
    for (int x = 0; x < near.width; ++x) {
      const bool is_keyed = keyed[x * paper.factor, y * paper.factor];
      excess[x, y] = is_keyed && !near[x, y];
      if (!paper.figure[x, y]) continue;
      ++area;
      inked += paper.ink.marks[x, y];
      leaked += !is_keyed && !paper.ink.marks[x, y];
    }
  }
  if (paper.ink.is_ruled || (paper.ink.has_surround && (!is_flat || is_shaded(paper)))) return true;
  const bool has_shade = std::ranges::any_of(find_regions(excess).regions, [&](const Region& r) {
    return !is_enclosed(r, excess) && 200 * r.area > std::ssize(excess.cells);
  });
  if (area == 0) return !is_flat && (has_shade || std::ranges::count(excess.cells, 1) < near.width);
  const bool is_line_art = 5 * inked < 3 * area;
  if (is_flat) return is_line_art && (has_shade || 4 * leaked > area);
  // On paper, wide grey paint with no outline passes for shade, and is lost.
  const bool is_all_found = 4 * std::ranges::count(excess.cells, 1) < area;
  return has_shade || (is_all_found && 10 * inked < 9 * area) || leaked > inked / 4;
}

Result<CutOut> cut_from_opaque(const Image& picture, int threads) {
  const bool is_flat = has_flat_backdrop(picture);
  Result<CutOut> cut;
  std::optional<Paper> paper;
  const auto key = [&] {
    cut = cut_from_background(picture);
    if (!cut) return;
    if (auto inner = cut_from_sheet(picture, cut->image)) cut = *std::move(inner);
  };
  // Only on a flat backdrop is there a chance that the paper need not be studied.
  if (is_flat) {
    key();
  } else {
    side_by_side(threads, {key, [&] { paper = study_paper(picture); }});
  }
  const Mask keyed = cut ? visible_pixels(cut->image, 64) : Mask();
  if (cut && is_flat && (cut->pixel_art || is_solid_art(keyed))) return cut;

  if (is_flat) paper = study_paper(picture);
  if (!paper || (cut && !is_better_as_paper(*paper, keyed, is_flat))) return cut;
  if (std::ranges::contains(paper->figure.cells, 1)) {
    return CutOut{.image = lift_drawing(picture, *paper, threads), .changed = true};
  }
  if (!cut && is_flat) return cut;
  return fail(
      "there is no figure in the picture, only what looks like blank paper; draw it larger or "
      "darker, or photograph it closer and in better light");
}

}  // namespace

Result<CutOut> cut_out(Image picture, int threads) {
  const auto clear = static_cast<std::size_t>(
      std::ranges::count_if(picture.cells, [](Rgba pixel) { return pixel.a <= kHaze; }));
  if (clear == picture.cells.size()) {
    return fail("the picture is fully transparent; save it with the figure's layers showing");
  }
  if (clear * kPixelsPerClearOne < picture.cells.size()) {
    Result<CutOut> cut = cut_from_opaque(picture, threads);
    if (cut || clear == 0) return cut;
  }
  if (std::optional<CutOut> inner = cut_from_sheet(picture, picture)) return *std::move(inner);
  return cut_by_alpha(std::move(picture), clear);
}

}  // namespace rigwright
