#include "layers/holders.hpp"

#include <algorithm>
#include <ranges>

#include "layers/piece.hpp"

namespace rigwright::layers {
namespace {

/// Notes the nodes that stand for a sheet's holders, if its mesh hangs from such nodes.
void recognise_holders(const Document& document, const Stack& stack, const Sheet& sheet,
                       NodeId mesh, std::vector<NodeId>& nodes) {
  const Node* above = document.find(mesh);
  for (const std::uint32_t group : sheet.holders | std::views::reverse) {
    above = document.find(above->parent);
    const NodeKind kind = stack.is_switch[group] ? NodeKind::switch_ : NodeKind::group;
    if (above == nullptr || above->id == root_of(document) || above->kind() != kind) return;
    if (nodes[group] == NodeId::none) nodes[group] = above->id;
  }
}

NodeId add_holder(Document& document, const Stack& stack, std::uint32_t group, NodeId parent) {
  const LayerGroup& stored = stack.art->groups[group];
  std::string name = label_of(stored.name);
  if (name.empty() || document.find(name)) name += name.empty() ? "switch" : "_switch";
  const bool is_option = stored.parent && stack.is_switch[*stored.parent];
  return document.add({.name = unused_name(document, name),
                       .parent = parent,
                       .role = stack.is_switch[group] ? Role(Switch{}) : Role(Group{}),
                       .visible = stored.visible || is_option});
}

void hang_last(Document& document, NodeId mesh, NodeId parent) {
  const Affine world = document.rest_world(mesh);
  const auto at = std::ranges::find(document.nodes, mesh, &Node::id);
  std::rotate(at, at + 1, document.nodes.end());
  Node& node = document.nodes.back();
  node.parent = parent;
  node.set_local(inverse(document.rest_world(parent)).value_or(Affine{}) * world);
}

}  // namespace

void hang_alternatives(Document& document, const Stack& stack, std::span<const NodeId> meshes) {
  const NodeId root = root_of(document);
  std::vector<NodeId> nodes(stack.is_switch.size());
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    if (document.find(meshes[i]))
      recognise_holders(document, stack, stack.sheets[i], meshes[i], nodes);
  }
  std::vector<std::uint32_t> made;
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    const Node* mesh = document.find(meshes[i]);
    if (mesh == nullptr || mesh->parent != root) continue;
    NodeId parent = root;
    for (const std::uint32_t group : stack.sheets[i].holders) {
      if (nodes[group] == NodeId::none) {
        nodes[group] = add_holder(document, stack, group, parent);
        made.push_back(group);
      }
      parent = nodes[group];
    }
    if (parent == root) continue;
    hang_last(document, meshes[i], parent);
    document.find(meshes[i])->visible = stack.sheets[i].visible;
  }
  for (const std::uint32_t group : made) {
    if (!stack.is_switch[group]) continue;
    const std::optional<std::size_t> chosen = stack.chosen[group];
    const auto choice = chosen ? choice_of(document, meshes[*chosen], nodes[group]) : std::nullopt;
    document.find(nodes[group])->choice = choice ? choice->number : -1;
  }
}

std::optional<Choice> choice_of(const Document& document, NodeId node, NodeId in) {
  const Node* child = document.find(node);
  while (child && child->parent != in) child = document.find(child->parent);
  if (child == nullptr) return std::nullopt;
  const auto before = std::count_if(document.nodes.data(), child,
                                    [&](const Node& other) { return other.parent == in; });
  return Choice{in, static_cast<float>(before)};
}

std::optional<Choice> choice_of(const Document& document, NodeId node) {
  for (const Node* above = document.find(node); above; above = document.find(above->parent)) {
    if (above->id != node && above->as<Switch>()) return choice_of(document, node, above->id);
  }
  return std::nullopt;
}

}  // namespace rigwright::layers
