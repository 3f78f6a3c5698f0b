#include "kernels/ik/two_bone.hpp"

#include <algorithm>

#include "kernels/ik/bend.hpp"
#include "math/matrix.hpp"

namespace rigwright {
namespace {

/// The rotation about `axis` by the angle of the unit vector `turn`, with no trigonometry.
Quat turn_about(Vec3 axis, Vec2 turn) {
  const Vec2 half = normalized(turn.x > 0 ? Vec2{1 + turn.x, turn.y} : Vec2{turn.y, 1 - turn.x});
  const Vec3 v = axis * half.y;
  return {v.x, v.y, v.z, half.x};
}

/// The cosine and sine of the angle by which the lower bone leaves the line of the upper one. The
/// sine is in Heron's form, which stays accurate on a nearly straight limb.
Vec2 elbow_turn(float upper, float lower, float span) {
  const float longest = upper + lower;
  const float shortest = std::abs(upper - lower);
  const float d = std::clamp(span, shortest, longest);
  const float open = (longest - d) * (longest + d);
  const float shut = (d - shortest) * (d + shortest);
  return Vec2{shut - open, 2 * std::sqrt(open) * std::sqrt(shut)} / (open + shut);
}

}  // namespace

LimbRotations solve_two_bone(const Limb& limb, Vec3 target, Vec3 pole) {
  const float a = length(limb.upper), b = length(limb.lower), span = length(target);
  const Vec3 tip = limb.upper + limb.lower;
  if (!std::isfinite(a + b + span)) return {};
  if (std::min(a, b) <= 1e-6F * (a + b) + 1e-15F) return {solve_aim(tip, target)};
  const Vec3 upper = limb.upper * (1 / a), lower = limb.lower * (1 / b);
  const Vec3 line = span > 1e-6F * (a + b) ? target * (1 / span) : normalized(tip, upper);

  Vec3 hinge = cross(upper, lower);
  const float bent = length(hinge);
  const bool straight = bent < 1e-4F;
  Vec3 side = side_of(line, pole);
  if (side == Vec3{}) {
    const Vec3 own = straight ? cross(upper, any_perpendicular(upper)) : hinge;
    side =
        normalized(cross(line, rotate(rotation_between(tip, line), own)), any_perpendicular(line));
  }
  const Vec3 new_hinge = cross(side, line);
  const Vec2 turn = elbow_turn(a, b, span);
  const Vec2 lean = normalized(Vec2{a + b * turn.x, b * turn.y}, {0, 1});
  const Vec3 new_upper = line * lean.x + side * lean.y;

  hinge = straight ? rotate(rotation_between(new_upper, upper), new_hinge) : hinge * (1 / bent);
  if (limb.reversible && dot(hinge, new_hinge) < 0) hinge = -hinge;
  const Vec3 across = cross(hinge, upper);
  const Vec2 now{dot(lower, upper), dot(lower, across)};
  const Mat3 from{upper, across, hinge};
  const Mat3 to{new_upper, cross(new_hinge, new_upper), new_hinge};
  return {to_quat(to * transpose(from)), turn_about(hinge, {dot(now, turn), cross(now, turn)})};
}

Quat solve_aim(Vec3 forward, Vec3 target, Vec3 up, Vec3 pole) {
  if (!std::isfinite(length(forward) + length(target))) return {};
  const Quat swing = rotation_between(forward, target);
  const Vec3 line = normalized(target, {});
  const Vec3 from = side_of(line, rotate(swing, up)), to = side_of(line, pole);
  if (line == Vec3{} || from == Vec3{} || to == Vec3{}) return swing;
  return turn_about(line, {dot(from, to), dot(line, cross(from, to))}) * swing;
}

Extension extend(float distance, float reach, float cushion, float stretch) {
  const float easing = cushion * reach;
  const float past = distance - (reach - easing);
  if (past <= 0 || reach <= 0) return {distance};
  const float eased = easing > 0 ? reach - easing * std::exp(-past / easing) : reach;
  const float factor = eased > 0 ? std::clamp(distance / eased, 1.0F, 1 + stretch) : 1;
  return {eased * factor, factor};
}

}  // namespace rigwright
