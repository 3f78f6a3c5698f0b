#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/image.hpp"
#include "math/vec.hpp"

namespace rigwright {

/// Red, green and blue, from 0 to 255.
[[nodiscard]] inline Vec3 levels_of(Rgba pixel) {
  return {static_cast<float>(pixel.r), static_cast<float>(pixel.g), static_cast<float>(pixel.b)};
}

/// The nearest level that a channel can hold.
[[nodiscard]] inline std::uint8_t to_level(float value) {
  return static_cast<std::uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F));
}

[[nodiscard]] inline Rgba with_levels(Vec3 levels, std::uint8_t alpha) {
  return {to_level(levels.x), to_level(levels.y), to_level(levels.z), alpha};
}

/// The largest difference in any channel.
[[nodiscard]] inline float contrast(Vec3 a, Vec3 b) {
  return std::max({std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z)});
}

[[nodiscard]] inline int contrast(Rgba a, Rgba b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// From 0 for the same colour to about 1.7 for black and white. Alpha plays no part.
[[nodiscard]] inline float colour_gap(Rgba a, Rgba b) {
  const int red = a.r - b.r, green = a.g - b.g, blue = a.b - b.b;
  return std::sqrt(static_cast<float>(red * red + green * green + blue * blue)) / 255;
}

/// From 0 to 1.
[[nodiscard]] inline float lightness(Rgba pixel) {
  return (0.3F * pixel.r + 0.59F * pixel.g + 0.11F * pixel.b) / 255;
}

}  // namespace rigwright
