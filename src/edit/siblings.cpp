#include "edit/siblings.hpp"

#include <algorithm>
#include <unordered_map>

#include "edit/tracks.hpp"

namespace rigwright {
namespace {

/// `to` counts places in the list as it is.
void move_in_list(Node* from, Node* to) {
  if (from < to) {
    std::rotate(from, from + 1, to);
  } else {
    std::rotate(to, from, from + 1);
  }
}

}  // namespace

std::vector<NodeId> children_of(const Document& document, NodeId parent) {
  std::vector<NodeId> children;
  for (const Node& node : document.nodes) {
    if (node.parent == parent) children.push_back(node.id);
  }
  return children;
}

std::vector<NodeId> subtree_of(const Document& document, NodeId top) {
  std::vector<NodeId> found = children_of(document, top);
  found.insert(found.begin(), top);
  if (found.size() == 1) return found;
  std::unordered_map<NodeId, std::vector<NodeId>> children;
  for (const Node& node : document.nodes) children[node.parent].push_back(node.id);
  for (std::size_t next = 1; next < found.size(); ++next) {
    const std::vector<NodeId>& below = children[found[next]];
    found.insert(found.end(), below.begin(), below.end());
  }
  return found;
}

void move_before(Document& document, NodeId node, NodeId other) {
  move_in_list(document.find(node), document.find(other));
}

void move_after(Document& document, NodeId node, NodeId other) {
  move_in_list(document.find(node), document.find(other) + 1);
}

ChoiceKeeper::ChoiceKeeper(const Document& document, NodeId parent) : parent_(parent) {
  const Node* node = document.find(parent);
  if (node && node->as<Switch>()) children_ = children_of(document, parent);
}

void ChoiceKeeper::restate(Document& document) const {
  Node* node = children_.empty() ? nullptr : document.find(parent_);
  if (!node) return;
  const std::vector<NodeId> now = children_of(document, parent_);
  if (now == children_) return;
  const auto follow = [&](float& choice) {
    const float index = std::floor(choice);
    if (index < 0 || index >= static_cast<float>(children_.size())) return;
    const auto found = std::ranges::find(now, children_[static_cast<std::size_t>(index)]);
    choice = found == now.end() ? -1 : static_cast<float>(found - now.begin());
  };
  follow(node->choice);
  for (Track* track : tracks_of(document, {parent_, Property::choice})) {
    for (Key& key : track->keys.edit()) follow(key.value[0]);
  }
}

}  // namespace rigwright
