#include "geometry/trace/opacity.hpp"

#include <array>
#include <functional>
#include <numeric>

#include "geometry/trace/morphology.hpp"

namespace rigwright {
namespace {

/// In pixels. A narrower fringe is an antialiased edge.
constexpr float kNarrowestGlow = 3;

/// The median of alpha weighted by itself, which neither a wide glow nor a ghost's opaque eyes
/// move.
int usual_alpha(const Image& image) {
  std::array<std::int64_t, 256> ink{};
  // Nearly all pixels are clear or opaque, and a count in memory would wait for itself.
  std::int64_t opaque = 0;
  for (const Rgba pixel : image.cells) {
    opaque += pixel.a == 255 ? 1 : 0;
    if (pixel.a > 0 && pixel.a < 255) ink[pixel.a] += pixel.a;
  }
  ink[255] = 255 * opaque;
  std::partial_sum(ink.begin(), ink.end(), ink.begin());
  return static_cast<int>(std::ranges::lower_bound(ink, (ink.back() + 1) / 2) - ink.begin());
}

Mask pixels_over(const Image& image, int alpha) {
  return visible_pixels(image, static_cast<std::uint8_t>(alpha + 1));
}

/// Drops specks far outside the figure, as long as they come to next to nothing.
void drop_far_specks(Mask& mask) {
  constexpr std::int64_t kPixelsPerSpeck = 1200;
  const Regions islands = find_regions(mask);
  std::int64_t allowance = 0;
  for (const Region& island : islands.regions) allowance += island.area;
  allowance /= kPixelsPerSpeck;
  Region box{.left = mask.width, .top = mask.height};
  for (const Region& island : islands.regions) {
    if (island.area > allowance) box.cover(island);
  }
  if (box.right == 0) return;
  std::vector<bool> dropped;
  for (const Region& island : islands.regions) {
    const int gap = std::max({box.left - island.right, island.left - box.right,
                              box.top - island.bottom, island.top - box.bottom});
    dropped.push_back(6 * gap > box.extent() && island.area <= allowance);
    if (dropped.back()) allowance -= island.area;
  }
  for (std::size_t i = 0; i < islands.runs.size(); ++i) {
    if (dropped[islands.region_of_run[i]]) paint(mask, islands.runs[i], 0);
  }
}

struct Spot {
  int x = -1, y = -1;
};

int squared_gap(Spot a, Spot b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }

/// For each pixel of `seen`, about the nearest one of `solid` that it is joined to.
Grid<Spot> nearest_solid(const Mask& seen, const Mask& solid) {
  Grid<Spot> nearest(seen.width, seen.height);
  std::vector<Spot> queue;
  const Mask rim = grown(mask_where(seen, solid, std::greater{}), 1.5F);
  for (const auto [y, left, right] : find_runs(solid)) {
    for (int x = left; x < right; ++x) {
      nearest[x, y] = {x, y};
      if (rim[x, y] != 0) queue.push_back({x, y});
    }
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Spot from = queue[next], source = nearest[from.x, from.y];
    for (int i = 0; i < 9; ++i) {
      const Spot to{from.x + i % 3 - 1, from.y + i / 3 - 1};
      if (!seen.contains(to.x, to.y) || !seen[to.x, to.y]) continue;
      Spot& best = nearest[to.x, to.y];
      if (best.x >= 0 && squared_gap(to, best) <= squared_gap(to, source)) continue;
      best = source;
      queue.push_back(to);
    }
  }
  return nearest;
}

/// Opens a slit, a pixel wide, where the faint glows of two limbs meet. Even translucency, as of a
/// wing, is no glow: that fades with the distance from what is solid.
void part_glows(const Image& image, int usual, const Mask& solid, Mask& seen) {
  const Grid<Spot> nearest = nearest_solid(seen, solid);
  for (int y = 0; y + 1 < seen.height; ++y) {
    for (int x = 0; x + 1 < seen.width; ++x) {
      if (seen[x, y] == solid[x, y]) continue;
      const Spot own = nearest[x, y];
      const int alpha = image[x, y].a;
      if (own.x < 0 || 4 * alpha >= usual) continue;
      if (image[(x + 2 * own.x) / 3, (y + 2 * own.y) / 3].a <= alpha) continue;
      const int apart = std::max(36, squared_gap({x, y}, own) / 2);
      for (const Spot other : {nearest[x + 1, y], nearest[x, y + 1], nearest[x + 1, y + 1]}) {
        if (other.x >= 0 && squared_gap(own, other) > apart) seen[x, y] = 0;
      }
    }
  }
}

}  // namespace

Mask seen_pixels(const Image& image) {
  const int usual = usual_alpha(image);
  Mask seen = pixels_over(image, usual / 20);
  const Mask solid = pixels_over(image, usual * 3 / 8);
  if (fringe_width(seen, solid) > kNarrowestGlow) part_glows(image, usual, solid, seen);
  drop_far_specks(seen);
  const Regions islands = find_regions(seen);
  std::vector<std::int64_t> ink(islands.regions.size());
  for (std::size_t i = 0; i < islands.runs.size(); ++i) {
    const PixelRun& run = islands.runs[i];
    for (int x = run.left; x < run.right; ++x) ink[islands.region_of_run[i]] += image[x, run.y].a;
  }
  for (std::size_t i = 0; i < islands.runs.size(); ++i) {
    if (4 * ink[islands.region_of_run[i]] < usual) paint(seen, islands.runs[i], 0);
  }
  return seen;
}

Mask solid_pixels(const Image& image) {
  Mask solid = pixels_over(image, usual_alpha(image) * 3 / 8);
  drop_far_specks(solid);
  return solid;
}

float fringe_width(const Mask& outer, const Mask& inner) {
  const auto holds = [&](int x, int y) { return y >= 0 && y < inner.height && inner[x, y]; };
  std::int64_t band = 0, rim = 0;
  for (const auto [y, left, right] : find_runs(outer))
    band += std::count(&inner[left, y], &inner[left, y] + (right - left), 0);
  for (const auto [y, left, right] : find_runs(inner)) {
    for (int x = left; x < right; ++x)
      rim += x > left && x + 1 < right && holds(x, y - 1) && holds(x, y + 1) ? 0 : 1;
  }
  return rim == 0 ? 0 : static_cast<float>(band) / static_cast<float>(rim);
}

}  // namespace rigwright
