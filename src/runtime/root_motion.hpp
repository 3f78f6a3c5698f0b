#pragma once

#include <cstdint>

#include "runtime/voice.hpp"

namespace rigwright {

struct Rig;

/// Which of a node's movement is taken out of the pose and handed to the game. Travel over the
/// ground, along the model's x and z, always is.
struct RootMotionOptions {
  std::uint32_t node = 0;
  /// Whether travel along y is too, for a climb.
  bool rise = false;
  /// Whether turning about y is too. A 2D rig has none.
  bool turn = false;
};

/// A move, then a turn about y in radians, in the model's space centred on the root at rest.
struct Travel {
  Vec3 offset;
  float turn = 0;
};

/// `first`, and then `second` from where that ended.
[[nodiscard]] Travel then(const Travel& first, const Travel& second);
[[nodiscard]] Travel lerp(const Travel& a, const Travel& b, float t);

/// Splits clips into the travel of one node and a pose that stays on the spot. The node's parent is
/// taken to be at rest. `scratch` is a pose that may be overwritten.
class RootMotion {
 public:
  RootMotion(const Rig& rig, const RootMotionOptions& options);

  [[nodiscard]] std::uint32_t node() const { return options_.node; }
  /// Whether `clip` has a track for the root that starts at `plane`.
  [[nodiscard]] bool is_keyed_at(const RigClip& clip, Plane plane) const;
  [[nodiscard]] bool is_keyed_by(const RigClip& clip) const;

  /// The travel from one phase to another, through any number of passes, forwards or back.
  [[nodiscard]] Travel between(const RigClip& clip, double from, double to,
                               const PoseView& scratch) const;

  /// Takes the travel out of `pose`, into which `clip` was just sampled at `time`.
  void remove(const RigClip& clip, float time, const PoseView& pose, const PoseView& scratch) const;

  /// A travel as a transform of the model's space.
  [[nodiscard]] Affine to_affine(const Travel& travel) const;

 private:
  [[nodiscard]] Transform root_at(const RigClip& clip, float time, const PoseView& scratch) const;
  [[nodiscard]] Travel travel_at(const RigClip& clip, float time, const PoseView& scratch) const;

  const Rig* rig_;
  RootMotionOptions options_;
  /// Between the space of the node's parent and the model's.
  Mat3 to_model_, to_parent_;
  /// In the parent's space, the axis of a turn about the model's y.
  Vec3 up_;
  Vec3 rest_offset_;
  Vec3 pivot_;
};

}  // namespace rigwright
