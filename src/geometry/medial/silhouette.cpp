#include "geometry/medial/silhouette.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/trace/distance.hpp"

namespace rigwright::medial {
namespace {

constexpr float kCellsAcross = 288;
constexpr int kBorder = 2;
/// An island under this share of the largest is a speck.
constexpr double kSpeckShare = 0.02;

std::int64_t least_island_area(const Regions& found) {
  const auto largest = static_cast<double>(std::ranges::max(found.regions, {}, &Region::area).area);
  return static_cast<std::int64_t>(std::ceil(kSpeckShare * largest));
}

Region box_of_islands(const Regions& found) {
  const std::int64_t least = least_island_area(found);
  Region box = std::ranges::max(found.regions, {}, &Region::area);
  for (const Region& region : found.regions) {
    if (region.area >= least) box.cover(region);
  }
  return box;
}

Grid<float> coverage_of(const Mask& mask, const Region& box, float cell_size) {
  const auto cells = [&](int pixels) { return static_cast<int>(std::ceil(pixels / cell_size)); };
  const auto pixels = [&](int cell, int low, int high) {
    const int first = std::min(low + static_cast<int>(cell * cell_size), high - 1);
    const int next = low + static_cast<int>((cell + 1) * cell_size);
    return std::pair{first, std::clamp(next, first + 1, high)};
  };
  const int columns = cells(box.right - box.left), rows = cells(box.bottom - box.top);
  Grid<float> coverage(columns + 2 * kBorder, rows + 2 * kBorder);
  for (int row = 0; row < rows; ++row) {
    const auto [top, bottom] = pixels(row, box.top, box.bottom);
    for (int column = 0; column < columns; ++column) {
      const auto [left, right] = pixels(column, box.left, box.right);
      int count = 0;
      for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) count += mask[x, y];
      }
      coverage[column + kBorder, row + kBorder] =
          static_cast<float>(count) / static_cast<float>((bottom - top) * (right - left));
    }
  }
  return coverage;
}

/// Judging a cell by its neighbours keeps both narrow gaps and lines thinner than a cell.
Mask solid_cells(const Grid<float>& coverage) {
  Mask solid(coverage.width, coverage.height);
  for (int y = 1; y + 1 < solid.height; ++y) {
    for (int x = 1; x + 1 < solid.width; ++x) {
      const float most = std::max(
          {coverage[x - 1, y], coverage[x + 1, y], coverage[x, y - 1], coverage[x, y + 1]});
      solid[x, y] = coverage[x, y] > most / 2 ? 1 : 0;
    }
  }
  return solid;
}

/// For each region of `value`, the cells of the other value on its shortest way to region `home`.
std::vector<std::vector<Cell>> crossings(const Mask& mask, std::uint8_t value, const Regions& found,
                                         std::size_t home, const Grid<float>& toughness = {}) {
  Grid<float> tolls(mask.width, mask.height);
  for (std::size_t i = 0; i < mask.cells.size(); ++i) {
    const float toll = toughness.cells.empty() ? 1 : toughness.cells[i];
    tolls.cells[i] = mask.cells[i] == value ? 1e-3F : toll;
  }
  std::vector<Cell> a_cell_of(found.regions.size());
  for (std::size_t i = 0; i < found.runs.size(); ++i) {
    a_cell_of[found.region_of_run[i]] = found.runs[i].y * mask.width + found.runs[i].left;
  }
  GridSearch search(tolls);
  search.start_at(a_cell_of[home]);
  search.run();
  std::vector<std::vector<Cell>> paths;
  for (const Cell cell : a_cell_of) {
    paths.push_back(search.path_from(cell));
    std::erase_if(paths.back(), [&](Cell step) { return mask.cells[step] == value; });
  }
  return paths;
}

/// Whether each gap has an island in it, as the face in a line drawing has eyes.
std::vector<bool> gaps_with_islands(const Mask& solid, const Regions& gaps) {
  Grid<std::uint32_t> gap_before(solid.width + 1, solid.height);
  for (std::size_t i = 0; i < gaps.runs.size(); ++i) {
    gap_before[gaps.runs[i].right, gaps.runs[i].y] = gaps.region_of_run[i];
  }
  std::vector<bool> has_island(gaps.regions.size());
  const Regions islands = find_regions(solid);
  for (std::size_t i = 0; i < islands.runs.size(); ++i) {
    const PixelRun& run = islands.runs[i];
    const bool is_leftmost = run.left == islands.regions[islands.region_of_run[i]].left;
    if (is_leftmost) has_island[gap_before[run.left, run.y]] = true;
  }
  return has_island;
}

/// Whether a hole is a space between limbs, which is large beside the cut that would open it. A
/// slit may be smaller than a round hole, which is more often an eye or a mouth.
bool is_opening(const Region& hole, std::size_t cut) {
  const auto area = static_cast<float>(hole.area);
  const auto across = static_cast<float>(hole.extent());
  const float share = area > 0.45F * square(across) ? 3 : 0.3F;
  return area > share * square(static_cast<float>(cut)) + 4;
}

void open_or_fill_holes(Mask& solid, const Grid<float>& toughness) {
  const Regions gaps = find_regions(solid, 0);
  if (gaps.regions.size() < 2) return;
  const std::size_t outside = gaps.region_of_run[0];
  const auto cuts = crossings(solid, 0, gaps, outside, toughness);
  const std::vector<bool> has_island = gaps_with_islands(solid, gaps);
  for (std::size_t hole = 0; hole < cuts.size(); ++hole) {
    if (hole == outside) continue;
    if (has_island[hole] || !is_opening(gaps.regions[hole], cuts[hole].size())) {
      paint_region(solid, gaps, hole, 1);
      continue;
    }
    // Two cells wide, since the figure holds together across a corner.
    for (const Cell cell : cuts[hole]) solid.cells[cell] = solid.cells[cell + 1] = 0;
  }
}

void drop_specks(Mask& solid) {
  const Regions islands = find_regions(solid);
  const std::int64_t least = least_island_area(islands);
  for (std::size_t i = 0; i < islands.regions.size(); ++i) {
    if (islands.regions[i].area < least) paint_region(solid, islands, i, 0);
  }
}

void bridge_islands(Mask& solid) {
  const Regions islands = find_regions(solid);
  if (islands.regions.size() < 2) return;
  for (const std::vector<Cell>& bridge : crossings(solid, 1, islands, islands.largest())) {
    for (const Cell cell : bridge) solid.cells[cell] = 1;
  }
}

}  // namespace

Vec2 Silhouette::position(Cell cell) const {
  const int column = cell % solid.width - kBorder, row = cell / solid.width - kBorder;
  return {bounds.low.x + (static_cast<float>(column) + 0.5F) * cell_size,
          bounds.high.y - (static_cast<float>(row) + 0.5F) * cell_size};
}

std::pair<int, int> Silhouette::cell_at(Vec2 place) const {
  const int x = static_cast<int>(std::floor((place.x - bounds.low.x) / cell_size)) + kBorder;
  const int y = static_cast<int>(std::floor((bounds.high.y - place.y) / cell_size)) + kBorder;
  return {x, y};
}

float Silhouette::depth_at(Vec2 place) const {
  const auto [x, y] = cell_at(place);
  return depth.contains(x, y) ? depth[x, y] * cell_size : 0;
}

std::optional<Silhouette> sample_silhouette(const Mask& mask, float cells_across) {
  const Regions islands = find_regions(mask);
  if (islands.regions.empty()) return std::nullopt;
  const Region box = box_of_islands(islands);

  Silhouette shape;
  shape.bounds.add({static_cast<float>(box.left), static_cast<float>(mask.height - box.top)});
  shape.bounds.add({static_cast<float>(box.right), static_cast<float>(mask.height - box.bottom)});
  shape.cell_size = std::max(shape.bounds.size().x, shape.bounds.size().y) / cells_across;
  shape.solid = solid_cells(coverage_of(mask, box, shape.cell_size));
  return shape;
}

void untangle(Silhouette& shape, const Grid<float>& toughness) {
  open_or_fill_holes(shape.solid, toughness);
  drop_specks(shape.solid);
  shape.depth = distance_inside(shape.solid);
  bridge_islands(shape.solid);
}

std::optional<Silhouette> make_silhouette(const Mask& mask) {
  std::optional<Silhouette> shape = sample_silhouette(mask, kCellsAcross);
  if (shape) untangle(*shape);
  return shape;
}

}  // namespace rigwright::medial
