#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/fields.hpp"

namespace rigwright {

/// A property's one to four numbers, the unused ones zero.
using Value = std::array<float, 4>;

/// What the numbers of a track are, and so how they pass from key to key.
enum class Interpolation : std::uint8_t {
  numbers,
  /// Quaternions: the short arc at even speed, and unit length.
  rotation,
  /// Each key holds until the next, whatever its curve.
  held,
};

/// How a value travels from a key to the next.
enum class Curve : std::uint8_t {
  step,
  /// A straight line, or SLERP for an orientation.
  linear,
  /// The path of `linear`, at the pace of the key's `ease`.
  bezier,
  /// The Hermite spline from this key's `out` slope to the next key's `in` slope, as in glTF.
  cubic,
};

constexpr auto names_of(Curve /*unused*/) {
  return std::to_array<std::string_view>({"step", "linear", "bezier", "cubic"});
}

/// The inner control points `x1 y1 x2 y2` of a cubic Bézier curve from (0, 0) to (1, 1), which maps
/// the share of time passed to the share of the way travelled. `x1` and `x2` are from 0 to 1.
using Ease = std::array<float, 4>;

inline constexpr Ease kEaseInOut{0.42F, 0, 0.58F, 1};

struct Key {
  float time = 0;
  Value value{};
  Curve curve = Curve::linear;
  Ease ease = kEaseInOut;
  /// Slopes, in units a second.
  Value in{};
  Value out{};

  friend bool operator==(const Key&, const Key&) = default;
};

/// A named moment of a clip, for the game to act on.
struct Event {
  float time = 0;
  std::string name;

  friend bool operator==(const Event&, const Event&) = default;
  static constexpr auto fields() {
    return std::tuple{field("time", &Event::time, "Seconds from the start.").at_least(0).required(),
                      field("name", &Event::name, "What the game is told.").required()};
  }
};

}  // namespace rigwright
