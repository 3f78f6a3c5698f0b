#include "document/document.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "document/artwork.hpp"
#include "document/creature.hpp"

namespace rigwright {
namespace {

template <class List, class Wanted, class Member>
auto* first_with(List& list, const Wanted& wanted, Member member) {
  const auto found = std::ranges::find(list, wanted, member);
  return found == list.end() ? nullptr : &*found;
}

template <class Nodes>
auto* node_with_id(Nodes& nodes, NodeId id) {
  // Until nodes are removed or reordered, an id is its position plus one.
  const std::size_t guess = std::to_underlying(id) - std::size_t{1};
  if (guess < nodes.size() && nodes[guess].id == id) return &nodes[guess];
  return id == NodeId::none ? nullptr : first_with(nodes, id, &Node::id);
}

}  // namespace

bool operator==(const Document&, const Document&) = default;

NodeId Document::add(Node node) {
  node.id = NodeId{next_id++};
  return nodes.emplace_back(std::move(node)).id;
}

const Node* Document::find(NodeId id) const { return node_with_id(nodes, id); }
Node* Document::find(NodeId id) { return node_with_id(nodes, id); }
const Node* Document::find(std::string_view name) const {
  return first_with(nodes, name, &Node::name);
}
Node* Document::find(std::string_view name) { return first_with(nodes, name, &Node::name); }
const Clip* Document::find_clip(std::string_view name) const {
  return first_with(clips, name, &Clip::name);
}
Clip* Document::find_clip(std::string_view name) { return first_with(clips, name, &Clip::name); }

Affine Document::rest_world(NodeId id) const {
  Affine world;
  for (const Node* node = find(id); node; node = find(node->parent)) {
    world = to_affine(node->local()) * world;
  }
  return world;
}

bool Document::is_within(NodeId node, NodeId ancestor) const {
  for (const Node* above = find(node); above; above = find(above->parent)) {
    if (above->id == ancestor) return true;
  }
  return ancestor == NodeId::none;
}

NodeIndex::NodeIndex(const Document& document) {
  by_id_.reserve(document.nodes.size());
  by_name_.reserve(document.nodes.size());
  for (std::uint32_t i = 0; i < document.nodes.size(); ++i) {
    by_id_.emplace(document.nodes[i].id, i);
    by_name_.emplace(document.nodes[i].name, i);
  }
}

std::optional<std::uint32_t> NodeIndex::find(NodeId id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::uint32_t> NodeIndex::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? std::nullopt : std::optional(found->second);
}

void make_unique_names(std::vector<std::string>& names, std::string_view fallback) {
  std::unordered_set<std::string> taken(names.begin(), names.end());
  std::unordered_set<std::string> kept;
  std::unordered_map<std::string, int> repeats;
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::string& name = names[i];
    if (!name.empty() && kept.insert(name).second) continue;
    if (name.empty()) name = text("{}_{}", fallback, i);
    const std::string stem = name;
    while (!taken.insert(name).second) name = text("{}_{}", stem, ++repeats[stem] + 1);
  }
}

std::string unused_name(const Document& document, std::string_view stem) {
  std::string name(stem);
  for (int count = 2; document.find(name); ++count) name = text("{}_{}", stem, count);
  return name;
}

}  // namespace rigwright
