#include "autorig/folded_wing.hpp"

#include <utility>

#include "autorig/grids.hpp"
#include "autorig/layout.hpp"
#include "geometry/trace/morphology.hpp"

namespace rigwright::autorig {
namespace {

/// The most that a patch's colour changes from one cell to the next.
constexpr float kPatchStep = 0.035F;
// Shares of the figure's area, and of the patch's edge that is the figure's own.
constexpr float kSmallestWing = 0.07F;
constexpr float kLargestWing = 0.42F;
constexpr float kMostOpenEdge = 0.3F;

/// The cells joined to `start` by no edge, and the share of their rim that is the figure's.
std::pair<Mask, float> patch_from(const Study& study, Vec2 start) {
  Mask patch(study.drawn.width, study.drawn.height);
  std::vector<std::pair<int, int>> queue{study.shape.cell_at(start)};
  if (study.shape.depth_at(start) == 0) return {patch, 1};
  float rim = 1, open = 0;
  while (!queue.empty()) {
    const auto [x, y] = queue.back();
    queue.pop_back();
    if (std::exchange(patch[x, y], 1) != 0) continue;
    for (const auto [dx, dy] : kFourWays) {
      const Rgba next = study.colours[x + dx, y + dy];
      if (next.a > 0 && colour_gap(next, study.colours[x, y]) < kPatchStep) {
        queue.emplace_back(x + dx, y + dy);
      } else {
        rim += 1;
        open += study.shape.depth[x, y] < study.ink.width + 3 ? 1 : 0;
      }
    }
  }
  fill_holes(patch);
  return {patch, open / rim};
}

/// The picture's pixels in a patch, with those just outside it that are of its colour or of ink.
Mask patch_pixels(const Image& figure, const Study& study, const Mask& patch) {
  const Mask inked = grown(patch, study.ink.width + 1.5F), wide = grown(patch, 1.5F);
  Mask pixels(figure.width, figure.height);
  for (int y = 0; y < figure.height; ++y) {
    for (int x = 0; x < figure.width; ++x) {
      const auto [column, row] = study.shape.cell_at({x + 0.5F, figure.height - y - 0.5F});
      if (!patch.contains(column, row) || !inked[column, row]) continue;
      bool is_in = patch[column, row] || study.ink.matches(figure[x, y]);
      for (int i = 0; i < 9 && !is_in && wide[column, row]; ++i) {
        const int u = column + i % 3 - 1, v = row + i / 3 - 1;
        is_in = patch.contains(u, v) && patch[u, v] &&
                colour_gap(study.colours[u, v], figure[x, y]) < 0.1F;
      }
      pixels[x, y] = is_in ? 1 : 0;
    }
  }
  return pixels;
}

}  // namespace

std::optional<PartHint> find_folded_wing(const Image& figure, const Study& study,
                                         const Anatomy& anatomy) {
  const float girth = study.shape.depth_at(anatomy.body), back = -forward_of(anatomy.facing);
  const float cells = study.area() / square(study.shape.cell_size);
  for (const Vec2 step : {Vec2{0.3F * back, 0.1F}, Vec2{0.6F * back, 0.3F}, Vec2{0, -0.2F}}) {
    const auto [patch, open] = patch_from(study, anatomy.body + step * girth);
    const float share = static_cast<float>(std::ranges::count(patch.cells, 1)) / cells;
    if (share > kSmallestWing && share < kLargestWing && open < kMostOpenEdge) {
      return PartHint{BodyPart::wing, BodySide::near, Girdle::none,
                      patch_pixels(figure, study, patch)};
    }
  }
  return std::nullopt;
}

}  // namespace rigwright::autorig
