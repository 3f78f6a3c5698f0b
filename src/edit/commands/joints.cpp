#include <algorithm>
#include <numeric>

#include "edit/commands/arguments.hpp"
#include "edit/commands/commands.hpp"
#include "edit/commands/mesh_arguments.hpp"
#include "edit/influences.hpp"
#include "edit/reparent.hpp"
#include "edit/reweight.hpp"
#include "edit/rig_again.hpp"
#include "edit/siblings.hpp"
#include "edit/tracks.hpp"

namespace rigwright {
namespace {

struct SetWeights : PrimitiveArguments {
  std::optional<std::vector<std::uint32_t>> vertices;
  std::vector<NodeId> joints;
  std::optional<std::vector<float>> weights;

  static constexpr std::string_view kName = "set_weights";
  static constexpr std::string_view kHelp =
      "Replaces the weights of some vertices. A node that is not yet one of the mesh's joints is "
      "bound where it rests.";
  static constexpr std::string_view kExample =
      R"({"do":"set_weights","mesh":"cape","vertices":[2,3],"joints":["b0","b1"],"weights":[1,3]})";
  static constexpr auto fields() {
    using S = SetWeights;
    return fields_with(
        field("vertices", &S::vertices, "Vertex indices. Left out, all."),
        field("joints", &S::joints, "The nodes that move them.").required(),
        field("weights", &S::weights, "One for each joint, scaled to sum to 1. Left out, even.")
            .between(0, 1e6));
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Mesh * skin, checked_mesh(edit, vertices.value_or(std::vector<std::uint32_t>())));
    const std::vector<float> shares = weights.value_or(std::vector<float>(joints.size(), 1));
    if (shares.size() != joints.size() ||
        std::accumulate(shares.begin(), shares.end(), 0.0F) <= 0) {
      return fail("give one weight for each joint, and not all of them 0");
    }
    JointPulls pulls;
    for (std::size_t i = 0; i < joints.size(); ++i) {
      RW_ASSIGN(const std::uint32_t joint, bind_joint(edit.document, mesh, joints[i]));
      pulls.push_back({joint, shares[i]});
    }
    Primitive& part = skin->primitives[primitive];
    Weights& table = part.weights.edit();
    const std::size_t count = part.geometry->positions.size();
    if (!vertices || table.influences == 0) {
      JointPulls others = pulls;
      if (vertices) {
        // Until now the other vertices followed the mesh's own node, and they go on doing so.
        RW_ASSIGN(const std::uint32_t own, bind_joint(edit.document, mesh, mesh));
        others = {{own, 1}};
      }
      table = {};
      for (std::size_t vertex = 0; vertex < count; ++vertex) set_pulls(table, vertex, others);
    }
    if (!vertices) return {};
    for (const std::uint32_t vertex : *vertices) set_pulls(table, vertex, pulls);
    return {};
  }
};

struct UnbindJoint {
  NodeId mesh = NodeId::none;
  NodeId joint = NodeId::none;

  static constexpr std::string_view kName = "unbind";
  static constexpr std::string_view kHelp =
      "Takes a joint out of a mesh. Its weights go to the nearest joint above it, or are shared "
      "among the rest. With no joint left, the mesh lies where its own node puts it.";
  static constexpr std::string_view kExample = R"({"do":"unbind","mesh":"cape","joint":"b1"})";
  static constexpr auto fields() {
    return std::tuple{field("mesh", &UnbindJoint::mesh, "A mesh node.").required(),
                      field("joint", &UnbindJoint::joint, "Left out, all of them.")};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(const Mesh* skin, edit.role<Mesh>(mesh));
    if (joint != NodeId::none && !std::ranges::contains(skin->joints, joint, &Joint::node)) {
      return fail("{} is not a joint of {}", in_quotes(edit.node(joint).name),
                  in_quotes(edit.node(mesh).name));
    }
    return unbind_joints(edit.document, mesh,
                         [&](NodeId id) { return joint == NodeId::none || id == joint; });
  }
};

struct MoveJoint {
  NodeId node = NodeId::none;
  Vec3 to = kPlaceWithoutZ;
  bool solve = false;

  static constexpr std::string_view kName = "move_joint";
  static constexpr std::string_view kHelp =
      "Moves a node alone, to correct where the art turns. Its children, and the meshes bound or "
      "pinned to it, stay where they are, and keys on the offsets follow. A creature's clips that "
      "have not been edited are made again.";
  static constexpr std::string_view kExample = R"({"do":"move_joint","node":"b1","to":[45,3]})";
  static constexpr auto fields() {
    return std::tuple{
        field("node", &MoveJoint::node, "What to move.").required(),
        field("to", &MoveJoint::to, "A place in the rig's space. Two numbers keep its z.")
            .required(),
        field("solve", &MoveJoint::solve,
              "Whether weights are solved again around it, as for `add_joint`.")};
  }

  Result<> apply(Edit& edit) const {
    const Document before = edit.document;
    RW_TRY(move(edit));
    if (solve) RW_TRY(reweight(before, edit.document, node));
    follow_joint(edit.document, before, node);
    return {};
  }

  Result<> move(Edit& edit) const {
    Document& document = edit.document;
    const Affine world = document.rest_world(node);
    const Vec3 place = keeping_z(to, world.origin);
    const std::optional<Mat3> to_own = inverse(world.linear);
    if (!to_own) return zero_scale_above(document, node);
    // The step in the node's own space, which all that it carries takes backwards.
    const Vec3 step = *to_own * (place - world.origin);

    shift(document, node, to_affine(edit.node(node).local()).linear * step);
    for (const NodeId child : children_of(document, node)) shift(document, child, -step);
    const auto rebind = [&](auto& binds) {
      for (auto& bind : binds) {
        if (bind.node == node) bind.inverse_bind.origin -= step;
      }
    };
    for (Node& each : document.nodes) {
      Mesh* mesh = each.as<Mesh>();
      if (mesh) rebind(mesh->joints);
      if (mesh && mesh->soft) rebind(mesh->soft->pins);
      if (const Ik* ik = each.as<Ik>(); ik && ik->tip == node)
        carry_target(document, *ik, world.origin, place);
    }
    return {};
  }

  /// A target that rested on its tip goes with it, or it would pull the limb out of its rest pose.
  static void carry_target(Document& document, const Ik& ik, Vec3 from, Vec3 to) {
    const float reach = distance(document.rest_world(ik.root).origin, from);
    if (distance(document.rest_world(ik.target).origin, from) > 0.01F * reach) return;
    const auto to_parent = inverse(document.rest_world(document.find(ik.target)->parent).linear);
    if (to_parent) shift(document, ik.target, *to_parent * (to - from));
  }

  static void shift(Document& document, NodeId id, Vec3 by) {
    document.find(id)->offset += by;
    for (Track* track : tracks_of(document, {id, Property::offset})) {
      for (Key& key : track->keys.edit()) {
        for (std::size_t axis = 0; axis < 3; ++axis) key.value[axis] += by[axis];
      }
    }
  }
};

}  // namespace

void add_joint_commands(Registry& registry) {
  registry.add<SetWeights>();
  registry.add<UnbindJoint>();
  registry.add<MoveJoint>();
}

}  // namespace rigwright
