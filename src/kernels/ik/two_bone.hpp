#pragma once

#include "math/quat.hpp"

namespace rigwright {

/// Two bones as they lie now: from the root to the middle joint, and from there to the tip.
struct Limb {
  Vec3 upper;
  Vec3 lower;
  /// Whether the middle joint may bend backwards. A drawn limb does, where a solid one rolls over.
  bool reversible = false;
};

/// `middle` turns the lower bone about the middle joint; `root` then turns the whole limb.
struct LimbRotations {
  Quat root;
  Quat middle;
};

/// Bends a limb by the law of cosines so that its tip reaches `target`, with the middle joint
/// towards `pole`. All vectors are in the space of the limb's parent, counted from its root. A
/// target too far or too near straightens or folds the limb. A pole on the line to the target, or a
/// zero one, keeps the limb's own bend. A limb with a bone of no length is only aimed.
[[nodiscard]] LimbRotations solve_two_bone(const Limb& limb, Vec3 target, Vec3 pole);

/// The turn that points `forward` at `target`, and then rolls `up` towards `pole`. A zero `target`
/// turns nothing, and a `pole` or `up` that is zero or on the line rolls nothing.
[[nodiscard]] Quat solve_aim(Vec3 forward, Vec3 target, Vec3 up = {}, Vec3 pole = {});

struct Extension {
  /// How far from the root the tip should be.
  float distance = 0;
  /// What the bones' lengths are multiplied by.
  float stretch = 1;
};

/// How a chain of length `reach` meets a target at `distance`. Over the last share `cushion` of
/// its reach the tip falls behind, exponentially, so the chain never snaps straight. The bones
/// lengthen to make up the gap, by the share `stretch` at most.
[[nodiscard]] Extension extend(float distance, float reach, float cushion, float stretch);

}  // namespace rigwright
