#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "document/clip.hpp"
#include "document/node.hpp"
#include "document/range.hpp"
#include "runtime/material.hpp"
#include "runtime/picture.hpp"

namespace rigwright {

struct Creature;
struct Artwork;

/// A character as people edit and save it: a plain value, cheap to copy.
struct Document {
  Space space = Space::flat;
  /// In any order of parents and children. Siblings stand in the order that they have here. Names
  /// are unique and never empty.
  std::vector<Node> nodes;
  std::vector<Range> ranges;
  std::vector<Clip> clips;
  std::vector<Material> materials;
  std::vector<Picture> pictures;
  /// What its nodes are to the creature that it shows, if any: see `document/creature.hpp`.
  Shared<Creature> creature;
  /// The art that it was rigged from, if any. See `document/artwork.hpp`.
  Shared<Artwork> artwork;
  std::uint32_t next_id = 1;
  /// The rest of an imported model, such as its copyright, as JSON text, for export.
  std::string gltf;

  /// Appends `node` under a new id.
  NodeId add(Node node);

  /// Null if there is none. These search: for many look-ups, make a `NodeIndex`.
  [[nodiscard]] const Node* find(NodeId id) const;
  [[nodiscard]] Node* find(NodeId id);
  [[nodiscard]] const Node* find(std::string_view name) const;
  [[nodiscard]] Node* find(std::string_view name);
  [[nodiscard]] const Clip* find_clip(std::string_view name) const;
  [[nodiscard]] Clip* find_clip(std::string_view name);

  /// The product of the rest transforms down to a node, leaving out expressions and constraints.
  [[nodiscard]] Affine rest_world(NodeId id) const;

  /// Whether `node` is `ancestor` or lies below it. All lie below `NodeId::none`.
  [[nodiscard]] bool is_within(NodeId node, NodeId ancestor) const;

  friend bool operator==(const Document&, const Document&);
};

/// Constant-time look-up of positions in `Document::nodes`, for as long as that is left alone.
class NodeIndex {
 public:
  explicit NodeIndex(const Document& document);

  [[nodiscard]] std::optional<std::uint32_t> find(NodeId id) const;
  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;

 private:
  std::unordered_map<NodeId, std::uint32_t> by_id_;
  std::unordered_map<std::string_view, std::uint32_t> by_name_;
};

/// Makes a list of names unique and not empty, for an importer. A name that stands once is kept;
/// a repeat becomes `name_2`, and an empty one `fallback_N`, after its position in the list.
void make_unique_names(std::vector<std::string>& names, std::string_view fallback);

/// `stem` if no node has that name, and otherwise the first free one of `stem_2`, `stem_3`…
[[nodiscard]] std::string unused_name(const Document& document, std::string_view stem);

}  // namespace rigwright
