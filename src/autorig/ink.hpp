#pragma once

#include "geometry/trace/colour.hpp"

namespace rigwright::autorig {

/// The line that the artist drew round the figure.
struct Ink {
  Rgba colour;
  /// In pixels; 0 for art without one.
  float width = 0;

  [[nodiscard]] bool matches(Rgba pixel) const;
};

[[nodiscard]] Ink find_ink(const Image& figure);

}  // namespace rigwright::autorig
