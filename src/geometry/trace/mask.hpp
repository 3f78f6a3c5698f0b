#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/pixels.hpp"
#include "math/vec.hpp"

namespace rigwright {

/// 1 in the figure and 0 outside it, row by row from the top left.
using Mask = Grid<std::uint8_t>;

/// The cells for which `test` is true.
template <class T, class Test>
[[nodiscard]] Mask mask_where(const Grid<T>& grid, Test test) {
  Mask mask(grid.width, grid.height);
  std::ranges::transform(grid.cells, mask.cells.begin(), test);
  return mask;
}

/// The same, of the cells of two grids of one size.
template <class A, class B, class Test>
[[nodiscard]] Mask mask_where(const Grid<A>& a, const Grid<B>& b, Test test) {
  Mask mask(a.width, a.height);
  std::ranges::transform(a.cells, b.cells, mask.cells.begin(), test);
  return mask;
}

/// The pixels whose alpha is `least_alpha` or more.
[[nodiscard]] Mask visible_pixels(const Image& image, std::uint8_t least_alpha = 1);

/// A mask `factor` times smaller, rounded up, with a cell set wherever any of its pixels is.
[[nodiscard]] Mask coarsened(const Mask& mask, int factor);

/// The pixels of row `y` from `left` up to, but not including, `right`.
struct PixelRun {
  int y = 0, left = 0, right = 0;
};

/// The runs of the pixels that equal `value`, in reading order.
[[nodiscard]] std::vector<PixelRun> find_runs(const Mask& mask, std::uint8_t value = 1);

/// The least box that holds the mask; all zeros if it is empty.
[[nodiscard]] PixelBox bounds_of(const Mask& mask);

void paint(Mask& mask, PixelRun run, std::uint8_t value);

/// Sets the cells that a triangle reaches into, and perhaps some beside them. The corners are in
/// cells from the bottom left.
void paint_triangle(Mask& mask, Vec2 a, Vec2 b, Vec2 c);

/// Sets each cell that `more`, of the same size, has.
void add_mask(Mask& mask, const Mask& more);

[[nodiscard]] Mask opposite_of(Mask mask);

/// A connected set of pixels. Its box includes `left` and `top`, but not `right` and `bottom`.
struct Region {
  std::int64_t area = 0;
  int left = 0, top = 0, right = 0, bottom = 0;

  /// The longer side of the box.
  [[nodiscard]] int extent() const { return std::max(right - left, bottom - top); }

  /// Grows the box to take in that of `other`.
  void cover(const Region& other) {
    left = std::min(left, other.left);
    top = std::min(top, other.top);
    right = std::max(right, other.right);
    bottom = std::max(bottom, other.bottom);
  }
};

/// Whether the region stays clear of the mask's border.
[[nodiscard]] inline bool is_enclosed(const Region& region, const Mask& mask) {
  return region.left > 0 && region.top > 0 && region.right < mask.width &&
         region.bottom < mask.height;
}

struct Regions {
  std::vector<Region> regions;
  std::vector<PixelRun> runs;
  std::vector<std::uint32_t> region_of_run;

  /// The index of the region with the most pixels; 0 if there is none.
  [[nodiscard]] std::size_t largest() const {
    return std::ranges::max_element(regions, {}, &Region::area) - regions.begin();
  }
};

/// The connected regions of the pixels that equal `value`. Pixels that meet only at a corner are
/// joined in the figure (1), and so are apart in the background (0).
[[nodiscard]] Regions find_regions(const Mask& mask, std::uint8_t value = 1);

void paint_region(Mask& mask, const Regions& found, std::size_t region, std::uint8_t value);

}  // namespace rigwright
