#pragma once

#include "base/image.hpp"

namespace rigwright {

/// Fills in every dark feature that a square of side `2 * radius + 1` cannot fit into. Steps and
/// slopes, such as the edges of shadows, stay where they are.
[[nodiscard]] Grid<float> without_dark_lines(Grid<float> levels, int radius);

/// Blurred by the kernel 1 2 1, both ways.
[[nodiscard]] Grid<float> softened(const Grid<float>& levels);

}  // namespace rigwright
