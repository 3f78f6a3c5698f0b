#pragma once

#include <optional>
#include <vector>

#include "base/fields.hpp"
#include "document/id.hpp"
#include "math/vec.hpp"

namespace rigwright {

/// Makes a bone trail behind its pose and swing back to it. Lengths are counted in the bone's own,
/// so scale does not matter.
struct Spring {
  float frequency = 2.5F;
  float damping = 8;
  Vec3 gravity;
  float angle = 90;
  float radius = 0;
  std::optional<Vec3> tip;
  std::optional<std::vector<NodeId>> colliders;

  friend bool operator==(const Spring&, const Spring&) = default;
  static constexpr auto fields() {
    return std::tuple{
        field("frequency", &Spring::frequency, "Swings a second about its pose; 0 hangs loose.")
            .between(0, 60),
        field("damping", &Spring::damping, "The rate at which a swing loses speed, per second.")
            .between(0, 1000),
        field("gravity", &Spring::gravity, "An acceleration, in bone lengths a second squared.")
            .between(-10'000, 10'000),
        field("angle", &Spring::angle, "The furthest that it swings from its pose, in degrees.")
            .between(0, 180),
        field("radius", &Spring::radius, "How far its tip stays from colliders, in bone lengths.")
            .between(0, 10),
        field("tip", &Spring::tip, "Its end, in its own space; by default, at its first child."),
        field("colliders", &Spring::colliders,
              "The colliders that it stays out of; by default, all that no spring moves.")};
  }
};

}  // namespace rigwright
