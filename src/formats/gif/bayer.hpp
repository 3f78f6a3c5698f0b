#pragma once

#include <array>
#include <cstdint>

namespace rigwright::gif {

/// Bayer's 8×8 threshold matrix, from 0 to 63.
inline constexpr auto kBayer = [] {
  std::array<std::array<std::uint8_t, 8>, 8> matrix{};
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 8; ++x) {
      for (int bit = 0; bit < 3; ++bit) {
        matrix[y][x] = matrix[y][x] << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
      }
    }
  }
  return matrix;
}();

}  // namespace rigwright::gif
