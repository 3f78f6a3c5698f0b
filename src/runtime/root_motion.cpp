#include "runtime/root_motion.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/rig.hpp"

namespace rigwright {
namespace {

Quat about_up(float angle) { return from_axis_angle({0, 1, 0}, angle); }

Travel undone(const Travel& travel) {
  return {rotate(about_up(-travel.turn), -travel.offset), -travel.turn};
}

/// `travel` made `count` times over, by repeated squaring.
Travel repeated(Travel travel, double count) {
  if (count < 0) travel = undone(travel);
  Travel total;
  for (auto left = static_cast<std::uint64_t>(std::abs(count)); left != 0; left /= 2) {
    if (left % 2 == 1) total = then(total, travel);
    travel = then(travel, travel);
  }
  return total;
}

constexpr std::array kRootPlanes{Plane::offset_x,      Plane::offset_y,      Plane::offset_z,
                                 Plane::orientation_x, Plane::orientation_y, Plane::orientation_z,
                                 Plane::orientation_w, Plane::rotate};

}  // namespace

Travel then(const Travel& first, const Travel& second) {
  return {first.offset + rotate(about_up(first.turn), second.offset),
          wrap_angle(first.turn + second.turn)};
}

Travel lerp(const Travel& a, const Travel& b, float t) {
  return {lerp(a.offset, b.offset, t), lerp(a.turn, b.turn, t)};
}

RootMotion::RootMotion(const Rig& rig, const RootMotionOptions& options)
    : rig_(&rig), options_(options) {
  if (rig.space == Space::flat) options_.turn = false;
  const Affine parent = world_of(rig.rest_world, rig.parents[node()]);
  to_model_ = parent.linear;
  to_parent_ = inverse(to_model_).value_or(Mat3{});
  up_ = normalized(determinant(to_model_) < 0 ? -to_parent_.y : to_parent_.y);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    rest_offset_[axis] = rig.rest[rig.layout.slot(kRootPlanes[axis], node())];
  }
  pivot_ = parent * rest_offset_;
}

bool RootMotion::is_keyed_at(const RigClip& clip, Plane plane) const {
  return std::ranges::contains(clip.tracks.slots, rig_->layout.slot(plane, node()));
}

bool RootMotion::is_keyed_by(const RigClip& clip) const {
  if (is_keyed_at(clip, Plane::offset_x)) return true;
  return options_.turn &&
         (is_keyed_at(clip, Plane::orientation_x) || is_keyed_at(clip, Plane::rotate));
}

Transform RootMotion::root_at(const RigClip& clip, float time, const PoseView& scratch) const {
  for (const Plane plane : kRootPlanes) {
    scratch.at(plane, node()) = rig_->rest[rig_->layout.slot(plane, node())];
  }
  sample(clip.tracks, time, scratch);
  return scratch.local(node());
}

Travel RootMotion::travel_at(const RigClip& clip, float time, const PoseView& scratch) const {
  const Transform root = root_at(clip, time, scratch);
  Travel travel{to_model_ * (root.offset - rest_offset_)};
  if (!options_.rise) travel.offset.y = 0;
  if (options_.turn) {
    // The twist about the upright, of the swing–twist decomposition of the turn since the start.
    const Quat change = root.rotation * conjugate(root_at(clip, 0, scratch).rotation);
    travel.turn = wrap_angle(2 * std::atan2(dot(change.vector(), up_), change.w));
  }
  return travel;
}

Travel RootMotion::between(const RigClip& clip, double from, double to,
                           const PoseView& scratch) const {
  const auto at = [&](double share) {
    return travel_at(clip, static_cast<float>(share * clip.duration), scratch);
  };
  const Pass first = pass_at(from), last = pass_at(to);
  const Travel back = undone(at(first.share));
  if (first.count == last.count) return then(back, at(last.share));
  const Travel one_pass = then(at(1), undone(at(0)));
  return then(then(back, repeated(one_pass, last.count - first.count)), at(last.share));
}

void RootMotion::remove(const RigClip& clip, float time, const PoseView& pose,
                        const PoseView& scratch) const {
  const Travel travel = travel_at(clip, time, scratch);
  pose.set_vec3(Plane::offset_x, node(),
                pose.vec3(Plane::offset_x, node()) - to_parent_ * travel.offset);
  pose.set_orientation(node(), from_axis_angle(up_, -travel.turn) * pose.orientation(node()));
}

Affine RootMotion::to_affine(const Travel& travel) const {
  const Mat3 turn = to_matrix(about_up(travel.turn));
  return {turn, travel.offset + (pivot_ - turn * pivot_)};
}

}  // namespace rigwright
