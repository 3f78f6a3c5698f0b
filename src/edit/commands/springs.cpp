#include <algorithm>
#include <unordered_set>

#include "edit/commands/commands.hpp"

namespace rigwright {
namespace {

struct AddSprings {
  NodeId root = NodeId::none;
  Spring settings;

  static constexpr std::string_view kName = "spring";
  static constexpr std::string_view kHelp =
      "Makes a bone, and each bone below it that has a length, trail and swing.";
  static constexpr std::string_view kExample =
      R"({"do":"spring","root":"tail","settings":{"frequency":3,"angle":40}})";
  static constexpr auto fields() {
    return std::tuple{
        field("root", &AddSprings::root, "The first bone of the chain.").required(),
        field("settings", &AddSprings::settings,
              "Each bone's spring. A `tip` is for those that have no child to end at.")};
  }

  Result<> apply(Edit& edit) const {
    RW_TRY(edit.expect_kind(root, NodeKind::bone));
    std::unordered_set<NodeId> with_length;
    for (const Node& node : edit.document.nodes) {
      if (node.offset != Vec3{}) with_length.insert(node.parent);
    }
    bool any = false;
    for (Node& node : edit.document.nodes) {
      Bone* bone = node.as<Bone>();
      const bool has_end = with_length.contains(node.id);
      if (bone == nullptr || !(has_end || settings.tip)) continue;
      if (!edit.document.is_within(node.id, root)) continue;
      bone->spring = settings;
      if (has_end) bone->spring->tip.reset();
      any = true;
    }
    if (any) return {};
    return fail(R"({} has no length; add a bone at its end, or give "settings" a "tip")",
                in_quotes(edit.node(root).name));
  }
};

struct AddCollider {
  std::string name;
  NodeId parent = NodeId::none;
  Vec3 offset;
  ColliderShape shape = Collider{}.shape;
  float radius = Collider{}.radius;
  Vec3 tip;
  float friction = Collider{}.friction;

  static constexpr std::string_view kName = "add_collider";
  static constexpr std::string_view kHelp =
      "Adds a shape that soft meshes and spring bones stay out of.";
  static constexpr std::string_view kExample =
      R"({"do":"add_collider","name":"ball","shape":"sphere","offset":[0,-80],"radius":40})";
  static constexpr auto fields() {
    using C = AddCollider;
    return std::tuple{
        field("name", &C::name, "A name that no node has.").required(),
        field("parent", &C::parent, "The node that it goes under."),
        field("offset", &C::offset, "Where it is, in its parent's space."),
        field("shape", &C::shape, "A `sphere` is a circle in 2D. `ground` fills all below it."),
        field("radius", &C::radius, "Of a sphere or a capsule.").at_least(0),
        field("tip", &C::tip, "A capsule's other end, counted from `offset`."),
        field("friction", &C::friction, "How much it grips a soft mesh; 0 is ice.").between(0, 10)};
  }

  Result<> apply(Edit& edit) const {
    const Collider collider{shape, radius, tip, friction};
    RW_TRY(edit.add({.name = name, .parent = parent, .role = collider, .offset = offset}));
    return {};
  }
};

}  // namespace

void add_spring_commands(Registry& registry) {
  registry.add<AddSprings>();
  registry.add<AddCollider>();
}

}  // namespace rigwright
