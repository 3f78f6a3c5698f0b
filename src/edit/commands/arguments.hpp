#pragma once

#include <limits>
#include <string_view>

#include "formats/json/shape.hpp"

// Arguments that a command can read only once it knows what they are for.
namespace rigwright {

struct NameOrIndex : AnyJson {
  static constexpr std::string_view kTakes = "a name or an index";
};

/// For `read_value`.
struct PropertyValue : AnyJson {
  static constexpr std::string_view kTakes =
      "a number, a list of numbers, true or false, or a child's name";
};

struct SettingsObject : AnyJson {
  static constexpr std::string_view kTakes = "an object";
};

/// The default for a place that keeps its old z if it is given as two numbers.
inline constexpr Vec3 kPlaceWithoutZ{0, 0, std::numeric_limits<float>::infinity()};

[[nodiscard]] constexpr Vec3 keeping_z(Vec3 given, Vec3 old) {
  return {given.x, given.y, given.z == kPlaceWithoutZ.z ? old.z : given.z};
}

}  // namespace rigwright
