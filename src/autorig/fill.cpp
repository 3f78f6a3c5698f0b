#include "autorig/fill.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "autorig/grids.hpp"
#include "geometry/trace/distance.hpp"
#include "math/vec.hpp"

namespace rigwright::autorig {
namespace {

constexpr int kFillBlurs = 6;

/// Each pixel of `whole` in the colour of the nearest source.
Image spread_colours(const Image& part, Mask reached, const Mask& whole) {
  Image spread = part;
  std::vector<std::array<int, 2>> queue;
  for (const auto [y, left, right] : find_runs(reached)) {
    for (int x = left; x < right; ++x) queue.push_back({x, y});
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [x, y] = queue[next];
    for (const auto [dx, dy] : kFourWays) {
      if (!whole.contains(x + dx, y + dy) || !whole[x + dx, y + dy] || reached[x + dx, y + dy]) {
        continue;
      }
      reached[x + dx, y + dy] = 1;
      spread[x + dx, y + dy] = spread[x, y];
      spread[x + dx, y + dy].a = 255;
      queue.push_back({x + dx, y + dy});
    }
  }
  return spread;
}

void blur_within(Image& image, std::span<const PixelRun> hidden) {
  for (const auto [y, left, right] : hidden) {
    for (int x = left; x < right; ++x) {
      Rgba& pixel = image[x, y];
      if (pixel.a == 0) continue;
      std::array<int, 4> sum{pixel.r, pixel.g, pixel.b, 1};
      for (const auto [dx, dy] : kFourWays) {
        if (!image.contains(x + 2 * dx, y + 2 * dy)) continue;
        const Rgba other = image[x + 2 * dx, y + 2 * dy];
        if (other.a > 0) sum = {sum[0] + other.r, sum[1] + other.g, sum[2] + other.b, sum[3] + 1};
      }
      const auto mean = [&](int total) {
        return static_cast<std::uint8_t>((total + sum[3] / 2) / sum[3]);
      };
      pixel = {mean(sum[0]), mean(sum[1]), mean(sum[2]), 255};
    }
  }
}

/// The part's own colours are those clear of its edge, which is inked or mixed with its neighbour.
Mask colour_sources(const Image& part, const Mask& hidden, const Ink& ink, bool crisp) {
  Mask known = visible_pixels(part, 128);
  for (std::size_t i = 0; i < known.cells.size(); ++i) known.cells[i] &= hidden.cells[i] ^ 1U;
  const Grid<float> depth = distance_inside(known);
  const float margin =
      std::max(ink.width + (crisp ? 0 : 2), std::min(0.3F * std::ranges::max(depth.cells), 6.0F));
  Mask inner = known;
  for (std::size_t i = 0; i < inner.cells.size(); ++i) {
    inner.cells[i] = depth.cells[i] > margin && !ink.matches(part.cells[i]) ? 1 : 0;
  }
  return std::ranges::contains(inner.cells, 1) ? inner : known;
}

/// The share of the 3 by 3 pixels about one that are in `whole`.
float coverage_at(const Mask& whole, int x, int y) {
  int count = 0;
  for (int i = 0; i < 9; ++i) {
    const int column = x + i % 3 - 1, row = y + i / 3 - 1;
    count += !whole.contains(column, row) || whole[column, row] ? 1 : 0;
  }
  return static_cast<float>(count) / 9;
}

}  // namespace

void fill_hidden(Image& part, const Mask& hidden, const Ink& ink, bool crisp) {
  const std::vector<PixelRun> runs = find_runs(hidden);
  if (runs.empty()) return;
  Mask whole = visible_pixels(part);
  for (const PixelRun run : runs) paint(whole, run, 1);
  Image spread = spread_colours(part, colour_sources(part, hidden, ink, crisp), whole);
  for (int pass = 0; pass < (crisp ? 0 : kFillBlurs); ++pass) blur_within(spread, runs);
  const Grid<float> depth = ink.width > 0 ? distance_inside(whole) : Grid<float>();
  for (const auto [y, left, right] : runs) {
    for (int x = left; x < right; ++x) {
      const Rgba pixel = spread[x, y];
      if (pixel.a == 0) continue;
      float inked = ink.width > 0 ? std::clamp(ink.width + 1.2F - depth[x, y], 0.0F, 1.0F) : 0;
      if (crisp) inked = std::round(inked);
      const auto mixed = [&](std::uint8_t fill, std::uint8_t line) {
        return static_cast<std::uint8_t>(std::lround(lerp(fill, line, inked)));
      };
      const float cover = crisp ? 1 : std::min(square(coverage_at(whole, x, y)) * 1.3F, 1.0F);
      part[x, y] = {mixed(pixel.r, ink.colour.r), mixed(pixel.g, ink.colour.g),
                    mixed(pixel.b, ink.colour.b), static_cast<std::uint8_t>(255 * cover)};
    }
  }
}

}  // namespace rigwright::autorig
