#include "autorig/ink.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "geometry/trace/distance.hpp"
#include "math/vec.hpp"

namespace rigwright::autorig {
namespace {

constexpr float kInkTolerance = 0.22F;
/// The widest outline, as a share of the figure's longer side.
constexpr float kWidestInk = 0.06F;

/// For the pixels that are exactly 1, 2 and 3 deep, the median of each channel.
std::array<Rgba, 3> rim_colours(const Image& figure, const Grid<float>& depth,
                                std::span<const PixelRun> runs) {
  std::array<std::vector<Rgba>, 3> rings;
  for (const auto [y, left, right] : runs) {
    for (int x = left; x < right; ++x) {
      const float deep = depth[x, y];
      if (deep == 1 || deep == 2 || deep == 3)
        rings[static_cast<std::size_t>(deep) - 1].push_back(figure[x, y]);
    }
  }
  std::array<Rgba, 3> colours;
  std::ranges::transform(rings, colours.begin(), [](std::vector<Rgba>& ring) {
    if (ring.empty()) return Rgba{};
    const auto median = [&](std::uint8_t Rgba::* channel) {
      const auto middle = ring.begin() + std::ssize(ring) / 2;
      std::ranges::nth_element(ring, middle, {}, channel);
      return (*middle).*channel;
    };
    return Rgba{median(&Rgba::r), median(&Rgba::g), median(&Rgba::b), 255};
  });
  return colours;
}

}  // namespace

bool Ink::matches(Rgba pixel) const {
  return width > 0 && colour_gap(pixel, colour) < kInkTolerance;
}

Ink find_ink(const Image& figure) {
  const Mask solid = visible_pixels(figure, 128);
  const std::vector<PixelRun> runs = find_runs(solid);
  const Grid<float> depth = distance_inside(solid);
  const std::array<Rgba, 3> rims = rim_colours(figure, depth, runs);
  // A scanned line has a pale fringe outside it.
  std::size_t first = 1;
  Ink rim{rims[0], 1};
  for (const std::size_t ring : {2U, 3U}) {
    const Rgba inner = rims[ring - 1];
    if (inner.a == 0 || colour_gap(inner, {}) > colour_gap(rim.colour, {}) - 0.06F) continue;
    rim.colour = inner;
    first = ring;
  }
  const bool is_dark = colour_gap(rim.colour, {}) < 0.95F;
  if (!is_dark) return {};
  const float side = static_cast<float>(std::max(figure.width, figure.height));
  const auto rings = static_cast<std::size_t>(kWidestInk * side) + 5;
  // For each whole depth: how many pixels there are, and how many have the rim's colour.
  std::vector<Vec2> counts(rings);
  for (const auto [y, left, right] : runs) {
    for (int x = left; x < right; ++x) {
      const auto ring = static_cast<std::size_t>(std::lrint(depth[x, y]));
      if (ring < rings) counts[ring] += {1, rim.matches(figure[x, y]) ? 1.0F : 0};
    }
  }
  const auto share = [&](std::size_t ring) {
    return counts[ring].y / std::max(counts[ring].x, 1.0F);
  };
  if (share(first) < 0.55F) return {};
  for (std::size_t ring = first + 1; ring < rings && counts[ring].x > 0.4F * counts[1].x; ++ring) {
    if (share(ring) < 0.45F * share(first)) return {rim.colour, static_cast<float>(ring - 1)};
  }
  return {};
}

}  // namespace rigwright::autorig
