#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/image.hpp"
#include "raster/colour.hpp"
#include "runtime/frame.hpp"

namespace rigwright::raster {

/// Premultiplied sRGB. With 255 × 255 as one, the product of two bytes is exact, so even the
/// faintest pixel of a soft edge keeps its colour.
using Texel = std::array<std::uint16_t, 4>;
inline constexpr float kTexelOne = 255 * 255;

/// In the texel's own units.
[[nodiscard]] inline Float4 widened(Texel texel) {
  using Short4 = std::uint16_t __attribute__((vector_size(8)));
  return __builtin_convertvector(__builtin_convertvector(std::bit_cast<Short4>(texel), Int4),
                                 Float4);
}

/// A picture and its mip levels, down to one texel. Each is half the size of the last, rounded
/// down as GPUs have it, and each of its texels is the mean of the area that it stands for.
using Texture = std::vector<Grid<Texel>>;

/// `opaque` ignores alpha, and so keeps the colours under it. An empty picture has no levels.
[[nodiscard]] Texture make_texture(const Image& picture, bool opaque);

/// The textures that some surfaces need, each made once.
class Textures {
 public:
  Textures(std::span<const Surface> surfaces, std::vector<Image> pictures);

  /// For the material of one of those surfaces. Null if it has no picture, or an empty one.
  [[nodiscard]] const Texture* of(const Material& material) const;

 private:
  /// For each picture: with its alpha, and opaque.
  std::vector<std::array<Texture, 2>> textures_;
};

}  // namespace rigwright::raster
