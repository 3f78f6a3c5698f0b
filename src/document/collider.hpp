#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/fields.hpp"
#include "math/vec.hpp"

namespace rigwright {

enum class ColliderShape : std::uint8_t { sphere, capsule, ground };
constexpr auto names_of(ColliderShape /*unused*/) {
  return std::to_array<std::string_view>({"sphere", "capsule", "ground"});
}

/// A shape, in its node's space, that soft meshes and spring bones stay out of.
struct Collider {
  ColliderShape shape = ColliderShape::sphere;
  float radius = 1;
  Vec3 tip;
  float friction = 0.3F;

  friend bool operator==(const Collider&, const Collider&) = default;
  static constexpr auto fields() {
    return std::tuple{
        field("shape", &Collider::shape,
              "A `sphere` is a circle in 2D. `ground` fills all below the node's y = 0."),
        field("radius", &Collider::radius, "Of a sphere or a capsule.").at_least(0),
        field("tip", &Collider::tip, "A capsule runs from the node to here."),
        field("friction", &Collider::friction, "How much it grips a soft mesh; 0 is ice.")
            .between(0, 10)};
  }
};

}  // namespace rigwright
