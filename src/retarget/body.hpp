#pragma once

#include "document/creature.hpp"
#include "retarget/options.hpp"
#include "retarget/skeleton.hpp"

namespace rigwright::retargeting {

/// A humanoid, standing. All motion is measured from this pose, and applied to it.
struct Body {
  Skeleton skeleton;
  Humanoid joints;
  /// The rest pose, unless that is no pose at all, as where every bone lies along x.
  WorldPose stand;
  bool stands_at_rest = true;
  /// From the standard axes (x to the figure's left, y up and z ahead) to the rig's. A flat rig
  /// keeps its own.
  Quat axes;
  /// Which way a flat figure looks.
  Facing facing = Facing::front;
  /// From hip to ankle along the bones: the unit of all travel.
  float leg_length = 1;

  [[nodiscard]] Vec3 at(int node) const { return stand[node].origin; }
  [[nodiscard]] bool is_flat() const { return skeleton.rig->space == Space::flat; }
};

/// Finds the humanoid in a document, which must outlive the result. `clip`, which may be null, is
/// searched for a standing pose if the rest is none. `named` picks this document's side of `map`.
[[nodiscard]] Result<Body> find_body(const Document& document, const Clip* clip,
                                     std::span<const JointMatch> map,
                                     std::string JointMatch::* named, const Limits& limits);

/// From hip to ankle, along the bones, as the body stands.
[[nodiscard]] float length_of(const Body& body, const LimbJoints& leg);

/// A node's rotation in the world. Any mirroring is taken out along y.
[[nodiscard]] Quat rotation_of(const Affine& world);

/// The point between the hip joints, or the hips of a body with no legs.
[[nodiscard]] Vec3 seat_of(const Humanoid& joints, const WorldPose& pose);

/// From the ankles to the shoulders, at unit length.
[[nodiscard]] Vec3 stature_line(const Humanoid& joints, const WorldPose& pose);

/// Of the six directions along the axes, the nearest to `v`.
[[nodiscard]] Vec3 nearest_axis(Vec3 v);

/// The rotation that takes x along `x`, and y as near to `y` as it can then be.
[[nodiscard]] Quat frame_along(Vec3 x, Vec3 y);

/// The frames of a limb's two bones as the body stands: x runs along the bone, and y is the way
/// that the elbow or knee folds the lower one. These are what make a T-pose and an A-pose agree.
[[nodiscard]] std::array<Quat, 2> limb_frames(const Body& body, LimbKind kind, std::size_t side);

}  // namespace rigwright::retargeting
