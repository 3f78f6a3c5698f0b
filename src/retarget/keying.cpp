#include "retarget/keying.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "kernels/clip/curve.hpp"
#include "kernels/pose/pose.hpp"
#include "retarget/footwork.hpp"
#include "retarget/puppet.hpp"

namespace rigwright::retargeting {
namespace {

/// Keys are left out where a straight line is within this: of a radian, or of the leg's length.
constexpr float kKeyTolerance = 4e-4F;
constexpr std::size_t kLongestGap = 64;

struct Attachments {
  /// For each node that goes along with a joint, that joint. Parents come first.
  std::map<int, int> leaders;
  /// The constraints that would undo the motion.
  std::vector<NodeId> constraints;
};

Attachments attachments_of(const Body& body) {
  const Skeleton& skeleton = body.skeleton;
  const Humanoid& joints = body.joints;
  const std::array limbs{joints.arms[0], joints.arms[1], joints.legs[0], joints.legs[1]};
  std::vector<int> ends{joints.hips, joints.head};
  for (const LimbJoints& limb : limbs) ends.push_back(limb.end);
  const auto carries_body = [&](int node) {
    return std::ranges::any_of(
        ends, [&](int end) { return end != kAbsent && skeleton.is_within(end, node); });
  };
  Attachments found;
  for (int i = 0; i < skeleton.size(); ++i) {
    // Some models keep their feet, or the targets that once led them, outside the legs.
    const Label& label = skeleton.labels[i];
    for (const LimbJoints& limb : limbs) {
      if (!limb || !(label.is_helper || label.place == 2) ||
          skeleton.rig->kinds[i] != NodeKind::bone)
        continue;
      const bool is_at_end = distance(body.at(i), body.at(limb.end)) < 0.1F * body.leg_length;
      if (is_at_end && !skeleton.is_within(i, joints.hips) && !carries_body(i))
        found.leaders[i] = limb.end;
    }
  }
  for (const Node* node : skeleton.nodes) {
    const Ik* ik = node->as<Ik>();
    const int root = ik == nullptr ? kAbsent : skeleton.number_of(ik->root);
    if (root == kAbsent || !carries_body(root)) continue;
    found.constraints.push_back(node->id);
    for (const auto& [id, leader] :
         {std::pair{ik->target, skeleton.number_of(ik->tip)}, std::pair{ik->pole, root}}) {
      const int follower = skeleton.number_of(id);
      if (follower != kAbsent && !carries_body(follower)) found.leaders[follower] = leader;
    }
  }
  return found;
}

/// Leaves out each key that its neighbours' straight line passes near enough.
std::vector<Key> thinned(const std::vector<Key>& keys, float tolerance) {
  const auto spans = [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first + 1; i < last; ++i) {
      const float share = static_cast<float>(i - first) / (last - first);
      for (std::size_t c = 0; c < 4; ++c) {
        const float line = lerp(keys[first].value[c], keys[last].value[c], share);
        if (std::abs(line - keys[i].value[c]) > tolerance) return false;
      }
    }
    return true;
  };
  std::vector<Key> kept{keys.front()};
  for (std::size_t first = 0; first + 1 < keys.size();) {
    std::size_t last = first + 1;
    while (last + 1 < keys.size() && last - first < kLongestGap && spans(first, last + 1)) ++last;
    kept.push_back(keys[first = last]);
  }
  return kept;
}

/// Spreads the difference between a track's ends over its length. Whole turns are left in.
void close_loop(std::vector<Key>& keys, Property property) {
  const Value first = keys.front().value, last = keys.back().value;
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const float share = static_cast<float>(i) / (keys.size() - 1);
    Value& value = keys[i].value;
    if (property == Property::orientation) {
      value =
          as_value(slerp({}, as_quat(first) * conjugate(as_quat(last)), share) * as_quat(value));
    } else if (property == Property::rotate) {
      value[0] += share * std::remainder(first[0] - last[0], 360.0F);
    } else {
      for (std::size_t c = 0; c < 3; ++c) value[c] += share * (first[c] - last[c]);
    }
  }
}

/// A node's local rotation, as the nearest value of `rotate` or `orientation` to the one before.
Value turn_value(const Node& node, Property property, Quat rotation, const Value& before) {
  if (property == Property::rotate) {
    const Quat turn = conjugate(normalized(node.orientation)) * rotation;
    const float angle = degrees(2 * std::atan2(turn.z, turn.w));
    return {before[0] + std::remainder(angle - before[0], 360.0F)};
  }
  const Quat q = normalized(rotation * about_z(-radians(node.rotate)));
  return as_value(dot(q, as_quat(before)) < 0 ? -q : q);
}

void add_tracks(Clip& clip, const Body& body, int number, std::span<const Transform> locals,
                bool loop) {
  const Node& node = *body.skeleton.nodes[number];
  const Property turning = body.is_flat() ? Property::rotate : Property::orientation;
  const float unit = length(world_of(body.stand, body.skeleton.parent(number)).linear.x);
  for (const Property property : {Property::offset, turning}) {
    const float tolerance =
        kKeyTolerance * (property == Property::offset   ? body.leg_length / std::max(unit, 1e-20F)
                         : property == Property::rotate ? degrees(1)
                                                        : 0.5F);
    const Value rest = node.get(property);
    std::vector<Key> keys;
    bool moves = false;
    for (const Transform& local : locals) {
      const float time = clip.length * keys.size() / std::max<std::size_t>(locals.size() - 1, 1);
      const Value value =
          property == Property::offset
              ? as_value(local.offset)
              : turn_value(node, property, local.rotation, keys.empty() ? rest : keys.back().value);
      keys.push_back({std::min(time, clip.length), value});
      for (std::size_t c = 0; c < 4; ++c) moves = moves || std::abs(value[c] - rest[c]) > tolerance;
    }
    if (!moves || node.is_driven(property)) continue;
    if (loop) close_loop(keys, property);
    clip.tracks.push_back({{node.id, property}, thinned(keys, tolerance)});
  }
}

}  // namespace

Clip key_performance(const Body& body, const Performance& performance,
                     const RetargetOptions& options) {
  const std::vector<Stance> stances = plan_footwork(body, performance);
  const Attachments attachments = attachments_of(body);
  Clip clip{.loop = options.loop, .length = performance.duration};
  Vec3 velocity;
  if ((options.in_place || options.loop) && performance.duration > 0) {
    const Vec3 travel = performance.poses.back().seat - performance.poses.front().seat;
    velocity = Vec3{travel.x, 0, travel.z} * (body.leg_length / performance.duration);
    const float ahead = !body.is_flat()               ? velocity.z
                        : body.facing == Facing::left ? -velocity.x
                                                      : velocity.x;
    clip.ground_speed = std::max(ahead, 0.0F);
  }

  Puppet puppet(body);
  std::vector<std::vector<Transform>> locals(body.skeleton.size());
  for (std::size_t f = 0; f < stances.size(); ++f) {
    const BodyPose& pose = performance.poses[f];
    const Vec3 gone = rotate(body.axes, velocity * (f * performance.step()));
    puppet.strike(pose, stances[f].seat - gone);
    for (std::size_t side = 0; side < 2; ++side) {
      if (!body.joints.legs[side]) continue;
      puppet.reach(body.joints.legs[side], stances[f].ankles[side] - gone,
                   rotate(body.axes * pose.legs[side].upper, {0, 0, performance.knee_sense[side]}));
    }
    for (const auto& [node, leader] : attachments.leaders) puppet.follow(node, leader);
    for (int i = 0; i < body.skeleton.size(); ++i) locals[i].push_back(puppet.local(i));
  }
  for (int i = 0; i < body.skeleton.size(); ++i) add_tracks(clip, body, i, locals[i], options.loop);
  for (const NodeId ik : attachments.constraints) {
    clip.tracks.push_back({{ik, Property::weight}, std::vector<Key>(1)});
  }
  return clip;
}

}  // namespace rigwright::retargeting
