#pragma once

#include <vector>

#include "document/document.hpp"

namespace rigwright {

/// In their order. `NodeId::none` gives the top of the tree.
[[nodiscard]] std::vector<NodeId> children_of(const Document& document, NodeId parent);

/// `top` and all below it, parents first.
[[nodiscard]] std::vector<NodeId> subtree_of(const Document& document, NodeId top);

/// Moves a node to just before, or just after, another in the Document's list.
void move_before(Document& document, NodeId node, NodeId other);
void move_after(Document& document, NodeId node, NodeId other);

/// A switch's choice counts its children. Made before they change, this keeps the choice and its
/// keys on the same child afterwards, or on none if that child has gone. It ignores other kinds.
class ChoiceKeeper {
 public:
  ChoiceKeeper(const Document& document, NodeId parent);

  void restate(Document& document) const;

 private:
  NodeId parent_;
  std::vector<NodeId> children_;
};

}  // namespace rigwright
