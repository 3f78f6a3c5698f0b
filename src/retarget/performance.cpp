#include "retarget/performance.hpp"

#include <algorithm>
#include <cmath>

#include "base/lists.hpp"

namespace rigwright::retargeting {
namespace {

constexpr Vec3 kUp{0, 1, 0};
/// A foot is planted if it is this near the ground, in leg lengths, and moves fewer than that many
/// in a second.
constexpr float kPlantedLift = 0.06F;
constexpr float kPlantedSpeed = 0.3F;

using Frames = std::span<const WorldPose>;

/// Many captures start with one frame of a T-pose, for calibration.
void drop_calibration(const Body& body, std::vector<WorldPose>& frames) {
  if (frames.size() < 8 || !body.joints.arms[0]) return;
  const auto moved = [&](std::size_t from, std::size_t to) {
    float least = 1e30F;
    for (const LimbJoints& arm : body.joints.arms) {
      least = std::min(least, distance(frames[from][arm.end].origin, frames[to][arm.end].origin));
    }
    return least / body.leg_length;
  };
  if (moved(0, 2) > 0.4F && moved(2, 4) < moved(0, 2) / 4) frames[0] = frames[1] = frames[2];
}

/// The world's up, which need not be that of the rest pose, nor that of a figure that lies down.
Vec3 world_up(const Body& body, Frames frames) {
  Vec3 mean;
  for (const WorldPose& frame : frames) mean += stature_line(body.joints, frame) / frames.size();
  const Vec3 seen = nearest_axis(mean), at_rest = nearest_axis(rotate(body.axes, kUp));
  std::vector<float> ankles;
  for (const WorldPose& frame : frames)
    ankles.push_back(dot(frame[body.joints.legs[0].end].origin, seen));
  const bool stands_on_zero = std::abs(quantile(ankles, 0.1F)) < 0.3F * body.leg_length;
  if (!body.stands_at_rest || (dot(mean, seen) > 0.8F && stands_on_zero)) return seen;
  return dot(mean, kUp) > dot(mean, at_rest) ? kUp : at_rest;
}

/// From the file's axes to the standard ones: up is y, and the figure walks or looks along z.
Quat standard_axes(const Body& body, Frames frames) {
  const Vec3 up = world_up(body, frames);
  const bool as_at_rest = body.stands_at_rest && dot(up, rotate(body.axes, kUp)) > 0.99F;
  const Quat level = as_at_rest ? conjugate(body.axes) : rotation_between(up, kUp);
  Vec3 left;
  for (const WorldPose& frame : frames) {
    const Quat turn =
        rotation_of(frame[body.joints.hips]) * conjugate(rotation_of(body.stand[body.joints.hips]));
    left += rotate(level * turn * body.axes, {1, 0, 0});
  }
  const Vec3 travel =
      rotate(level, seat_of(body.joints, frames.back()) - seat_of(body.joints, frames.front()));
  const float looks = std::atan2(-left.z, left.x), goes = std::atan2(travel.x, travel.z);
  // A fighter's stance is side-on by design, so a figure that looks roughly ahead is left alone.
  float yaw = std::abs(looks) < radians(60) && as_at_rest ? 0 : looks;
  if (std::hypot(travel.x, travel.z) > body.leg_length &&
      std::abs(wrap_angle(goes - looks)) < radians(35)) {
    yaw = goes;
  }
  return from_axis_angle(kUp, -yaw) * level;
}

class Recorder {
 public:
  Recorder(const Body& body, Frames frames, float duration)
      : body_(body), frames_(frames), to_standard_(standard_axes(body, frames)) {
    performance_.duration = duration;
    performance_.poses.resize(frames.size());
  }

  Performance record() && {
    for (std::size_t f = 0; f < frames_.size(); ++f) record_trunk(f);
    for (std::size_t side = 0; side < 2; ++side) {
      record_limb(LimbKind::arm, side);
      record_limb(LimbKind::leg, side);
      level_foot(side);
    }
    record_footing();
    return std::move(performance_);
  }

 private:
  [[nodiscard]] Vec3 place(std::size_t frame, int node) const {
    return rotate(to_standard_, frames_[frame][node].origin) / body_.leg_length;
  }

  /// Where a node has carried a frame that was `standing`, in the rig's axes, when the body stood.
  [[nodiscard]] Quat carried(std::size_t frame, int node, Quat standing) const {
    return normalized(to_standard_ * rotation_of(frames_[frame][node]) *
                      conjugate(rotation_of(body_.stand[node])) * standing);
  }

  void record_trunk(std::size_t f) {
    const Humanoid& joints = body_.joints;
    BodyPose& pose = performance_.poses[f];
    pose.seat = rotate(to_standard_, seat_of(joints, frames_[f])) / body_.leg_length;
    const int pelvis = body_.skeleton.common_ancestor(joints.legs[0].root, joints.legs[1].root);
    pose.trunk = {carried(f, pelvis, body_.axes)};
    for (const int bone : joints.spine) pose.trunk.push_back(carried(f, bone, body_.axes));
    pose.head = joints.head == kAbsent ? pose.trunk.back() : carried(f, joints.head, body_.axes);
    pose.neck = joints.neck.empty() ? slerp(pose.trunk.back(), pose.head, 0.5F)
                                    : carried(f, joints.neck[joints.neck.size() / 2], body_.axes);
  }

  /// The way that a joint folds shows better in the motion than in a straight limb at rest.
  [[nodiscard]] Quat hinge_correction(const LimbJoints& limb, Quat upper) const {
    if (limb.middle == kAbsent) return {};
    Vec3 folds{0, 0.01F * frames_.size(), 0};
    for (std::size_t f = 0; f < frames_.size(); ++f) {
      const Vec3 lower = rotate(conjugate(carried(f, limb.root, upper)),
                                normalized(place(f, limb.end) - place(f, limb.middle)));
      folds += lower * (square(lower.y) + square(lower.z));
    }
    return from_axis_angle({1, 0, 0}, std::atan2(folds.z, folds.y));
  }

  void record_limb(LimbKind kind, std::size_t side) {
    const bool is_arm = kind == LimbKind::arm;
    const LimbJoints& limb = (is_arm ? body_.joints.arms : body_.joints.legs)[side];
    if (!limb) {
      // Arms that the motion lacks hang at the sides.
      for (BodyPose& pose : performance_.poses) {
        const Quat chest = pose.trunk.back();
        const Quat down = chest * frame_along({side == 0 ? 0.2F : -0.2F, -1, 0}, {0, 0, 1});
        pose.arms[side] = {down, down, down, {}, chest};
      }
      return;
    }
    auto [upper, lower] = limb_frames(body_, kind, side);
    const Quat correction = hinge_correction(limb, upper);
    upper = upper * correction;
    if (!body_.stands_at_rest) lower = lower * correction;
    const int middle = limb.middle == kAbsent ? limb.end : limb.middle;
    const auto aimed = [](Quat frame, Vec3 along) {
      return rotation_between(rotate(frame, {1, 0, 0}), along) * frame;
    };
    for (std::size_t f = 0; f < frames_.size(); ++f) {
      LimbPose& pose = (is_arm ? performance_.poses[f].arms : performance_.poses[f].legs)[side];
      pose.collar = carried(f, body_.skeleton.parent(limb.root), body_.axes);
      pose.upper = aimed(carried(f, limb.root, upper), place(f, middle) - place(f, limb.root));
      pose.lower = aimed(carried(f, middle, lower), place(f, limb.end) - place(f, middle));
      pose.end = carried(f, limb.end, is_arm ? lower : body_.axes);
      pose.toes = limb.toe == kAbsent ? pose.end : carried(f, limb.toe, body_.axes);
    }
  }

  /// A rest pose's feet may be splayed or pointed, but a foot is flat when its ankle is lowest.
  void level_foot(std::size_t side) {
    std::vector<float> heights(frames_.size());
    for (std::size_t f = 0; f < frames_.size(); ++f)
      heights[f] = place(f, body_.joints.legs[side].end).y;
    const float low = quantile(heights, 0.1F) + 0.015F;
    Vec3 up;
    for (std::size_t f = 0; f < frames_.size(); ++f) {
      if (heights[f] <= low) up += rotate(conjugate(performance_.poses[f].legs[side].end), kUp);
    }
    if (normalized(up).y < std::cos(radians(body_.stands_at_rest ? 30 : 50))) return;
    flat_[side] = rotation_between(kUp, up);
    for (BodyPose& pose : performance_.poses) {
      pose.legs[side].end = pose.legs[side].end * flat_[side];
      pose.legs[side].toes = pose.legs[side].toes * flat_[side];
    }
  }

  /// The height that the ankle would have, were the foot laid flat about its lowest joint.
  [[nodiscard]] float sole_height(std::size_t f, std::size_t side) const {
    const LimbJoints& leg = body_.joints.legs[side];
    const float ankle = place(f, leg.end).y;
    if (leg.toe == kAbsent) return ankle;
    const Vec3 foot =
        rotate(conjugate(body_.axes * flat_[side]), body_.at(leg.toe) - body_.at(leg.end));
    return std::min(ankle, place(f, leg.toe).y - foot.y / body_.leg_length);
  }

  [[nodiscard]] float ground_height() const {
    std::vector<float> soles(frames_.size());
    for (std::size_t f = 0; f < frames_.size(); ++f)
      soles[f] = std::min(sole_height(f, 0), sole_height(f, 1));
    const float seen = quantile(soles, 0.15F);
    // A model that stands on zero knows its ground, even in a clip that is all in the air.
    const float modelled =
        dot(body_.at(body_.joints.legs[0].end), rotate(body_.axes, kUp)) / body_.leg_length;
    const bool is_airborne =
        body_.stands_at_rest && modelled > 0 && modelled < 0.5F && seen > modelled + 0.15F;
    return is_airborne ? modelled : seen;
  }

  void record_footing() {
    const Vec3 start = performance_.poses[0].seat;
    const float ground = ground_height();
    const auto span = static_cast<std::size_t>(performance_.frames_in(0.04F));
    for (std::size_t f = 0; f < frames_.size(); ++f) {
      BodyPose& pose = performance_.poses[f];
      pose.seat -= {start.x, ground, start.z};
      const std::size_t before = f - std::min(f, span),
                        after = std::min(f + span, frames_.size() - 1);
      const auto is_still = [&](int node) {
        const Vec3 move = place(after, node) - place(before, node);
        return std::hypot(move.x, move.z) <= kPlantedSpeed * (after - before) * performance_.step();
      };
      for (std::size_t side = 0; side < 2; ++side) {
        const LimbJoints& leg = body_.joints.legs[side];
        const float lift = std::max(sole_height(f, side) - ground, 0.0F);
        pose.feet[side] = {lift, lift < kPlantedLift && is_still(leg.end),
                           lift < kPlantedLift && is_still(leg.toe == kAbsent ? leg.end : leg.toe)};
      }
    }
  }

  const Body& body_;
  Frames frames_;
  Quat to_standard_;
  std::array<Quat, 2> flat_;
  Performance performance_;
};

}  // namespace

Performance capture(const Body& body, std::vector<WorldPose> frames, float duration) {
  drop_calibration(body, frames);
  return Recorder(body, frames, duration).record();
}

std::vector<float> smoothed(std::vector<float> values, int radius) {
  const auto last = static_cast<int>(values.size()) - 1;
  for (int pass = 0; pass < 2; ++pass) {
    const std::vector<float> before = values;
    for (int i = 0; i <= last; ++i) {
      float sum = 0;
      for (int j = i - radius; j <= i + radius; ++j) sum += before[std::clamp(j, 0, last)];
      values[i] = sum / static_cast<float>(2 * radius + 1);
    }
  }
  return values;
}

}  // namespace rigwright::retargeting
