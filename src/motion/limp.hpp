#pragma once

#include "motion/act.hpp"

namespace rigwright::motion {

// How the parts of a body give way to their weight, and meet the ground.

/// The height of the lowest art of the body and the spine, and if need be the neck and head.
[[nodiscard]] float lowest_of_trunk(const Puppet& puppet, const Posture& posture, bool with_head);

/// Turns a limb out of the ground, by the joint at fault.
void clear_ground(const Actor& actor, Posture& posture, const Limb& limb);

/// Lets a limb sag towards the ground, by at most `most` radians in all.
void sag(const Actor& actor, Posture& posture, const Limb& limb, float most);

/// Lets each limb but those of the trunk and the head sag by that share of all that it will.
void go_limp(const Actor& actor, Posture& posture, float share);

/// Lets the neck and the head fall forward as far as the ground, and with them any bone of the
/// spine that rises as a neck does.
void drop_head(const Actor& actor, Posture& posture, float share, float most);

/// Uncurls a tail until it points straight back, as far as it can.
void lay_back(Posture& posture, const Limb& tail, float share);

}  // namespace rigwright::motion
