#include "geometry/trace/paper_ink.hpp"

#include <cmath>

#include "base/lists.hpp"
#include "geometry/trace/levels.hpp"
#include "geometry/trace/morphology.hpp"
#include "geometry/trace/rules.hpp"
#include "math/vec.hpp"

namespace rigwright {
namespace {

/// Darkness is the logarithm of how much less light a pixel gives back than the paper beside it,
/// so a stroke has the same darkness in a shadow. No paper's grain is darker than this.
constexpr float kRoughestGrain = 0.16F;
/// A shadow takes less light than this, and changes the balance of the colours by less than that.
constexpr float kDeepestShadow = 0.3F;
constexpr float kShadowTint = 0.3F;

Vec3 colour_at(const ColourPlanes& photo, std::size_t i) {
  return {photo[0].cells[i], photo[1].cells[i], photo[2].cells[i]};
}
float least_of(Vec3 v) { return std::min({v.x, v.y, v.z}); }
float most_of(Vec3 v) { return std::max({v.x, v.y, v.z}); }

/// About ten thousand values, spread over the picture.
template <class Read>
std::vector<float> survey(std::size_t count, Read read) {
  std::vector<float> values;
  for (std::size_t i = 0; i < count; i += (count / 10'000) | 1U) {
    if (const std::optional<float> value = read(i)) values.push_back(*value);
  }
  return values;
}

/// The middle colour of the palest quarter of the picture.
Vec3 lit_paper_colour(const ColourPlanes& photo) {
  const std::size_t count = photo[0].cells.size();
  const auto paleness = [&](std::size_t i) { return least_of(colour_at(photo, i)); };
  const float pale = quantile(survey(count, paleness), 0.75F);
  Vec3 colour;
  for (std::size_t c = 0; c < 3; ++c) {
    const auto level = [&](std::size_t i) {
      return paleness(i) >= pale ? std::optional(photo[c].cells[i]) : std::nullopt;
    };
    colour[c] = quantile(survey(count, level), 0.5F);
  }
  return colour;
}

/// The pixels that no light on the paper could explain: paint, heavy ink, or a table.
Mask unlike_paper(const ColourPlanes& photo, Vec3 paper) {
  Mask mask(photo[0].width, photo[0].height);
  for (std::size_t i = 0; i < mask.cells.size(); ++i) {
    const Vec3 share = hadamard(colour_at(photo, i), {1 / paper.x, 1 / paper.y, 1 / paper.z});
    mask.cells[i] =
        most_of(share) < kDeepestShadow || least_of(share) < (1 - kShadowTint) * most_of(share);
  }
  return mask;
}

Grid<float> darkness_of_lines(const ColourPlanes& photo, int widest_stroke) {
  constexpr float kFlare = 8;
  Grid<float> darkness(photo[0].width, photo[0].height, 1);
  for (const Grid<float>& plane : photo) {
    const Grid<float> seen = softened(plane), paper = without_dark_lines(seen, widest_stroke / 2);
    for (std::size_t i = 0; i < seen.cells.size(); ++i) {
      const float ratio = (paper.cells[i] + kFlare) / (seen.cells[i] + kFlare);
      darkness.cells[i] = std::max(darkness.cells[i], ratio);
    }
  }
  for (float& ratio : darkness.cells) ratio = std::log(ratio);
  return darkness;
}

/// The regions that lie along much of the border, or in a corner, as a figure seldom does.
Mask surround_in(const Mask& mask) {
  const Regions found = find_regions(mask);
  std::vector<int> contact(found.regions.size());
  const int enough = (mask.width + mask.height) / 4;
  for (std::size_t i = 0; i < found.runs.size(); ++i) {
    const PixelRun& run = found.runs[i];
    const int ends = (run.left == 0 ? 1 : 0) + (run.right == mask.width ? 1 : 0);
    const bool on_rim = run.y == 0 || run.y + 1 == mask.height;
    contact[found.region_of_run[i]] += on_rim ? run.right - run.left + ends * enough / 2 : ends;
  }
  Mask surround(mask.width, mask.height);
  for (std::size_t i = 0; i < found.runs.size(); ++i) {
    if (contact[found.region_of_run[i]] >= enough) paint(surround, found.runs[i], 1);
  }
  return surround;
}

/// The table, with its own pale patches: all but the largest area that it leaves clear.
Mask off_the_sheet(const Mask& unlike, float margin) {
  Mask off = surround_in(unlike);
  if (!std::ranges::contains(off.cells, 1)) return off;
  const Regions clear = find_regions(grown(off, margin), 0);
  return opposite_of(region_mask(clear, clear.largest(), off));
}

/// Hysteresis (Canny 1986): a faint stroke counts if it is clear somewhere along its length.
Mask strokes_in(const Grid<float>& darkness, float faint, float clear) {
  Mask strokes = mask_where(darkness, [&](float d) { return d > faint; });
  const Regions found = find_regions(strokes);
  std::vector<int> clear_pixels(found.regions.size());
  for (std::size_t i = 0; i < found.runs.size(); ++i) {
    const PixelRun& run = found.runs[i];
    for (int x = run.left; x < run.right; ++x) {
      clear_pixels[found.region_of_run[i]] += darkness[x, run.y] > clear ? 1 : 0;
    }
  }
  for (std::size_t i = 0; i < found.runs.size(); ++i) {
    if (clear_pixels[found.region_of_run[i]] < 3) paint(strokes, found.runs[i], 0);
  }
  return strokes;
}

}  // namespace

std::optional<PaperInk> find_paper_ink(const ColourPlanes& photo) {
  const Vec3 paper = lit_paper_colour(photo);
  if (most_of(paper) < 70 || least_of(paper) < 0.5F * most_of(paper)) return std::nullopt;
  const int side = std::max(photo[0].width, photo[0].height);
  const Mask unlike = unlike_paper(photo, paper);
  const Mask off = off_the_sheet(unlike, 2 + side / 150.0F);
  const std::size_t count = off.cells.size();
  const auto off_count = static_cast<std::size_t>(std::ranges::count(off.cells, 1));
  // A white creature on a coloured ground is no sheet, with a face drawn on it.
  if (off_count > 0 && !is_sheet_shaped(opposite_of(off), 0.17F)) return std::nullopt;

  Grid<float> darkness = darkness_of_lines(photo, std::max(side / 28, 8));
  const std::vector<float> on_sheet = survey(count, [&](std::size_t i) {
    return off.cells[i] || unlike.cells[i] ? std::nullopt : std::optional(darkness.cells[i]);
  });
  // The lower half of the spread, which the drawing does not reach.
  const float usual = quantile(on_sheet, 0.45F), spread = usual - quantile(on_sheet, 0.1F);
  const float grain = usual + 3.2F * spread + 0.012F;
  if (grain > kRoughestGrain) return std::nullopt;

  PaperInk ink{.rules = erase_rules(darkness, off, grain), .has_surround = off_count > 0};
  ink.is_ruled = std::ranges::contains(ink.rules.cells, 1);
  for (std::size_t i = 0; i < count; ++i) {
    if (off.cells[i]) darkness.cells[i] = 0;
  }
  // Beside bold ink, what is very much fainter is a crease, or shows through from the back.
  const float bold =
      quantile(survey(count, [&](std::size_t i) { return darkness.cells[i]; }), 0.995F);
  const float faint = std::max(grain, std::min(0.12F * bold, 0.1F));
  ink.marks = strokes_in(darkness, faint, 1.6F * faint);
  ink.bare = Mask(off.width, off.height);
  for (std::size_t i = 0; i < count; ++i) {
    if (unlike.cells[i] && !off.cells[i] && !ink.rules.cells[i]) ink.marks.cells[i] = 1;
    if (ink.marks.cells[i]) ink.rules.cells[i] = 0;
    ink.bare.cells[i] = !off.cells[i] && !ink.marks.cells[i] && !ink.rules.cells[i];
  }
  return ink;
}

}  // namespace rigwright
