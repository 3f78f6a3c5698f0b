#pragma once

#include <array>

#include "base/image.hpp"
#include "math/vec.hpp"

namespace rigwright::autorig {

/// Steps to a cell's neighbours.
inline constexpr std::array<std::array<int, 2>, 4> kFourWays{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
inline constexpr std::array<std::array<int, 2>, 8> kEightWays{
    {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

/// The pixel at a place in rig coordinates; clear outside the picture.
template <class T>
[[nodiscard]] T pixel_at(const Grid<T>& picture, Vec2 place) {
  const auto x = static_cast<int>(place.x), y = picture.height - 1 - static_cast<int>(place.y);
  return picture.contains(x, y) ? picture[x, y] : T{};
}

}  // namespace rigwright::autorig
