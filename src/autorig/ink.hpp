#pragma once

#include <cmath>

#include "base/image.hpp"

namespace rigwright {

/// The line that the artist drew round the figure.
struct Ink {
  Rgba colour;
  /// In pixels; 0 for art without one.
  float width = 0;

  [[nodiscard]] bool matches(Rgba pixel) const;
};

/// From 0 for the same colour to about 1.7 for black and white. Alpha plays no part.
[[nodiscard]] inline float colour_gap(Rgba a, Rgba b) {
  const int red = a.r - b.r, green = a.g - b.g, blue = a.b - b.b;
  return std::sqrt(static_cast<float>(red * red + green * green + blue * blue)) / 255;
}

[[nodiscard]] Ink find_ink(const Image& figure);

}  // namespace rigwright
