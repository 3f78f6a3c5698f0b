#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "math/vec.hpp"

namespace rigwright::motion {

/// Steps of the golden ratio keep any number of limbs out of phase with each other.
inline constexpr float kPhaseStep = 0.382F;

/// A sine and a cosine with period 1.
[[nodiscard]] inline float rise(float phase) { return std::sin(2 * kPi * phase); }
[[nodiscard]] inline float crest(float phase) { return std::cos(2 * kPi * phase); }

[[nodiscard]] inline float fraction(float phase) { return phase - std::floor(phase); }

/// Eases from 0 at `from` to 1 at `to`.
[[nodiscard]] inline float smooth_ramp(float t, float from, float to) {
  return smoothstep((t - from) / (to - from));
}

/// 0 at `t = 0`, 1 at `peak` and 0 again at `t = 1`, with no slope at any of the three.
[[nodiscard]] inline float hump(float t, float peak = 0.5F) {
  return t < peak ? smooth_ramp(t, 0, peak) : smooth_ramp(t, 1, peak);
}

/// `value` up to 70% of the way to `low` or `high`, which lie either side of 0; then it eases off.
[[nodiscard]] inline float cushioned(float value, float low, float high) {
  const float limit = value < 0 ? low : high, free = 0.7F * limit;
  if (std::abs(value) <= std::abs(free)) return value;
  return limit == 0 ? 0 : free + (limit - free) * std::tanh((value - free) / (limit - free));
}

/// An animator's curve through key poses, each a time and a value, in order of time. It never
/// overshoots a key (Fritsch and Butland, 1984), and holds before the first and after the last.
[[nodiscard]] inline float beats(float t, std::initializer_list<Vec2> list) {
  const Vec2* keys = list.begin();
  const std::size_t last = list.size() - 1;
  if (t <= keys[0].x) return keys[0].y;
  if (t >= keys[last].x) return keys[last].y;
  const auto chord = [&](std::size_t i) {
    return (keys[i + 1].y - keys[i].y) / (keys[i + 1].x - keys[i].x);
  };
  const auto slope = [&](std::size_t i) {
    if (i == 0 || i == last || chord(i - 1) * chord(i) <= 0) return 0.0F;
    return 2 / (1 / chord(i - 1) + 1 / chord(i));
  };
  std::size_t i = 0;
  while (keys[i + 1].x <= t) ++i;
  const float span = keys[i + 1].x - keys[i].x, u = (t - keys[i].x) / span;
  return lerp(keys[i].y, keys[i + 1].y, smoothstep(u)) +
         span * u * (1 - u) * (slope(i) * (1 - u) - slope(i + 1) * u);
}

}  // namespace rigwright::motion
