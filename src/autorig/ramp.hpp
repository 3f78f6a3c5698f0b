#pragma once

#include <algorithm>

namespace rigwright::autorig {

/// 0 at `from` and 1 at `to`, whichever is the greater, and level beyond them.
[[nodiscard]] inline float ramp(float value, float from, float to) {
  return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

}  // namespace rigwright::autorig
