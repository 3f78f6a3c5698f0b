#include "geometry/trace/mask.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numeric>
#include <span>

#include "math/box.hpp"

namespace rigwright {
namespace {

/// A union-find forest over runs, in which a parent always comes before its child.
std::vector<std::uint32_t> join_runs(const std::vector<PixelRun>& runs, int reach) {
  std::vector<std::uint32_t> parents(runs.size());
  std::iota(parents.begin(), parents.end(), 0U);
  const auto root = [&](std::uint32_t run) {
    while (parents[run] != run) run = parents[run] = parents[parents[run]];
    return run;
  };
  std::uint32_t first = 0;
  for (std::uint32_t i = 0; i < runs.size(); ++i) {
    const PixelRun& run = runs[i];
    while (runs[first].y < run.y - 1 ||
           (runs[first].y < run.y && runs[first].right + reach <= run.left)) {
      ++first;
    }
    for (auto above = first; runs[above].y < run.y && runs[above].left < run.right + reach;
         ++above) {
      const std::uint32_t a = root(above);
      const std::uint32_t b = root(i);
      parents[std::max(a, b)] = std::min(a, b);
    }
  }
  return parents;
}

}  // namespace

std::vector<PixelRun> find_runs(const Mask& mask, std::uint8_t value) {
  std::vector<PixelRun> runs;
  for (int y = 0; y < mask.height; ++y) {
    const auto row = mask.cells.begin() + static_cast<std::ptrdiff_t>(mask.index(0, y));
    const auto end = row + mask.width;
    for (auto left = std::find(row, end, value); left != end;) {
      const auto right = std::find(left, end, static_cast<std::uint8_t>(1 - value));
      runs.push_back({y, static_cast<int>(left - row), static_cast<int>(right - row)});
      left = std::find(right, end, value);
    }
  }
  return runs;
}

Mask visible_pixels(const Image& image, std::uint8_t least_alpha) {
  Mask mask(image.width, image.height);
  const std::span<const Rgba> pixels = image.cells;
  const std::span<std::uint8_t> cells = mask.cells;
  std::size_t i = 0;
  // Whole blocks, made aside, are what a compiler vectorises.
  for (std::array<std::uint32_t, 16> block{}; i + block.size() <= cells.size(); i += block.size()) {
    std::memcpy(block.data(), &pixels[i], sizeof block);
    for (std::size_t k = 0; k < block.size(); ++k)
      cells[i + k] = (block[k] >> 24U) >= least_alpha ? 1 : 0;
  }
  for (; i < cells.size(); ++i) cells[i] = pixels[i].a >= least_alpha ? 1 : 0;
  return mask;
}

Mask coarsened(const Mask& mask, int factor) {
  Mask coarse((mask.width + factor - 1) / factor, (mask.height + factor - 1) / factor);
  for (const PixelRun& run : find_runs(mask, 1)) {
    for (int x = run.left / factor; x * factor < run.right; ++x) coarse[x, run.y / factor] = 1;
  }
  return coarse;
}

Regions find_regions(const Mask& mask, std::uint8_t value) {
  Regions found{.runs = find_runs(mask, value)};
  found.region_of_run = join_runs(found.runs, value);
  for (std::uint32_t i = 0; i < found.runs.size(); ++i) {
    const PixelRun& run = found.runs[i];
    std::uint32_t& label = found.region_of_run[i];
    if (label == i) {
      label = static_cast<std::uint32_t>(found.regions.size());
      found.regions.push_back({.left = run.left, .top = run.y});
    } else {
      label = found.region_of_run[label];
    }
    Region& region = found.regions[label];
    region.area += run.right - run.left;
    region.left = std::min(region.left, run.left);
    region.right = std::max(region.right, run.right);
    region.bottom = run.y + 1;
  }
  return found;
}

PixelBox bounds_of(const Mask& mask) {
  const std::vector<PixelRun> runs = find_runs(mask);
  if (runs.empty()) return {};
  const int left = std::ranges::min(runs, {}, &PixelRun::left).left;
  const int right = std::ranges::max(runs, {}, &PixelRun::right).right;
  return {left, runs.front().y, right - left, runs.back().y + 1 - runs.front().y};
}

void paint(Mask& mask, PixelRun run, std::uint8_t value) {
  if (run.left < run.right) std::fill_n(&mask[run.left, run.y], run.right - run.left, value);
}

void paint_region(Mask& mask, const Regions& found, std::size_t region, std::uint8_t value) {
  for (std::size_t i = 0; i < found.runs.size(); ++i) {
    if (found.region_of_run[i] == region) paint(mask, found.runs[i], value);
  }
}

void paint_triangle(Mask& mask, Vec2 a, Vec2 b, Vec2 c) {
  const auto cell = [](float at, int count) {
    return static_cast<int>(std::clamp(std::floor(at), 0.0F, static_cast<float>(count - 1)));
  };
  const int last = cell(std::max({a.y, b.y, c.y}), mask.height);
  for (int row = cell(std::min({a.y, b.y, c.y}), mask.height); row <= last; ++row) {
    const auto low = static_cast<float>(row);
    Box span;
    for (const auto& [from, to] : {std::pair{a, b}, std::pair{b, c}, std::pair{c, a}}) {
      if (from.y >= low && from.y <= low + 1) span.add(xyz(from));
      for (const float level : {low, low + 1}) {
        if ((from.y < level) == (to.y < level)) continue;
        span.add(xyz(lerp(from, to, (level - from.y) / (to.y - from.y))));
      }
    }
    if (span.empty()) continue;
    paint(mask,
          {mask.height - 1 - row, cell(span.low.x, mask.width), cell(span.high.x, mask.width) + 1},
          1);
  }
}

void add_mask(Mask& mask, const Mask& more) {
  for (std::size_t i = 0; i < mask.cells.size(); ++i) mask.cells[i] |= more.cells[i];
}

Mask opposite_of(Mask mask) {
  for (std::uint8_t& cell : mask.cells) cell = !cell;
  return mask;
}

}  // namespace rigwright
