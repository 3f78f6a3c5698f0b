#include "edit/posing.hpp"

#include <algorithm>

#include "compile/compile.hpp"
#include "compile/slots.hpp"
#include "edit/edit.hpp"
#include "edit/reparent.hpp"
#include "edit/siblings.hpp"
#include "kernels/clip/curve.hpp"
#include "runtime/instance.hpp"

namespace rigwright {
namespace {

constexpr std::uint32_t kUsualLimb = 4;

Result<PoseChanges> unless_driven(const Document& document, PoseChanges changes) {
  for (const auto& [channel, value] : changes) {
    const Node& node = *document.find(channel.node);
    if (!node.is_driven(channel.property)) continue;
    return fail("an expression sets {}; remove it, or move what it follows",
                in_quotes(channel_name(node, channel.property)));
  }
  return changes;
}

Result<Affine> into_parent_of(const Poser& poser, NodeId id) {
  const NodeId parent = poser.document.find(id)->parent;
  const auto undone = parent == NodeId::none ? Affine{} : inverse(poser.world_at(parent));
  if (!undone) return zero_scale_above(poser.document, parent);
  return *undone;
}

/// The IK in force whose chain runs through `id`, if there is one.
const Ik* ik_through(const Poser& poser, NodeId id) {
  const Document& document = poser.document;
  const Ik* found = nullptr;
  for (const Node& node : document.nodes) {
    const Ik* ik = node.as<Ik>();
    if (ik == nullptr || poser.value({node.id, Property::weight})[0] <= 0) continue;
    if (ik->tip == id) return ik;
    if (document.is_within(ik->tip, id) && document.is_within(id, ik->root)) found = ik;
  }
  return found;
}

/// From the tip's parent upwards. A fork turns only for a tip that hangs straight from it, and a
/// bone that IK turns never does.
std::vector<NodeId> limb_above(const Poser& poser, NodeId tip, std::uint32_t most) {
  const Document& document = poser.document;
  const auto is_bone = [&](NodeId id) {
    return id != NodeId::none && document.find(id)->as<Bone>() != nullptr;
  };
  std::vector<NodeId> chain;
  for (NodeId up = document.find(tip)->parent; is_bone(up) && chain.size() < most;
       up = document.find(up)->parent) {
    const bool forks = std::ranges::count_if(children_of(document, up), is_bone) > 1;
    const Ik* holder = ik_through(poser, up);
    if ((holder && (holder->tip != up || holder->orient)) || (forks && !chain.empty())) break;
    chain.push_back(up);
    if (forks || holder) break;
  }
  return chain;
}

/// A bare copy of the tree, with one IK chain, so that the runtime's own solver answers.
Result<PoseChanges> solve_limb(const Poser& poser, const std::vector<NodeId>& chain, NodeId tip,
                               Vec3 to) {
  Document bare{.space = poser.document.space, .next_id = poser.document.next_id};
  for (const Node& node : poser.document.nodes) {
    if (!poser.document.is_within(tip, node.id)) continue;
    Node& copy = bare.nodes.emplace_back(node);
    copy.expressions.clear();
    copy.role = node.as<Bone>() ? Role(Bone{.limit = node.as<Bone>()->limit}) : Role(Group{});
  }
  const std::size_t posed = bare.nodes.size();
  const NodeId target = bare.add({.name = unused_name(bare, "target"), .offset = to});
  bare.add({.name = unused_name(bare, "reach"),
            .role = Ik{.root = chain.back(), .tip = tip, .target = target}});
  RW_ASSIGN(const auto rig, compile(bare));
  Instance instance(rig, {.physics = false});
  for (const Node& node : std::span(bare.nodes).first(posed)) {
    for (const Property property : {Property::offset, Property::rotate, Property::orientation,
                                    Property::scale, Property::shear}) {
      const Value value = poser.value({node.id, property});
      const std::uint32_t first = slot_of(*rig, rig->number_of(node.name), property);
      for (std::uint32_t i = 0; i < info_of(property).components; ++i)
        instance.set(first + i * rig->layout.stride(), value[i]);
    }
  }
  const std::span<const Affine> world = instance.show().world;
  const Poser solved{bare, *rig, instance.pose(), world};
  const bool flat = bare.space == Space::flat;
  PoseChanges changes;
  for (const NodeId bone : chain) {
    for (const Property property : {Property::rotate, Property::orientation}) {
      const Channel channel{bone, property};
      const Value value = solved.value(channel);
      if (flat == (property == Property::rotate) || value != poser.value(channel))
        changes.push_back({channel, value});
    }
  }
  return unless_driven(poser.document, std::move(changes));
}

}  // namespace

Value Poser::value(Channel channel) const {
  const std::uint32_t first = slot_of(rig, rig.number_of(document.find(channel.node)->name),
                                      channel.property, channel.index);
  Value found{};
  for (std::uint32_t i = 0; i < info_of(channel.property).components; ++i)
    found[i] = pose.values[first + i * rig.layout.stride()];
  return found;
}

const Affine& Poser::world_at(NodeId node) const {
  return world[rig.number_of(document.find(node)->name)];
}

Result<PoseChanges> Poser::moved(NodeId node, Vec3 to) const {
  RW_ASSIGN(const Affine into_parent, into_parent_of(*this, node));
  const Vec3 offset = into_parent * to;
  return unless_driven(document, {{{node, Property::offset}, as_value(offset)}});
}

Result<PoseChanges> Poser::turned(NodeId node, Vec3 axis, float angle) const {
  RW_ASSIGN(const Affine into_parent, into_parent_of(*this, node));
  const Vec3 about = normalized(into_parent.linear * axis, {});
  if (about == Vec3{}) return fail("the axis has no direction; give one such as [0, 0, 1]");
  if (determinant(into_parent.linear) < 0) angle = -angle;
  const Quat orientation = as_quat(value({node, Property::orientation}));
  const float along = dot(about, rotate(orientation, {0, 0, 1}));
  if (document.space == Space::flat && std::abs(along) > 1 - 1e-6F) {
    const float turn = value({node, Property::rotate})[0] + (along < 0 ? -angle : angle);
    return unless_driven(document, {{{node, Property::rotate}, {turn}}});
  }
  const Quat turn = normalized(from_axis_angle(about, radians(angle)) * orientation);
  return unless_driven(document, {{{node, Property::orientation}, as_value(turn)}});
}

Result<PoseChanges> Poser::scaled(NodeId node, Vec3 factors) const {
  Value size = value({node, Property::scale});
  for (std::size_t axis = 0; axis < 3; ++axis) size[axis] *= factors[axis];
  return unless_driven(document, {{{node, Property::scale}, size}});
}

Result<PoseChanges> Poser::reached(NodeId tip, Vec3 to, std::uint32_t bones) const {
  const Vec3 step = to - world_at(tip).origin;
  const auto carry = [&](NodeId handle) { return moved(handle, world_at(handle).origin + step); };
  const Ik* holder = ik_through(*this, tip);
  if (holder && holder->tip == tip) return moved(holder->target, to);
  if (holder && holder->root != tip)
    return carry(holder->pole == NodeId::none ? holder->target : holder->pole);
  // The toe of a foot that IK places carries the whole foot.
  const NodeId parent = document.find(tip)->parent;
  const Ik* above = parent == NodeId::none ? nullptr : ik_through(*this, parent);
  if (above && above->tip == parent) return carry(above->target);

  const std::vector<NodeId> chain = limb_above(*this, tip, bones == 0 ? kUsualLimb : bones);
  return chain.empty() ? moved(tip, to) : solve_limb(*this, chain, tip, to);
}

}  // namespace rigwright
