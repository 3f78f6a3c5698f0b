#include <algorithm>
#include <ranges>

#include "base/limits.hpp"
#include "compile/passes.hpp"
#include "compile/slots.hpp"
#include "kernels/pose/residue.hpp"

namespace rigwright {
namespace {

constexpr std::uint32_t kUnnumbered = ~0U;

Result<> check_identity(const Context& context, std::uint32_t position) {
  const Node& node = context.document.nodes[position];
  const std::uint32_t id = std::to_underlying(node.id);
  if (node.name.empty()) return fail("node {} has no name; give it one", id);
  RW_TRY(check_name_length(node.name));
  if (context.index.find(node.name) != position)
    return fail("two nodes are named {}; rename one", in_quotes(node.name));
  if (node.id == NodeId::none || id >= context.document.next_id ||
      context.index.find(node.id) != position) {
    return fail("node {}: its id, {}, must be its own, above 0 and below next_id",
                in_quotes(node.name), id);
  }
  return {};
}

/// Depth first, on a stack of its own, since a chain may be deeper than the call stack.
Result<> number_nodes(Context& context, Rig& rig) {
  const std::vector<Node>& nodes = context.document.nodes;
  // Each list of children is last to first, and the one past the nodes holds the top of the tree.
  std::vector<std::vector<std::uint32_t>> children(nodes.size() + 1);
  for (auto position = static_cast<std::uint32_t>(nodes.size()); position-- > 0;) {
    RW_TRY(check_identity(context, position));
    const Node& node = nodes[position];
    const auto parent = context.index.find(node.parent);
    if (!parent && node.parent != NodeId::none) {
      return fail("node {}: its parent, {}, does not exist; restore it, or give the node another",
                  in_quotes(node.name), std::to_underlying(node.parent));
    }
    children[parent.value_or(nodes.size())].push_back(position);
  }

  context.numbers.assign(nodes.size(), kUnnumbered);
  for (std::vector<std::uint32_t>& waiting = children.back(); !waiting.empty();) {
    const std::uint32_t position = waiting.back();
    waiting.pop_back();
    waiting.insert(waiting.end(), children[position].begin(), children[position].end());
    const Node& node = nodes[position];
    context.numbers[position] = context.nodes.size();
    context.nodes.push_back(&node);
    rig.parents.push_back(node.parent == NodeId::none
                              ? kNoParent
                              : static_cast<std::int32_t>(*context.number_of(node.parent)));
  }

  context.ends.resize(context.nodes.size());
  for (auto number = static_cast<std::uint32_t>(context.ends.size()); number-- > 0;) {
    const std::uint32_t end = context.ends[number] = std::max(context.ends[number], number + 1);
    const std::int32_t parent = rig.parents[number];
    if (parent != kNoParent) context.ends[parent] = std::max(context.ends[parent], end);
  }

  const auto lost = std::ranges::find(context.numbers, kUnnumbered);
  if (lost == context.numbers.end()) return {};
  return fail("node {}: its parents lead round in a circle; give one of them another parent",
              in_quotes(nodes[lost - context.numbers.begin()].name));
}

Result<> write_rest(const Node& node, std::uint32_t number, Rig& rig) {
  const PoseView rest{rig.rest, rig.layout};
  for (const PropertyInfo& info : all_properties()) {
    for (std::uint32_t index = 0; node.has(info.property, index); ++index) {
      const Value value = node.get(info.property, index);
      const std::uint32_t slot = slot_of(rig, number, info.property, index);
      for (std::uint32_t i = 0; i < info.components; ++i) {
        if (!std::isfinite(value[i]))
          return fail("{} is not a finite number",
                      in_quotes(channel_name(node, info.property, index)));
        rig.rest[slot + i * rig.layout.stride()] = value[i];
      }
    }
  }
  rest.set_orientation(number, without_residue(normalized(node.orientation)));
  if (node.is_driven(Property::offset)) rest.at(Plane::held, number) = 1;
  return {};
}

}  // namespace

Result<> compile_tree(Context& context, Rig& rig) {
  RW_TRY(number_nodes(context, rig));
  rig.layout.nodes = context.nodes.size();
  for (const Node* node : context.nodes) {
    if (node->as<Collider>()) context.colliders.push_back(rig.names.size());
    rig.names.push_back(node->name);
    rig.kinds.push_back(node->kind());
    rig.first_morph.push_back(rig.layout.morphs);
    if (const Mesh* mesh = node->as<Mesh>()) rig.layout.morphs += mesh->morphs.size();
  }

  rig.rest.resize(rig.layout.size());
  // The padding holds rotations too, so that SIMD kernels never normalise a zero.
  std::fill_n(rig.rest.begin() + rig.layout.slot(Plane::orientation_w, 0), rig.layout.stride(),
              1.0F);
  for (std::uint32_t number = 0; number < rig.layout.nodes; ++number)
    RW_TRY(write_rest(*context.nodes[number], number, rig));
  return {};
}

}  // namespace rigwright
