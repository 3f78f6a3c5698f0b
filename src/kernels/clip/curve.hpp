#pragma once

#include <span>

#include "kernels/clip/key.hpp"
#include "math/quat.hpp"

namespace rigwright {

[[nodiscard]] constexpr Quat as_quat(const Value& v) { return {v[0], v[1], v[2], v[3]}; }
[[nodiscard]] constexpr Value as_value(Vec3 v) { return {v.x, v.y, v.z}; }
[[nodiscard]] constexpr Value as_value(Quat q) { return {q.x, q.y, q.z, q.w}; }

/// The share of the way travelled when `share` of the time has passed. It may overshoot 0 to 1.
[[nodiscard]] float eased(const Ease& ease, float share);

/// The value of keys, which are in order of time, at `time`. It holds before the first key and
/// after the last, and is zero without keys. This is the scalar twin of sampling a `PackedClip`.
[[nodiscard]] Value sample(std::span<const Key> keys, float time, Interpolation interpolation);

}  // namespace rigwright
