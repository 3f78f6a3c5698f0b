#include <algorithm>

#include "edit/commands/commands.hpp"
#include "edit/influences.hpp"
#include "edit/remove.hpp"
#include "edit/reparent.hpp"
#include "edit/reweight.hpp"
#include "edit/rig_again.hpp"
#include "edit/siblings.hpp"

namespace rigwright {
namespace {

std::vector<NodeId> meshes_bound_to(const Document& document, NodeId joint) {
  std::vector<NodeId> found;
  for (const Node& node : document.nodes) {
    const Mesh* mesh = node.as<Mesh>();
    if (mesh && std::ranges::contains(mesh->joints, joint, &Joint::node)) found.push_back(node.id);
  }
  return found;
}

/// How far a place in the rig's space is from the nearest vertex of a bound mesh at rest.
float distance_to_skin(const Document& document, NodeId id, Vec3 place) {
  const Mesh& mesh = *document.find(id)->as<Mesh>();
  const Affine world = mesh_to_world(document, id);
  float nearest = INFINITY;
  for (const Primitive& primitive : mesh.primitives) {
    for (const Vec3 position : primitive.geometry->positions)
      nearest = std::min(nearest, distance(world * position, place));
  }
  return nearest;
}

struct AddJoint {
  std::string name;
  Vec3 at;
  NodeId parent = NodeId::none;
  NodeId before = NodeId::none;
  bool solve = true;

  static constexpr std::string_view kName = "add_joint";
  static constexpr std::string_view kHelp =
      "Adds a bone node to a skeleton, at the end of a new bone or in the middle of an old one. "
      "The art there is bound to it, and weights are solved again around it: those that were "
      "painted elsewhere are kept.";
  static constexpr std::string_view kExample =
      R"({"do":"add_joint","name":"knee","at":[20,0],"before":"b1"})";
  static constexpr auto fields() {
    return std::tuple{
        field("name", &AddJoint::name, "A name that no node has.").required(),
        field("at", &AddJoint::at, "A place in the rig's space.").required(),
        field("parent", &AddJoint::parent, "The node that it hangs from."),
        field("before", &AddJoint::before, "Instead, it goes between this node and its parent."),
        field("solve", &AddJoint::solve, "False leaves all weights as they are.")};
  }

  Result<> apply(Edit& edit) const {
    if (parent != NodeId::none && before != NodeId::none)
      return fail(R"(give "parent" or "before", not both)");
    Document& document = edit.document;
    const Document old = document;
    const NodeId above = before == NodeId::none ? parent : edit.node(before).parent;
    const std::optional<Affine> into_parent = inverse(document.rest_world(above));
    if (!into_parent) return zero_scale_above(document, above);
    const Vec3 offset = *into_parent * at;
    RW_ASSIGN(const NodeId added,
              edit.add({.name = name, .parent = above, .role = Bone{}, .offset = offset}));
    if (before != NodeId::none) {
      move_before(document, added, before);
      RW_TRY(reparent(document, before, added, translation(-offset)));
    }
    if (!solve || above == NodeId::none) return {};
    RW_TRY(before == NodeId::none ? bind_branch(document, added) : bind_split(document, added));
    return reweight(old, document, added);
  }

  static Result<> bind_split(Document& document, NodeId added) {
    for (const NodeId mesh : meshes_bound_to(document, document.find(added)->parent))
      RW_TRY(bind_joint(document, mesh, added));
    return {};
  }

  /// The new bone belongs to its parent, which may have been a mere tip until now. Of several parts
  /// that hang there, only the one that it lies in takes it.
  Result<> bind_branch(Document& document, NodeId added) const {
    std::vector<NodeId> meshes = meshes_bound_to(document, parent);
    if (meshes.empty() && document.find(parent)->as<Bone>() != nullptr)
      meshes = meshes_bound_to(document, document.find(parent)->parent);
    if (meshes.empty()) return {};
    const Vec3 middle = lerp(document.rest_world(parent).origin, at, 0.5F);
    const NodeId mesh = std::ranges::min(
        meshes, {}, [&](NodeId each) { return distance_to_skin(document, each, middle); });
    RW_TRY(bind_joint(document, mesh, parent));
    if (document.space == Space::solid) RW_TRY(bind_joint(document, mesh, added));
    return {};
  }
};

struct RemoveJoint {
  NodeId node = NodeId::none;
  bool solve = true;

  static constexpr std::string_view kName = "remove_joint";
  static constexpr std::string_view kHelp =
      "Takes one bone node out of a skeleton. Its children hang from its parent, where they were, "
      "and weights are solved again around it, as for `add_joint`.";
  static constexpr std::string_view kExample = R"({"do":"remove_joint","node":"b1"})";
  static constexpr auto fields() {
    return std::tuple{
        field("node", &RemoveJoint::node, "The bone.").required(),
        field("solve", &RemoveJoint::solve, "False gives its weights to its parent.")};
  }

  Result<> apply(Edit& edit) const {
    RW_TRY(edit.expect_kind(node, NodeKind::bone));
    Document& document = edit.document;
    const Document old = document;
    for (const NodeId child : children_of(document, node))
      RW_TRY(reparent(document, child, edit.node(node).parent, edit.host.limits));
    RW_TRY(remove_subtree(document, node));
    if (solve) RW_TRY(reweight(old, document, node));
    follow_joint(document, old, node);
    return {};
  }
};

}  // namespace

void add_skeleton_commands(Registry& registry) {
  registry.add<AddJoint>();
  registry.add<RemoveJoint>();
}

}  // namespace rigwright
