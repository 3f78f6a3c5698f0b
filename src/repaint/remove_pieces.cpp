#include "repaint/remove_pieces.hpp"

#include <algorithm>

#include "edit/art.hpp"
#include "edit/remove.hpp"
#include "layers/binding.hpp"

namespace rigwright::layers {
namespace {

/// One that holds other nodes, or that a formula or a constraint needs, stays as a group.
void remove_mesh(Document& document, NodeId id) {
  Document without = document;
  if (!std::ranges::contains(document.nodes, id, &Node::parent) && remove_subtree(without, id)) {
    document = std::move(without);
    return;
  }
  Node& node = *document.find(id);
  node.role = Group{};
  std::erase_if(node.expressions,
                [](const Expression& e) { return e.property == Property::morph; });
  for (Clip& clip : document.clips) {
    std::erase_if(clip.tracks, [&](const Track& track) {
      return track.channel.node == id && track.channel.property == Property::morph;
    });
  }
}

}  // namespace

void remove_pieces(Document& document, std::span<const NodeId> pieces) {
  std::vector<std::uint32_t> materials;
  for (const NodeId id : pieces) {
    const Mesh* mesh = piece_at(document, id);
    if (mesh == nullptr) continue;
    materials.push_back(mesh->primitives[0].material.value_or(0));
    remove_mesh(document, id);
  }
  remove_unused(document, std::move(materials));
}

}  // namespace rigwright::layers
