#pragma once

#include "autorig/layout.hpp"

namespace rigwright::autorig {

/// Adds one or two stalks as a pair of limbs, telling near from far, or left from right. Their
/// joints are left to `place_limb_joints`.
void add_pair(Layout& layout, BodyPart part, Girdle girdle, std::vector<Stalk> pair);

/// Carries a leg's or a wing's flesh on from its first disc to a joint inside the trunk.
void sink_hip(ChainLayout& leg, std::span<const AxisPoint> trunk, float step);

/// Puts the joints of a leg, an arm or a wing along its flesh. A knee or an elbow that was drawn
/// straight is bent a little the way that it should go, so that IK bends it that way.
void place_limb_joints(ChainLayout& limb, const Anatomy& anatomy);

/// Where a side view shows one limb of a pair, adds the other behind it.
void complete_pairs(Anatomy& anatomy);

}  // namespace rigwright::autorig
