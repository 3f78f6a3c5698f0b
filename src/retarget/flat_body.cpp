#include "retarget/flat_body.hpp"

#include <algorithm>
#include <utility>

#include "base/fields.hpp"

namespace rigwright::retargeting {
namespace {

/// A figure that looks left shows its left side.
bool near_is_left(Facing facing) { return facing == Facing::left; }

LimbJoints limb_of_chain(const Skeleton& skeleton, const BodyChain& chain) {
  std::vector<int> nodes;
  nodes.reserve(chain.bones.size() + 1);
  for (const NodeId bone : chain.bones) nodes.push_back(skeleton.number_of(bone));
  if (chain.tip != NodeId::none) nodes.push_back(skeleton.number_of(chain.tip));
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    if (nodes[i] == nodes[i - 1] || !skeleton.is_within(nodes[i], nodes[i - 1])) nodes.resize(i);
  }
  if (nodes.size() < 2) return {};
  if (nodes.size() == 2) return {nodes[0], kAbsent, nodes[1]};
  return {nodes[0], nodes[1], nodes[2], nodes.size() > 3 ? nodes.back() : kAbsent};
}

}  // namespace

Result<> adopt_creature(Body& body, const Creature& creature) {
  if (creature.plan != BodyPlan::biped) {
    return fail("it is no humanoid: its body plan is {}. If that is wrong, set the plan to biped",
                in_quotes(name_of(creature.plan)));
  }
  const Skeleton& skeleton = body.skeleton;
  Humanoid& joints = body.joints;
  body.facing = creature.facing;
  joints.hips = skeleton.number_of(creature.body);
  int chest = kAbsent;
  for (const BodyChain& chain : creature.chains) {
    if (chain.bones.empty()) continue;
    const int first = skeleton.number_of(chain.bones.front());
    if (first == joints.hips || !skeleton.is_within(first, joints.hips)) continue;
    if (chain.part == BodyPart::head && joints.head == kAbsent) joints.head = first;
    if (chain.part == BodyPart::spine) chest = skeleton.number_of(chain.bones.back());
    if (chain.part != BodyPart::arm && chain.part != BodyPart::leg) continue;
    std::array<LimbJoints, 2>& pair = chain.part == BodyPart::arm ? joints.arms : joints.legs;
    const BodySide left_in_profile = near_is_left(body.facing) ? BodySide::near : BodySide::far;
    std::size_t side = chain.side == BodySide::left || chain.side == left_in_profile ? 0 : 1;
    if (chain.side == BodySide::none && pair[side]) side = 0;
    if (!pair[side]) pair[side] = limb_of_chain(skeleton, chain);
  }
  if (!joints.arms[0] && !joints.arms[1] && !joints.legs[0] && !joints.legs[1]) {
    return fail("it is no humanoid: no arms or legs were found in it; draw them clear of the body");
  }
  if (chest == kAbsent) chest = joints.hips;
  joints.spine = skeleton.path(joints.hips, chest);
  // Bones that carry the legs are part of the pelvis.
  std::erase_if(joints.spine, [&](int bone) {
    return std::ranges::any_of(joints.legs, [&](const LimbJoints& leg) {
      return leg && skeleton.is_within(leg.root, bone);
    });
  });
  if (joints.head != kAbsent) {
    joints.neck = skeleton.path(skeleton.common_ancestor(chest, skeleton.parent(joints.head)),
                                skeleton.parent(joints.head));
  }
  return {};
}

void find_flat_sides(Body& body, std::array<int, 2> named_order) {
  // In profile, both feet point the same way.
  int toes = 0;
  for (const LimbJoints& leg : body.joints.legs) {
    const float lean = leg.toe == kAbsent ? 0 : normalized(body.at(leg.toe) - body.at(leg.end)).x;
    toes += lean > 0.4F ? 1 : lean < -0.4F ? -1 : 0;
  }
  const auto& [first, second] = body.joints.legs;
  const bool overlap = 8 * distance(body.at(first.root), body.at(second.root)) <
                       distance(body.at(first.root), body.at(first.end));
  if (std::abs(toes) == 2 || overlap) body.facing = toes < 0 ? Facing::left : Facing::right;

  for (std::size_t kind = 0; kind < 2; ++kind) {
    std::array<LimbJoints, 2>& pair = kind == 0 ? body.joints.arms : body.joints.legs;
    if (!pair[0]) continue;
    // Unless names say otherwise, what is drawn first is further away.
    const bool first_is_near = body.skeleton.labels[pair[0].root].side == NamedSide::near;
    bool keep = body.facing == Facing::front ? body.at(pair[0].root).x > body.at(pair[1].root).x
                                             : first_is_near == near_is_left(body.facing);
    if (named_order[kind] != 0) keep = named_order[kind] > 0;
    if (!keep) std::swap(pair[0], pair[1]);
  }
}

}  // namespace rigwright::retargeting
