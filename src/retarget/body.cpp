#include "retarget/body.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/pose/pose.hpp"
#include "retarget/flat_body.hpp"
#include "retarget/match.hpp"

namespace rigwright::retargeting {
namespace {

constexpr std::size_t kPosesSearched = 48;
constexpr float kStanding = 0.6F;

Vec3 between(const std::array<LimbJoints, 2>& pair, int LimbJoints::* joint,
             const WorldPose& pose) {
  const int left = pair[pair[0] ? 0 : 1].*joint, right = pair[pair[1] ? 1 : 0].*joint;
  return lerp(pose[left].origin, pose[right].origin, 0.5F);
}

Vec3 across(const std::array<LimbJoints, 2>& pair, const WorldPose& pose) {
  return pose[pair[0].root].origin - pose[pair[1].root].origin;
}

Vec3 top_of(const Humanoid& joints, const WorldPose& pose) {
  if (joints.arms[0]) return between(joints.arms, &LimbJoints::root, pose);
  if (joints.head != kAbsent) return pose[joints.head].origin;
  return 2 * seat_of(joints, pose) - between(joints.legs, &LimbJoints::end, pose);
}

/// 1 where both legs run straight down from an upright trunk, and less for anything else.
float uprightness(const Humanoid& joints, const WorldPose& pose) {
  const Vec3 up = normalized(top_of(joints, pose) - seat_of(joints, pose));
  float least = 1;
  for (const LimbJoints& leg : joints.legs) {
    const Vec3 knee = pose[leg.middle == kAbsent ? leg.end : leg.middle].origin;
    least = std::min({least, dot(normalized(pose[leg.root].origin - knee), up),
                      dot(normalized(knee - pose[leg.end].origin, up), up)});
  }
  return least;
}

/// Whether all four limbs stand side by side, square to the trunk and to the line of the hips.
bool is_on_all_fours(const Humanoid& joints, const WorldPose& pose) {
  if (!joints.arms[0]) return false;
  const auto line = [&](const std::array<LimbJoints, 2>& pair) {
    return normalized(between(pair, &LimbJoints::end, pose) -
                      between(pair, &LimbJoints::root, pose));
  };
  const Vec3 trunk = normalized(top_of(joints, pose) - seat_of(joints, pose));
  return dot(line(joints.arms), line(joints.legs)) > 0.6F &&
         std::abs(dot(line(joints.legs), trunk)) < 0.5F &&
         std::abs(dot(line(joints.legs), normalized(across(joints.legs, pose)))) < 0.3F;
}

Vec3 snapped(Vec3 v, float within) {
  return dot(normalized(v), nearest_axis(v)) > std::cos(within) ? nearest_axis(v) : normalized(v);
}

/// 1 if names put the first of a pair on the left, -1 if on the right; much more if the user did.
int named_order(const Skeleton& skeleton, const std::array<LimbJoints, 2>& pair) {
  int order = 0;
  for (std::size_t i = 0; i < 2; ++i) {
    for (const int node : {pair[i].root, pair[i].middle, pair[i].end}) {
      if (node == kAbsent) continue;
      const Label& label = skeleton.labels[node];
      const int side = label.side == NamedSide::left ? 1 : label.side == NamedSide::right ? -1 : 0;
      order += side * (i == 0 ? 1 : -1) * (label.is_given ? 100 : 1);
    }
  }
  return order;
}

/// Toes point ahead, which tells left from right even in a file that has them mirrored.
void find_sides_and_axes(Body& body) {
  auto& [hips, spine, neck, head, arms, legs] = body.joints;
  const Vec3 up = snapped(stature_line(body.joints, body.stand), radians(20));
  Vec3 toes;
  for (const LimbJoints& leg : legs) {
    if (leg.toe != kAbsent) toes += normalized(body.at(leg.toe) - body.at(leg.end)) / 2;
  }
  const Vec3 wide = across(legs, body.stand) + (body.at(legs[0].end) - body.at(legs[1].end)) / 10;
  const Vec3 ahead = normalized(cross(wide, up));
  const int arm_order = named_order(body.skeleton, arms);
  const bool arms_agree = !arms[0] || dot(across(arms, body.stand), wide) > 0;
  const int order = named_order(body.skeleton, legs) + (arms_agree ? arm_order : -arm_order);
  bool keep = order != 0 ? order > 0 : dot(ahead, Vec3{0.1F, -1, 1}) > 0;
  if (std::abs(dot(toes, ahead)) > 0.25F && std::abs(order) < 50) keep = dot(toes, ahead) > 0;
  if (!keep) std::swap(legs[0], legs[1]);
  if (keep != arms_agree) std::swap(arms[0], arms[1]);
  const Vec3 left =
      snapped(cross(up, keep ? ahead : -ahead), radians(body.stands_at_rest ? 12 : 0));
  body.axes = frame_along(left - up * dot(left, up), up);
}

/// A rest that is no pose has its axes along the bones. So the trunk of a frame that nearly stands
/// is set straight by squaring its axes with the body's, and a hand at rest is in line with its
/// arm.
void straighten(Body& body) {
  const Skeleton& skeleton = body.skeleton;
  const Humanoid& joints = body.joints;
  const WorldPose seen = body.stand;
  const int top = joints.head != kAbsent ? joints.head
                  : joints.spine.empty() ? joints.hips
                                         : joints.spine.back();
  for (int i = 0; i < skeleton.size(); ++i) {
    const int parent = skeleton.parent(i);
    Affine local = inverse(world_of(seen, parent)).value_or(Affine{}) * seen[i];
    const auto is_in_hand = [&](const LimbJoints& arm) {
      return arm && skeleton.is_within(i, arm.end);
    };
    if (std::ranges::any_of(joints.arms, is_in_hand)) local = to_affine(skeleton.nodes[i]->local());
    body.stand[i] = world_of(body.stand, parent) * local;
    const auto starts_leg = [&](const LimbJoints& leg) { return leg.root == i; };
    if (std::ranges::any_of(joints.legs, starts_leg)) body.stand[i].linear = seen[i].linear;
    if (!skeleton.is_within(top, i) || !skeleton.is_within(i, joints.hips)) continue;
    const Quat now = rotation_of(seen[i]);
    const Mat3 within = to_matrix(conjugate(body.axes) * now);
    const Vec3 x = nearest_axis(within.x);
    const Quat squared = body.axes * frame_along(x, nearest_axis(within.y - x * dot(within.y, x)));
    body.stand[i].linear = to_matrix(squared * conjugate(now)) * seen[i].linear;
  }
}

Result<> apply_map(Skeleton& skeleton, std::span<const JointMatch> map,
                   std::string JointMatch::* named) {
  for (const JointMatch& match : map) {
    const std::string& name = match.*named;
    if (name.empty()) continue;
    const std::uint32_t node = skeleton.rig->number_of(name);
    if (node == skeleton.nodes.size()) {
      return fail("it has no node {}{}", in_quotes(name), suggestion(name, skeleton.rig->names));
    }
    const int index = std::to_underlying(match.joint);
    Label& label = skeleton.labels[node] = {.is_head = match.joint == HumanJoint::head,
                                            .is_hips = match.joint == HumanJoint::hips,
                                            .is_given = true};
    if (label.is_head || label.is_hips) continue;
    label.limb = index < 6 ? LimbKind::arm : LimbKind::leg;
    label.side = index / 3 % 2 == 0 ? NamedSide::left : NamedSide::right;
    label.place = index % 3;
  }
  return {};
}

Result<> check_map(const Body& body, std::span<const JointMatch> map,
                   std::string JointMatch::* named) {
  const Humanoid& joints = body.joints;
  for (const JointMatch& match : map) {
    const std::size_t index = std::to_underlying(match.joint);
    const LimbJoints& limb = (index < 6 ? joints.arms : joints.legs)[index / 3 % 2];
    int node = std::array{limb.root, limb.middle, limb.end}[index % 3];
    if (match.joint == HumanJoint::hips) node = joints.hips;
    if (match.joint == HumanJoint::head) node = joints.head;
    const std::string& name = match.*named;
    if (name.empty() || (node != kAbsent && body.skeleton.rig->names[node] == name)) continue;
    return fail(
        "{} cannot be its {}: a limb's bones must each lie below the last, opposite the other "
        "limb's, and all below the hips",
        in_quotes(name), names_of(match.joint)[index]);
  }
  return {};
}

Result<> find_joints(Body& body, const Clip* clip) {
  const bool searches = clip != nullptr && !body.is_flat();
  std::optional<Humanoid> found = match_humanoid(body.skeleton, body.stand);
  if (found && !body.is_flat() && is_on_all_fours(*found, body.stand)) {
    return fail("it has no humanoid: its skeleton stands on four legs");
  }
  if (searches && (!found || uprightness(*found, body.stand) < kStanding)) {
    const std::vector<WorldPose> poses =
        sample_poses(body.skeleton, 0, clip->duration(), kPosesSearched);
    if (!found) found = match_humanoid(body.skeleton, poses[0]);
    if (found) {
      body.stand =
          std::ranges::max(poses, {}, [&](const WorldPose& p) { return uprightness(*found, p); });
      body.stands_at_rest = false;
      // With the trunk upright, the neck can be told from what else the chest carries.
      found = match_humanoid(body.skeleton, body.stand).value_or(*found);
    }
  }
  if (!found) {
    return fail(
        "it has no humanoid: no pair of legs and pair of arms hang from one trunk. If they do, "
        "point them out in a map");
  }
  body.joints = *std::move(found);
  return {};
}

float mean_leg_length(const Body& body) {
  float total = 0, count = 0;
  for (const LimbJoints& leg : body.joints.legs) {
    if (!leg) continue;
    total += length_of(body, leg);
    ++count;
  }
  return count > 0 ? total / count : distance(body.at(body.joints.hips), body.at(0));
}

}  // namespace

Quat rotation_of(const Affine& world) { return decompose(world).rotation; }

Vec3 seat_of(const Humanoid& joints, const WorldPose& pose) {
  if (!joints.legs[0] && !joints.legs[1]) return pose[joints.hips].origin;
  return between(joints.legs, &LimbJoints::root, pose);
}

Vec3 stature_line(const Humanoid& joints, const WorldPose& pose) {
  return normalized(top_of(joints, pose) - between(joints.legs, &LimbJoints::end, pose), {0, 1, 0});
}

Vec3 nearest_axis(Vec3 v) {
  std::size_t largest = 0;
  for (const std::size_t axis : {1U, 2U}) {
    if (std::abs(v[axis]) > std::abs(v[largest])) largest = axis;
  }
  Vec3 axis;
  axis[largest] = v[largest] < 0 ? -1 : 1;
  return axis;
}

Quat frame_along(Vec3 x, Vec3 y) {
  x = normalized(x);
  const Vec3 z = normalized(cross(x, y), any_perpendicular(x));
  return to_quat({x, cross(z, x), z});
}

std::array<Quat, 2> limb_frames(const Body& body, LimbKind kind, std::size_t side) {
  const LimbJoints& limb = (kind == LimbKind::arm ? body.joints.arms : body.joints.legs)[side];
  const Vec3 joint = body.at(limb.middle == kAbsent ? limb.end : limb.middle);
  const Vec3 upper = normalized(joint - body.at(limb.root));
  const Vec3 lower = normalized(body.at(limb.end) - joint, upper);
  if (body.is_flat()) return {about_z(heading(xy(upper))), about_z(heading(xy(lower)))};

  // An arm held out sideways folds forwards, and a leg that hangs folds backwards.
  const Vec3 out = kind == LimbKind::leg ? Vec3{0, -1, 0} : Vec3{side == 0 ? 1.0F : -1.0F, 0, 0};
  const Vec3 usual = rotate(rotation_between(rotate(body.axes, out), upper) * body.axes,
                            {0, 0, kind == LimbKind::leg ? -1.0F : 1.0F});
  const Vec3 bend = lower - upper * dot(lower, upper);
  const Quat frame =
      frame_along(upper, length(bend) > 0.35F && dot(bend, usual) > 0 ? bend : usual);
  return {frame, rotation_between(upper, lower) * frame};
}

Result<Body> find_body(const Document& document, const Clip* clip, std::span<const JointMatch> map,
                       std::string JointMatch::* named, const Limits& limits) {
  Body body;
  RW_ASSIGN(body.skeleton, skeleton_of(document, clip, limits));
  RW_TRY(apply_map(body.skeleton, map, named));
  body.stand = body.skeleton.rest;
  const bool is_mapped = std::ranges::any_of(body.skeleton.labels, &Label::is_given);
  if (body.is_flat() && document.creature->exists() && !is_mapped) {
    RW_TRY(adopt_creature(body, *document.creature));
  } else {
    RW_TRY(find_joints(body, clip));
    if (body.is_flat()) {
      find_flat_sides(body, {named_order(body.skeleton, body.joints.arms),
                             named_order(body.skeleton, body.joints.legs)});
    } else {
      find_sides_and_axes(body);
    }
    if (!body.stands_at_rest) straighten(body);
    RW_TRY(check_map(body, map, named));
  }
  body.leg_length = mean_leg_length(body);
  if (!(body.leg_length > 0) || !std::isfinite(body.leg_length)) {
    return fail("it has no humanoid: its legs have no length");
  }
  return body;
}

float length_of(const Body& body, const LimbJoints& leg) {
  const Vec3 knee = body.at(leg.middle == kAbsent ? leg.end : leg.middle);
  return distance(body.at(leg.root), knee) + distance(knee, body.at(leg.end));
}

}  // namespace rigwright::retargeting
