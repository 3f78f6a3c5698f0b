#include "compile/joint_limits.hpp"

namespace rigwright {
namespace {

Result<> set_limit_range(TurnLimit& limit, std::string_view name, std::optional<Vec2> range,
                         float most) {
  if (!range) return {};
  if (!(-most <= range->x && range->x <= range->y && range->y <= most)) {
    return fail("its {} must be [least, greatest], within {} degrees of 0", name, most);
  }
  limit.low = radians(range->x);
  limit.high = radians(range->y);
  return {};
}

/// `length` leads along the bone, in its own space.
Result<TurnLimit> turn_limit_of(const JointLimit& given, const Transform& rest, Vec3 length) {
  const bool hinges = given.hinge || given.angle;
  if (hinges == (given.swing || given.twist || given.axis)) {
    return fail("give it either a hinge and an angle, or a swing and a twist");
  }
  TurnLimit limit{.kind = hinges ? TurnLimit::Kind::hinge : TurnLimit::Kind::swing_twist,
                  .rest = normalized(rest.rotation)};
  const Vec3 along = to_affine(Transform{.scale = rest.scale, .shear = rest.shear}) * length;
  limit.axis = normalized(
      hinges ? given.hinge.value_or(Vec3{0, 0, 1}) : given.axis.value_or(normalized(along)), {});
  if (!is_finite(limit.axis) || limit.axis == Vec3{})
    return fail("its {} has no direction; give one such as [0, 0, 1]", hinges ? "hinge" : "axis");
  RW_TRY(set_limit_range(limit, "angle", given.angle, 360));
  RW_TRY(set_limit_range(limit, "twist", given.twist, 180));
  const float swing = given.swing.value_or(180);
  if (!(swing >= 0 && swing <= 180)) return fail("its swing must be from 0 to 180 degrees");
  limit.swing = radians(swing);
  return limit;
}

}  // namespace

Result<std::vector<TurnLimit>> compile_joint_limits(const Context& context) {
  std::vector<TurnLimit> limits(context.nodes.size());
  for (std::size_t n = 0; n < limits.size(); ++n) {
    const Node& node = *context.nodes[n];
    const Bone* bone = node.as<Bone>();
    if (bone == nullptr || !bone->limit) continue;
    RW_ASSIGN(limits[n], within(text("the limit of {}", in_quotes(node.name)),
                                turn_limit_of(*bone->limit, node.local(), context.end_of_bone(n))));
  }
  return limits;
}

}  // namespace rigwright
