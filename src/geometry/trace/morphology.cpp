#include "geometry/trace/morphology.hpp"

#include <array>
#include <cmath>

#include "base/pixels.hpp"
#include "geometry/trace/distance.hpp"
#include "math/vec.hpp"

namespace rigwright {

Grid<float> distance_to(const Mask& mask, int reach) {
  Mask clear(mask.width + 2 * reach, mask.height + 2 * reach, 1);
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) clear[x + reach, y + reach] = !mask[x, y];
  }
  return cropped(distance_inside(clear), {reach, reach, mask.width, mask.height});
}

Mask grown(const Mask& mask, float radius) {
  Mask result(mask.width, mask.height);
  const auto reach = static_cast<int>(radius);
  const std::vector<PixelRun> runs = find_runs(mask);
  for (int rise = -reach; rise <= reach; ++rise) {
    const auto spread = static_cast<int>(std::sqrt(radius * radius - rise * rise));
    for (const PixelRun& run : runs) {
      if (!mask.contains(0, run.y + rise)) continue;
      paint(
          result,
          {run.y + rise, std::max(run.left - spread, 0), std::min(run.right + spread, mask.width)},
          1);
    }
  }
  return result;
}

Mask deeper_than(const Mask& mask, float depth) {
  const PixelBox box = bounds_of(mask);
  Mask deep(mask.width, mask.height);
  paste(mask_where(distance_inside(cropped(mask, box)),
                   [depth](float inside) { return inside > depth; }),
        box.left, box.top, deep);
  return deep;
}

void fill_holes(Mask& mask) {
  const Regions clear = find_regions(mask, 0);
  for (std::size_t i = 0; i < clear.runs.size(); ++i) {
    if (is_enclosed(clear.regions[clear.region_of_run[i]], mask)) paint(mask, clear.runs[i], 1);
  }
}

Mask region_mask(const Regions& regions, std::size_t region, const Mask& like) {
  Mask mask(like.width, like.height);
  paint_region(mask, regions, region, 1);
  return mask;
}

bool is_sheet_shaped(const Mask& shape, float slack) {
  constexpr std::array<Vec2, 4> kDiagonals{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
  const std::vector<PixelRun> runs = find_runs(shape);
  std::array<Vec2, 4> corners;
  corners.fill({shape.width / 2.0F, shape.height / 2.0F});
  float area = 0;
  for (const PixelRun& run : runs) {
    area += run.right - run.left;
    for (std::size_t i = 0; i < 4; ++i) {
      const Vec2 end{static_cast<float>(kDiagonals[i].x > 0 ? run.right : run.left), run.y + 0.5F};
      if (dot(end - corners[i], kDiagonals[i]) > 0) corners[i] = end;
    }
  }
  const float quadrilateral = cross(corners[2] - corners[0], corners[3] - corners[1]) / 2;
  return 5 * area > shape.cells.size() && std::abs(area - quadrilateral) < slack * area;
}

}  // namespace rigwright
