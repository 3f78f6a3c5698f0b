#include <algorithm>
#include <cmath>

#include "compile/bounds.hpp"
#include "compile/colliders.hpp"
#include "compile/passes.hpp"

namespace rigwright {
namespace {

const Spring* spring_of(const Node& node) {
  const Bone* bone = node.as<Bone>();
  return bone != nullptr && bone->spring ? &*bone->spring : nullptr;
}

/// For each spring bone, how many times lighter it is than one on its own: its place in its chain,
/// from 1, times the length of the longest chain through it. A bone is shaken by its parent's swing
/// and gives nothing back, so with equal masses each would amplify the one before.
std::vector<float> lightnesses(const Context& context, const Rig& rig) {
  std::vector<float> places(context.nodes.size());
  for (std::size_t n = 0; n < places.size(); ++n) {
    if (rig.parents[n] != kNoParent) places[n] = places[rig.parents[n]];
    if (spring_of(*context.nodes[n]) != nullptr) places[n] += 1;
  }
  std::vector<float> lengths = places;
  for (std::size_t n = places.size(); n-- > 0;) {
    const std::int32_t parent = rig.parents[n];
    if (parent != kNoParent) lengths[parent] = std::max(lengths[parent], lengths[n]);
    places[n] *= lengths[n];
  }
  return places;
}

/// The same forces on less mass, so it comes to rest in the same place.
void lighten(soft::SwingSettings& settings, float lightness) {
  settings.frequency *= std::sqrt(lightness);
  settings.damping *= lightness;
  settings.gravity = settings.gravity * lightness;
}

Result<SpringBone> spring_bone(const Context& context, const Rig& rig, std::uint32_t node) {
  const Spring& spring = *spring_of(*context.nodes[node]);
  RW_TRY(check_bounds(spring));
  SpringBone bone{.node = node,
                  .parent = rig.parents[node],
                  .tip = spring.tip.value_or(context.end_of_bone(node)),
                  .settings = {spring.frequency, spring.damping, spring.gravity,
                               radians(spring.angle), spring.radius}};
  if (rig.space == Space::flat) bone.tip.z = bone.settings.gravity.z = 0;
  if (!is_finite(bone.tip) || bone.tip == Vec3{}) {
    return fail("the bone has no length; give it a child at its end, or give the spring a tip");
  }
  RW_ASSIGN(bone.colliders, find_colliders(context, spring.colliders));
  return bone;
}

Access access_of(const SpringBone& bone) {
  Access access{.writes = {{bone.node, Property::rotate}, {bone.node, Property::orientation}},
                .worlds = {bone.parent}};
  for (const Property property : kTransformProperties)
    access.reads.push_back({bone.node, property});
  for (const RigCollider& collider : bone.colliders) access.worlds.push_back(collider.node);
  return access;
}

}  // namespace

Result<> plan_springs(const Context& context, const Rig& rig,
                      std::vector<PlannedConstraint>& plan) {
  std::vector<bool> swung(context.nodes.size());
  for (std::size_t n = 0; n < swung.size(); ++n) {
    const Node& node = *context.nodes[n];
    swung[n] = spring_of(node) != nullptr || (rig.parents[n] != kNoParent && swung[rig.parents[n]]);
    if (const auto* collider = node.as<Collider>()) {
      RW_TRY(within(text("collider {}", in_quotes(node.name)), check_bounds(*collider)));
    }
  }

  const std::vector<float> lightness = lightnesses(context, rig);
  for (std::uint32_t n = 0; n < swung.size(); ++n) {
    const Spring* spring = spring_of(*context.nodes[n]);
    if (spring == nullptr) continue;
    std::string label = text("the spring of {}", in_quotes(context.nodes[n]->name));
    RW_ASSIGN(SpringBone bone, within(label, spring_bone(context, rig, n)));
    lighten(bone.settings, lightness[n]);
    if (!spring->colliders) {
      std::erase_if(bone.colliders, [&](const RigCollider& each) { return swung[each.node]; });
    }
    Access access = access_of(bone);
    plan.push_back({SpringConstraint(std::move(bone)), std::move(label), std::move(access)});
  }
  return {};
}

}  // namespace rigwright
