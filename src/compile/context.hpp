#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "base/limits.hpp"
#include "base/result.hpp"
#include "document/document.hpp"
#include "runtime/rig.hpp"

namespace rigwright {

/// A mesh as an earlier compilation found it, and the first surface that it made of it.
struct EarlierMesh {
  const Mesh* mesh;
  const Rig* rig;
  std::uint32_t surface;
};

/// What each pass of the compiler is given: the Document, and how its nodes are numbered in the
/// Rig.
struct Context {
  Context(const Document& source, const Limits& its_limits)
      : document(source), limits(its_limits), index(source) {}

  const Document& document;
  const Limits& limits;
  NodeIndex index;
  /// By number in the Rig.
  std::vector<const Node*> nodes;
  /// Nodes are numbered depth first. Those below a node follow it, up to the number given here.
  std::vector<std::uint32_t> ends;
  /// The numbers of all the colliders.
  std::vector<std::uint32_t> colliders;
  /// By position in the Document.
  std::vector<std::uint32_t> numbers;
  std::unordered_map<NodeId, EarlierMesh> earlier;

  [[nodiscard]] bool is_within(std::uint32_t node, std::uint32_t top) const {
    return node >= top && node < ends[top];
  }

  /// Where a bone's first child bone is that is not on top of it, or else any such child.
  [[nodiscard]] Vec3 end_of_bone(std::uint32_t bone) const {
    Vec3 end;
    for (std::uint32_t n = bone + 1; n < ends[bone]; n = ends[n]) {
      const Vec3 offset = nodes[n]->offset;
      if (offset == Vec3{}) continue;
      if (nodes[n]->kind() == NodeKind::bone) return offset;
      if (end == Vec3{}) end = offset;
    }
    return end;
  }

  /// A node's number in the Rig. The failure reads on from the name of whatever refers to it.
  [[nodiscard]] Result<std::uint32_t> number_of(NodeId id) const {
    if (const auto position = index.find(id)) return numbers[*position];
    return fail("refers to node {}, which does not exist; restore that node, or remove this",
                std::to_underlying(id));
  }
};

}  // namespace rigwright
