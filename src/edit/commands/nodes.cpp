#include "compile/size.hpp"
#include "document/role.hpp"
#include "edit/art.hpp"
#include "edit/commands/arguments.hpp"
#include "edit/commands/commands.hpp"
#include "edit/remove.hpp"
#include "edit/reparent.hpp"
#include "edit/roles.hpp"
#include "edit/siblings.hpp"
#include "edit/values.hpp"
#include "kernels/expr/rename.hpp"

namespace rigwright {
namespace {

struct AddNode : Node {
  NodeKind new_kind = NodeKind::group;
  std::optional<Numbers> new_scale;
  std::optional<Numbers> new_orientation;
  std::optional<bool> fixed;
  std::optional<std::string> file;
  NameOrIndex material;
  std::optional<Vec2> pivot;
  SettingsObject settings;

  static constexpr std::string_view kName = "add";
  static constexpr std::string_view kHelp = "Adds a node, as its parent's last child.";
  static constexpr std::string_view kExample =
      R"({"do":"add","kind":"group","name":"hat","parent":"body","offset":[5,2],"rotate":30})";
  static constexpr auto fields() {
    using A = AddNode;
    return std::tuple{
        field("kind", &A::new_kind, "What it is.").required(),
        field("name", &A::name, "Unique in the rig, and case-sensitive.").required(),
        field("parent", &A::parent, "The node above it, if any."),
        field("offset", &A::offset, "Its position in its parent's space."),
        field("rotate", &A::rotate, "Degrees anticlockwise."),
        field("orientation", &A::new_orientation, "Euler angles in degrees, or a quaternion."),
        field("scale", &A::new_scale, "Its size: on all axes, or on each."),
        field("shear", &A::shear, "How far its axes lean."),
        field("opacity", &A::opacity, "From 0 to 1."),
        field("tint", &A::tint, "Red, green and blue."),
        field("visible", &A::visible, "Whether it and all below it are drawn."),
        field("order", &A::order, "Draw order: higher is in front."),
        field("fixed", &A::fixed, "For a point: whether ranges leave it where it is."),
        field("file", &A::file, "For a picture: a PNG or JPEG in or below the script's folder."),
        field("material", &A::material, "For a picture, in place of `file`."),
        field("pivot", &A::pivot,
              "For a picture: where the node is in it, from (0, 0) at the bottom left to (1, 1)."),
        field("settings", &A::settings, "Any of the [settings](#settings) of its kind.")};
  }

  Result<> apply(Edit& edit) const {
    Node node = *this;
    node.role = role_of_kind(new_kind);
    if (new_orientation) {
      RW_ASSIGN(node.orientation, orientation_from(*new_orientation));
    }
    if (fixed && !node.as<Point>()) return fail("only a point can be fixed; leave that out");
    if (fixed) node.as<Point>()->fixed = *fixed;
    if (Sprite* sprite = node.as<Sprite>()) {
      RW_ASSIGN(sprite->material, sprite_material(edit));
      sprite->pivot = pivot.value_or(sprite->pivot);
    } else if (file || material || pivot) {
      return fail("file, material and pivot are for the kind \"picture\"; leave them out");
    }
    RW_ASSIGN(const NodeId added, edit.add(std::move(node)));
    if (new_scale) {
      RW_ASSIGN(const Value value, read_value(edit, {added, Property::scale}, *new_scale));
      edit.node(added).set(Property::scale, 0, value);
    }
    if (settings) return within("settings", set_role(edit, added, *settings.json, ""));
    if (new_kind == NodeKind::ik) return fail("an IK node needs a chain; use the ik command");
    return {};
  }

  [[nodiscard]] Result<std::uint32_t> sprite_material(const Edit& edit) const {
    if (file.has_value() == bool(material)) return fail("give a picture a file or a material");
    return file ? material_for_file(edit, *file) : find_material(edit.document, *material.json);
  }
};

struct ReparentNode {
  NodeId node = NodeId::none;
  NodeId parent = NodeId::none;

  static constexpr std::string_view kName = "reparent";
  static constexpr std::string_view kHelp =
      "Makes a node the last child of another. Nothing moves: its transform and its keys are "
      "restated, with shear if need be. Where that cannot be exact (an expression sets or reads "
      "its transform, or it has turning keys and the parents differ by an uneven scale), a group "
      "`NAMESpace` goes between to take up the difference. A parent with a zero scale is refused.";
  static constexpr std::string_view kExample = R"({"do":"reparent","node":"body","parent":"cart"})";
  static constexpr auto fields() {
    return std::tuple{field("node", &ReparentNode::node, "What to re-parent.").required(),
                      field("parent", &ReparentNode::parent, "Left out, the top of the tree.")};
  }

  Result<> apply(Edit& edit) const {
    return reparent(edit.document, node, parent, edit.host.limits);
  }
};

struct ReorderNode {
  NodeId node = NodeId::none;
  NodeId before = NodeId::none;

  static constexpr std::string_view kName = "reorder";
  static constexpr std::string_view kHelp =
      "Moves a node among its siblings. Of two with one `order`, the later is drawn in front. A "
      "switch goes on showing the same children.";
  static constexpr std::string_view kExample = R"({"do":"reorder","node":"cart","before":"body"})";
  static constexpr auto fields() {
    return std::tuple{field("node", &ReorderNode::node, "What to move.").required(),
                      field("before", &ReorderNode::before, "A sibling. Left out, it goes last.")};
  }

  Result<> apply(Edit& edit) const {
    const NodeId parent = edit.node(node).parent;
    const ChoiceKeeper choice(edit.document, parent);
    if (before == NodeId::none) {
      move_after(edit.document, node, children_of(edit.document, parent).back());
    } else if (edit.node(before).parent == parent) {
      move_before(edit.document, node, before);
    } else {
      return fail("{} is not a sibling of {}; re-parent it first",
                  in_quotes(edit.node(before).name), in_quotes(edit.node(node).name));
    }
    choice.restate(edit.document);
    return {};
  }
};

struct RenameNode {
  NodeId node = NodeId::none;
  std::string name;

  static constexpr std::string_view kName = "rename";
  static constexpr std::string_view kHelp = "Renames a node, in expressions too.";
  static constexpr std::string_view kExample = R"({"do":"rename","node":"body","name":"torso"})";
  static constexpr auto fields() {
    return std::tuple{field("node", &RenameNode::node, "What to rename.").required(),
                      field("name", &RenameNode::name, "Its new name.").required()};
  }

  Result<> apply(Edit& edit) const {
    const std::string old = edit.node(node).name;
    RW_TRY(edit.set_name(node, name));
    for (Node& each : edit.document.nodes) {
      for (Expression& expression : each.expressions) {
        expression.source = expr::rename_node(expression.source, old, name);
      }
    }
    return {};
  }
};

struct DuplicateNode {
  NodeId node = NodeId::none;
  std::optional<std::string> name;

  static constexpr std::string_view kName = "duplicate";
  static constexpr std::string_view kHelp =
      "Copies a node and all below it, with their keys and the ranges among them. Where they refer "
      "to each other, so do the copies, which are named `NAME_2` and so on.";
  static constexpr std::string_view kExample = R"({"do":"duplicate","node":"body","name":"twin"})";
  static constexpr auto fields() {
    return std::tuple{field("node", &DuplicateNode::node, "What to copy.").required(),
                      field("name", &DuplicateNode::name, "The name of its copy.")};
  }

  using Copies = std::unordered_map<NodeId, NodeId>;

  Result<> apply(Edit& edit) const {
    Document& document = edit.document;
    const std::size_t first = document.nodes.size();
    const NodeIndex index(document);
    std::vector<Node> nodes;
    for (const NodeId id : subtree_of(document, node)) {
      nodes.push_back(document.nodes[*index.find(id)]);
    }
    Copies copies;
    std::unordered_map<std::string, std::string> names;
    for (Node& copy : nodes) {
      const std::string old = copy.name;
      for (int count = 2; edit.find(copy.name); ++count) copy.name = text("{}_{}", old, count);
      if (name && copy.id == node) copy.name = *name;
      names[old] = copy.name;
      RW_ASSIGN(copies[copy.id], edit.add(copy));
    }
    const auto follow = [&](NodeId& id) { id = copies.contains(id) ? copies.at(id) : id; };
    for (Node& copy : std::span(document.nodes).subspan(first)) {
      follow(copy.parent);
      for_each_reference(copy.role, [&](NodeId& id, const Member&) { follow(id); });
      for (Expression& expression : copy.expressions) {
        for (const std::string& old : expr::nodes_named(expression.source)) {
          if (!names.contains(old)) continue;
          expression.source = expr::rename_node(expression.source, old, names[old]);
        }
      }
    }
    copy_tracks_and_ranges(document, copies);
    return check_size(document, edit.host.limits);
  }

  static void copy_tracks_and_ranges(Document& document, const Copies& copies) {
    for (Clip& clip : document.clips) {
      for (Track track : std::vector(clip.tracks)) {
        if (!copies.contains(track.channel.node)) continue;
        track.channel.node = copies.at(track.channel.node);
        clip.tracks.push_back(std::move(track));
      }
    }
    for (Range range : std::vector(document.ranges)) {
      if (!copies.contains(range.from) || !copies.contains(range.to)) continue;
      range.from = copies.at(range.from);
      range.to = copies.at(range.to);
      document.ranges.push_back(range);
    }
  }
};

struct RemoveNode {
  NodeId node = NodeId::none;
  bool keep_children = false;

  static constexpr std::string_view kName = "remove";
  static constexpr std::string_view kHelp =
      "Removes a node and all below it, with their keys, ranges and pins. A joint's weights go to "
      "the nearest joint above it, or are shared among the rest. It is refused while an expression "
      "or a constraint needs one of them.";
  static constexpr std::string_view kExample = R"({"do":"remove","node":"cart"})";
  static constexpr auto fields() {
    return std::tuple{field("node", &RemoveNode::node, "What to remove.").required(),
                      field("keep_children", &RemoveNode::keep_children,
                            "Re-parents its children to its own parent first. They look as they "
                            "did at rest, but lose the motion of its keys.")};
  }

  Result<> apply(Edit& edit) const {
    if (keep_children) {
      const NodeId parent = edit.node(node).parent;
      for (const NodeId child : children_of(edit.document, node)) {
        inherit_look(edit.node(child), edit.node(node));
        RW_TRY(reparent(edit.document, child, parent, edit.host.limits));
        // They take its place among its siblings, which keeps the draw order.
        const ChoiceKeeper choice(edit.document, parent);
        move_before(edit.document, children_of(edit.document, parent).back(), node);
        choice.restate(edit.document);
      }
    }
    return remove_subtree(edit.document, node);
  }

  static void inherit_look(Node& child, const Node& parent) {
    child.visible = child.visible && parent.visible;
    child.opacity *= parent.opacity;
    child.tint = hadamard(child.tint, parent.tint);
    child.order += parent.order;
  }
};

}  // namespace

void add_node_commands(Registry& registry) {
  registry.add<AddNode>();
  registry.add<ReparentNode>();
  registry.add<ReorderNode>();
  registry.add<RenameNode>();
  registry.add<DuplicateNode>();
  registry.add<RemoveNode>();
}

}  // namespace rigwright
