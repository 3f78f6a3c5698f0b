#pragma once

#include <array>
#include <random>
#include <vector>

#include "kernels/ik/workspace.hpp"

// The work that the IK benchmarks share.
namespace rigwright::ik_scenes {

struct ArmJoint {
  /// Metres up from the joint before it, with the arm upright.
  float rise = 0;
  Vec3 axis;
  /// Degrees, either way.
  float range = 0;
  /// Radians: the pose that every solve starts from.
  float start = 0;
};

/// The KUKA LBR iiwa 14 R820.
inline constexpr std::array<ArmJoint, 7> kArm{{{0, {0, 0, 1}, 170, 0},
                                               {0.36F, {0, 1, 0}, 120, 0.5F},
                                               {0, {0, 0, 1}, 170, 0},
                                               {0.42F, {0, -1, 0}, 120, -1},
                                               {0, {0, 0, 1}, 170, 0},
                                               {0.4F, {0, 1, 0}, 120, 0.5F},
                                               {0.126F, {0, 0, 1}, 175, 0}}};

inline IkTree arm() {
  std::vector<IkJoint> joints;
  joints.reserve(kArm.size());
  for (const ArmJoint& each : kArm) {
    joints.push_back(
        {.parent = static_cast<std::int32_t>(joints.size()) - 1,
         .offset = {0, 0, each.rise},
         .rotation = from_axis_angle(each.axis, each.start),
         .limit = {
             TurnLimit::Kind::hinge, {}, each.axis, -radians(each.range), radians(each.range)}});
  }
  return {joints, {{.joint = 6, .orientation = Quat{}}}};
}

/// Bones of 40 units along x, all with `limit`, and a goal on the end of the last.
inline IkTree chain(std::uint32_t bones, const TurnLimit& limit = {}) {
  std::vector<IkJoint> joints(bones + 1);
  for (std::int32_t j = 0; j < std::ssize(joints); ++j)
    joints[j] = {.parent = j - 1, .offset = {j == 0 ? 0.0F : 40.0F}, .limit = limit};
  return {joints, {{.joint = bones}}};
}

/// The tree's goal, as met by random poses. Hinges are spread evenly over their ranges.
inline std::vector<IkGoal> reachable_goals(IkTree tree, std::size_t count) {
  std::mt19937 random(count);
  const auto any = [&](float low, float high) {
    return lerp(low, high, static_cast<float>(random() >> 8U) / (1U << 24U));
  };
  std::vector<IkGoal> goals(count, tree.goals()[0]);
  for (IkGoal& goal : goals) {
    for (std::uint32_t j = 0; j < tree.size(); ++j) {
      const TurnLimit& limit = tree.joints()[j].limit;
      tree.set_turn(j, limit.kind == TurnLimit::Kind::hinge
                           ? limit.hinged(any(limit.low, limit.high))
                           : limit.clamp(normalized(Quat{any(-1, 1), any(-1, 1), any(-1, 1), 1})));
    }
    tree.update();
    goal.position = tree.place(goal.joint);
    if (goal.orientation) goal.orientation = orientation_of(tree.frame(goal.joint).linear);
  }
  return goals;
}

}  // namespace rigwright::ik_scenes
