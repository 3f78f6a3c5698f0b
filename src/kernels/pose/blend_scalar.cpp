#include <algorithm>

#include "kernels/pose/blend.hpp"
#include "kernels/pose/plane_rule.hpp"

namespace rigwright::scalar {
namespace {

Quat orientation_in(std::span<const float> values, PoseLayout layout, std::uint32_t node) {
  const auto at = [&](Plane plane) { return values[layout.slot(plane, node)]; };
  return {at(Plane::orientation_x), at(Plane::orientation_y), at(Plane::orientation_z),
          at(Plane::orientation_w)};
}

float blend_number(PlaneRule rule, float a, float b, float weight) {
  if (rule == PlaneRule::discrete) return weight < 0.5F ? a : b;
  if (rule == PlaneRule::either) return std::max(weight < 1 ? a : 0, weight > 0 ? b : 0);
  if (rule == PlaneRule::linear) return lerp(a, b, weight);
  // Measuring from the nearer end keeps that end's whole turns.
  const float turn = std::remainder(b - a, 360.0F);
  return weight < 0.5F ? a + turn * weight : b + turn * (weight - 1);
}

}  // namespace

void blend(const PoseView& pose, std::span<const float> target, float weight,
           std::span<const float> mask) {
  const PoseLayout layout = pose.layout;
  const auto share = [&](std::uint32_t i) { return mask.empty() ? weight : weight * mask[i]; };
  for (std::uint32_t node = 0; node < layout.nodes; ++node) {
    pose.set_orientation(
        node, nlerp(pose.orientation(node), orientation_in(target, layout, node), share(node)));
    for (std::uint32_t plane = 0; plane < kPlaneCount; ++plane) {
      const PlaneRule rule = rule_of(static_cast<Plane>(plane));
      if (rule == PlaneRule::quaternion) continue;
      const std::uint32_t slot = layout.slot(static_cast<Plane>(plane), node);
      pose.values[slot] = blend_number(rule, pose.values[slot], target[slot], share(node));
    }
  }
  for (std::uint32_t morph = 0; morph < layout.morphs; ++morph) {
    const std::uint32_t slot = layout.morph_slot(morph);
    pose.values[slot] = lerp(pose.values[slot], target[slot], share(layout.stride() + morph));
  }
}

void add_change(const PoseView& pose, std::span<const float> reference,
                std::span<const float> target) {
  const PoseLayout layout = pose.layout;
  for (std::uint32_t node = 0; node < layout.nodes; ++node) {
    const Quat change =
        conjugate(orientation_in(reference, layout, node)) * orientation_in(target, layout, node);
    pose.set_orientation(node, pose.orientation(node) * change);
    for (std::uint32_t plane = 0; plane < kPlaneCount; ++plane) {
      const PlaneRule rule = rule_of(static_cast<Plane>(plane));
      const std::uint32_t slot = layout.slot(static_cast<Plane>(plane), node);
      if (rule == PlaneRule::linear || rule == PlaneRule::angle) {
        pose.values[slot] += target[slot] - reference[slot];
      } else if (rule != PlaneRule::quaternion && target[slot] != reference[slot]) {
        pose.values[slot] = target[slot];
      }
    }
  }
  for (std::uint32_t morph = 0; morph < layout.morphs; ++morph) {
    const std::uint32_t slot = layout.morph_slot(morph);
    pose.values[slot] += target[slot] - reference[slot];
  }
}

}  // namespace rigwright::scalar
