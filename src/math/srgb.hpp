#pragma once

#include <cmath>
#include <concepts>

// The transfer curve of IEC 61966-2-1, on one channel from 0 to 1.
namespace rigwright {

template <std::floating_point T>
[[nodiscard]] T linear_from_srgb(T x) {
  return x <= T(0.04045) ? x / T(12.92) : std::pow((x + T(0.055)) / T(1.055), T(2.4));
}

template <std::floating_point T>
[[nodiscard]] T srgb_from_linear(T x) {
  return x <= T(0.0031308) ? x * T(12.92) : T(1.055) * std::pow(x, 1 / T(2.4)) - T(0.055);
}

}  // namespace rigwright
