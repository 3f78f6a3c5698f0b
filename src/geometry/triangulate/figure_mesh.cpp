#include "geometry/triangulate/figure_mesh.hpp"

#include <cmath>

namespace rigwright {
namespace {

/// About how many vertices fill the figure, and the most that its outline is divided into. Detail
/// in the outline adds to both.
constexpr float kFillingVertices = 300;
constexpr float kOutlineVertices = 400;
constexpr float kLeastSpacing = 3;
constexpr float kThinShare = 0.7F;

/// The outline of a figure of the usual size, and how far it strays, in pixels.
constexpr float kUsualExtent = 512;
constexpr float kUsualTolerance = 2.6F;
constexpr float kLeastTolerance = 1.25F;
/// What a soft edge and the outline's straying may add up to.
constexpr float kMostSlack = 5;

constexpr std::ptrdiff_t kMostSpecks = 1000;

/// A mask with more runs of pixels, or an outline with more corners, is halved in size.
constexpr std::size_t kMostRuns = 200'000;
constexpr std::size_t kMostCorners = 4000;

/// The longer side of the box round all the regions.
int figure_extent(const Regions& islands) {
  Region all = islands.regions.front();
  for (const Region& island : islands.regions) all.cover(island);
  return all.extent();
}

/// Art of any size is hugged to within a few pixels, and small art more closely.
float tolerance_for(int extent, float fringe) {
  const float by_size = kUsualTolerance * std::sqrt(static_cast<float>(extent) / kUsualExtent);
  return std::clamp(std::min(by_size, kMostSlack - fringe), kLeastTolerance, kUsualTolerance);
}

void mark_cells(Mask& cells, PixelRun run, int side, int margin) {
  const int left = std::max(run.left - margin, 0) / side;
  const int right = std::min((run.right - 1 + margin) / side + 1, cells.width);
  const int bottom = std::min((run.y + margin) / side + 1, cells.height);
  for (int y = std::max(run.y - margin, 0) / side; y < bottom; ++y) {
    paint(cells, {y, left, right}, 1);
  }
}

/// Fills each square of a grid that has specks in it and is well clear of any larger island.
void fill_dusty_cells(Mask& mask, const Regions& islands, int speck_size, int side) {
  constexpr int kClearance = 2;
  Mask dusty((mask.width + side - 1) / side, (mask.height + side - 1) / side);
  Mask taken = dusty;
  for (std::size_t i = 0; i < islands.runs.size(); ++i) {
    const bool speck = islands.regions[islands.region_of_run[i]].extent() <= speck_size;
    mark_cells(speck ? dusty : taken, islands.runs[i], side, speck ? 0 : kClearance);
  }
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < dusty.width; ++x) {
      if (!dusty[x, y / side] || taken[x, y / side]) continue;
      paint(mask, {y, x * side, std::min((x + 1) * side, mask.width)}, 1);
    }
  }
}

/// Where specks are too many for a piece of mesh each, joins them into patches.
Mask with_specks_gathered(Mask mask, const Regions& islands, int extent) {
  const int speck_size = std::max(3, extent / 64);
  const auto is_speck = [&](const Region& island) { return island.extent() <= speck_size; };
  if (std::ranges::count_if(islands.regions, is_speck) <= kMostSpecks) return mask;
  const int side = std::max(2, extent / 64);
  for (const int cells : {4, 2, 1}) fill_dusty_cells(mask, islands, speck_size, cells * side);
  return mask;
}

float spacing_for(std::span<const Loop> loops) {
  double area = 0, perimeter = 0;
  for (const Loop& loop : loops) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const Vec2 next = loop[(i + 1) % loop.size()];
      area += signed_area(loop[0], loop[i], next);
      perimeter += distance(loop[i], next);
    }
  }
  return std::max({kLeastSpacing, std::sqrt(static_cast<float>(area) / kFillingVertices),
                   static_cast<float>(perimeter) / kOutlineVertices});
}

std::size_t corner_count(std::span<const Loop> loops) {
  std::size_t corners = 0;
  for (const Loop& loop : loops) corners += loop.size();
  return corners;
}

/// Every island needs four corners, however plain it is.
bool is_too_detailed(std::span<const Loop> loops) {
  return corner_count(loops) > kMostCorners + 4 * std::min<std::size_t>(loops.size(), kMostSpecks);
}

/// Nothing, if the mask is too busy.
std::vector<Loop> outline_within_budget(const Mask& mask, const Regions& islands, float fringe) {
  if (islands.runs.size() > kMostRuns) return {};
  const int extent = figure_extent(islands);
  const Mask gathered = with_specks_gathered(mask, islands, extent);
  const float snug = tolerance_for(extent, fringe);
  auto loops = trace_outline(gathered, snug);
  // A large figure with a very ragged edge gets no more detail than it would at the usual size.
  const float loose = kUsualTolerance * static_cast<float>(extent) / kUsualExtent;
  if (loose > snug && is_too_detailed(loops)) loops = trace_outline(gathered, loose);
  if (is_too_detailed(loops)) loops.clear();
  return loops;
}

}  // namespace

Result<FlatMesh> mesh_figure(const Mask& mask, float fringe, float least_spacing) {
  const Regions islands = find_regions(mask);
  if (islands.regions.empty()) return fail("no pixel is visible, so there is nothing to mesh");
  std::vector<Loop> loops = outline_within_budget(mask, islands, fringe);
  for (int factor = 2; loops.empty(); factor *= 2) {
    const Mask coarse = coarsened(mask, factor);
    loops = outline_within_budget(coarse, find_regions(coarse), 0);
    // The coarse mask overhangs the right and the bottom by less than one of its cells.
    const auto overhang = static_cast<float>(coarse.height * factor - mask.height);
    for (Loop& loop : loops) {
      for (Vec2& point : loop) point = point * static_cast<float>(factor) - Vec2{0, overhang};
    }
  }
  const float spacing = std::max(spacing_for(loops), least_spacing);
  return triangulate(loops, {.spacing = spacing, .thin_share = kThinShare});
}

}  // namespace rigwright
