#include "edit/remove.hpp"

#include <algorithm>
#include <unordered_set>

#include "document/artwork.hpp"
#include "document/creature.hpp"
#include "document/range_systems.hpp"
#include "edit/influences.hpp"
#include "edit/roles.hpp"
#include "edit/siblings.hpp"
#include "kernels/expr/rename.hpp"

namespace rigwright {
namespace {

Result<> check_expressions(const Node& node, const std::unordered_set<std::string>& leaving) {
  for (const auto& [property, index, source] : node.expressions) {
    for (const std::string& name : expr::nodes_named(source)) {
      if (!leaving.contains(name)) continue;
      return fail("the expression on {} reads {}; set that property anew, or detach, first",
                  in_quotes(channel_name(node, property, index)), in_quotes(name));
    }
  }
  return {};
}

Result<> drop_references(Document& document, Node& node,
                         const std::function<bool(NodeId)>& is_leaving) {
  if (Mesh* mesh = node.as<Mesh>()) {
    RW_TRY(unbind_joints(document, node.id, is_leaving));
    if (mesh->soft) {
      std::erase_if(mesh->soft->pins, [&](const Pin& pin) { return is_leaving(pin.node); });
    }
  }
  Result<> outcome;
  for_each_reference(node.role, [&](NodeId& id, const Member& holder) {
    if (!is_leaving(id)) return;
    if (holder.is_required && outcome) {
      outcome = fail("{0} needs {1} as its {2}; remove {0} first, or give it another",
                     in_quotes(node.name), in_quotes(document.find(id)->name), holder.name);
    }
    id = NodeId::none;
  });
  return outcome;
}

}  // namespace

Result<> remove_subtree(Document& document, NodeId top) {
  const std::vector<NodeId> subtree = subtree_of(document, top);
  const std::unordered_set<NodeId> ids(subtree.begin(), subtree.end());
  const std::function<bool(NodeId)> is_leaving = [&](NodeId id) { return ids.contains(id); };
  std::unordered_set<std::string> names;
  for (const Node& node : document.nodes) {
    if (is_leaving(node.id)) names.insert(node.name);
  }
  const std::vector<LinkMeasure> links = measure_links(document);
  const ChoiceKeeper choice(document, document.find(top)->parent);

  for (Node& node : document.nodes) {
    if (is_leaving(node.id)) continue;
    RW_TRY(check_expressions(node, names));
    RW_TRY(drop_references(document, node, is_leaving));
  }
  for (Clip& clip : document.clips) {
    std::erase_if(clip.tracks, [&](const Track& track) { return is_leaving(track.channel.node); });
  }
  if (document.creature->exists()) document.creature.edit().forget(is_leaving);
  std::erase_if(document.ranges,
                [&](const Range& range) { return is_leaving(range.from) || is_leaving(range.to); });
  for (KeptLayer& layer : document.artwork.edit().layers) std::erase_if(layer.meshes, is_leaving);
  std::erase_if(document.nodes, [&](const Node& node) { return is_leaving(node.id); });

  choice.restate(document);
  restate_ranges(document, links);
  return {};
}

}  // namespace rigwright
