#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "raster/colour.hpp"
#include "raster/texture.hpp"

namespace rigwright::raster {

/// Added to the mip level, so that art which only bends, or shrinks a little, stays sharp.
inline constexpr float kMipBias = -0.5F;

/// Reads a texture as a GPU does, with positions rounded to 1/256 of a texel. Any coordinates are
/// safe, even NaN.
struct Sampler {
  const Texture* texture = nullptr;
  Filter filter = Filter::smooth;
  Wrap wrap_u = Wrap::clear;
  Wrap wrap_v = Wrap::clear;

  /// The mip level where a step of one pixel right, or down, moves the coordinates this far.
  [[nodiscard]] float level_for(Vec2 right, Vec2 down) const {
    const Grid<Texel>& base = texture->front();
    const auto texels_squared = [&](Vec2 step) {
      return square(step.x * base.width) + square(step.y * base.height);
    };
    const float longest = std::max(texels_squared(right), texels_squared(down));
    if (!(longest > std::exp2(-2 * kMipBias))) return 0;
    return std::clamp(std::log2(longest) / 2 + kMipBias, 0.0F, texture->size() - 1.0F);
  }

  /// Trilinear if smooth. `nearest` always reads the picture itself.
  [[nodiscard]] Colour at(Vec2 uv, float level) const {
    if (filter == Filter::nearest) return nearest(texture->front(), uv) * (1 / kTexelOne);
    const int finer = static_cast<int>(level);
    Float4 sum = bilinear((*texture)[finer], uv);
    if (level > finer) sum += (bilinear((*texture)[finer + 1], uv) - sum) * (level - finer);
    return sum * (1 / kTexelOne);
  }

 private:
  static int to_fixed(float texels) { return static_cast<int>(std::lrint(texels * 256)); }

  /// Negative where there is nothing.
  static int wrapped(int i, int size, Wrap wrap) {
    if (i >= 0 && i < size) return i;
    if (wrap == Wrap::clear) return -1;
    if (wrap == Wrap::clamp) return i < 0 ? 0 : size - 1;
    const int period = wrap == Wrap::repeat ? size : 2 * size;
    const int phase = (i % period + period) % period;
    return phase < size ? phase : period - 1 - phase;
  }

  [[nodiscard]] Float4 fetch(const Grid<Texel>& grid, int x, int y) const {
    const int column = wrapped(x, grid.width, wrap_u);
    const int row = wrapped(y, grid.height, wrap_v);
    return column < 0 || row < 0 ? Float4{} : widened(grid[column, row]);
  }

  [[nodiscard]] Float4 nearest(const Grid<Texel>& grid, Vec2 uv) const {
    return fetch(grid, to_fixed(uv.x * grid.width) >> 8, to_fixed(uv.y * grid.height) >> 8);
  }

  [[nodiscard, gnu::always_inline]] Float4 bilinear(const Grid<Texel>& grid, Vec2 uv) const {
    const int u = to_fixed(uv.x * grid.width - 0.5F), v = to_fixed(uv.y * grid.height - 0.5F);
    const int x = u >> 8, y = v >> 8;
    const float right = (u & 255) / 256.0F, down = (v & 255) / 256.0F;
    const auto blend = [&](Float4 a, Float4 b, Float4 c, Float4 d) {
      const Float4 top = a + (b - a) * right, bottom = c + (d - c) * right;
      return top + (bottom - top) * down;
    };
    if (x >= 0 && y >= 0 && x + 1 < grid.width && y + 1 < grid.height) [[likely]] {
      const Texel* top = &grid[x, y];
      const Texel* bottom = top + grid.width;
      // Most of a drawing is flat colour.
      const auto bits = [](Texel texel) { return std::bit_cast<std::uint64_t>(texel); };
      const std::uint64_t own = bits(top[0]);
      if (((own ^ bits(top[1])) | (own ^ bits(bottom[0])) | (own ^ bits(bottom[1]))) == 0)
        return widened(top[0]);
      return blend(widened(top[0]), widened(top[1]), widened(bottom[0]), widened(bottom[1]));
    }
    return blend(fetch(grid, x, y), fetch(grid, x + 1, y), fetch(grid, x, y + 1),
                 fetch(grid, x + 1, y + 1));
  }
};

}  // namespace rigwright::raster
