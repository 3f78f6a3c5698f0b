#pragma once

#include <span>
#include <vector>

#include "motion/leg.hpp"

namespace rigwright::motion {

/// What carries a creature: its legs, the ground under its body, or nothing.
enum class Support : std::uint8_t { legs, base, none };

struct Arm {
  const Limb* limb = nullptr;
  /// 1 if an anticlockwise turn swings it forwards, or from the front outwards; or else -1.
  float sense = 1;
  /// In the stance, by that sense: the angle of its upper bone from straight down, and its elbow's.
  float hang = 0, elbow = 0;
  /// It is drawn holding something, or is too small to hang, and so keeps the pose that it has.
  bool is_busy = false;
  /// From its wrist to the far end of what it holds, as drawn; or zero.
  Vec2 weapon;
};

/// How a creature stands at ease, however it was drawn. Every motion starts from this.
struct Stance {
  Posture posture;
  Support support = Support::none;
  /// The height of the ground line.
  float ground = 0;
  /// Those that it stands on, from back to front; none unless that is its support.
  std::vector<Leg> legs;
  std::vector<Arm> arms;
  /// The mean reach of its legs, or else a length that does as well for scaling its moves.
  float leg_length = 1;
  /// Whether its trunk stands on end, as a person's does.
  bool upright = false;
};

/// Legs drawn in mid-stride come under the body and straighten, their feet flat on the ground line;
/// the body rises and levels to suit, and arms hang. What already stands at ease stays as drawn.
/// An arm that is raised high is the figure's own gesture, and comes down only for it to `travel`.
[[nodiscard]] Stance find_stance(const Puppet& puppet, std::span<const Freedom> freedoms,
                                 bool travel = false);

}  // namespace rigwright::motion
