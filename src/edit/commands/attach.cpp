#include <algorithm>

#include "compile/compile.hpp"
#include "document/range_systems.hpp"
#include "edit/commands/commands.hpp"
#include "edit/remove.hpp"
#include "edit/reparent.hpp"
#include "edit/siblings.hpp"
#include "edit/tracks.hpp"
#include "kernels/expr/rename.hpp"
#include "runtime/instance.hpp"

namespace rigwright {
namespace {

/// Whether `reparent` put this group in, to keep the space of its child's expressions.
bool is_space_group(const Document& document, const Node* node) {
  return node && node->as<Group>() && node->name.contains("Space") && node->expressions.empty() &&
         children_of(document, node->id).size() == 1;
}

/// The group that follows the points for `node`, or null if it is not attached. It is known by its
/// shape, which outlasts renaming and copying: a group whose offset is another node's position.
const Node* attachment_of(const Document& document, NodeId node) {
  const auto follows_a_point = [](const Expression& expression) {
    const std::vector<std::string> names = expr::nodes_named(expression.source);
    return expression.property == Property::offset && names.size() == 1 &&
           expression.source == expr::spell_name(names[0]) + ".Pos";
  };
  const Node* above = document.find(document.find(node)->parent);
  while (is_space_group(document, above)) above = document.find(above->parent);
  return above && above->as<Group>() && std::ranges::any_of(above->expressions, follows_a_point)
             ? above
             : nullptr;
}

/// Puts a group's only child in its place, with its local transform unchanged.
Result<> dissolve(Document& document, NodeId group) {
  const NodeId child = children_of(document, group).front();
  document.find(child)->parent = std::exchange(document.find(group)->parent, NodeId::none);
  move_after(document, child, group);
  return remove_subtree(document, group);
}

bool changes_nothing(Document& document, const Node& group) {
  const auto [linear, origin] = to_affine(group.local());
  const float error = length(linear.x - Mat3{}.x) + length(linear.y - Mat3{}.y) +
                      length(linear.z - Mat3{}.z) + length(origin);
  return error < 1e-4F &&
         std::ranges::all_of(
             all_properties(),
             [&](const PropertyInfo& info) {
               const bool as_made = info.property <= Property::shear || !group.has(info.property) ||
                                    group.get(info.property) == Node{}.get(info.property);
               return as_made && tracks_of(document, {group.id, info.property}).empty();
             });
}

struct Attach {
  NodeId node = NodeId::none;
  NodeId from = NodeId::none;
  NodeId to = NodeId::none;
  bool stretch = false;

  static constexpr std::string_view kName = "attach";
  static constexpr std::string_view kHelp =
      "Glues a node to one or two points, by a new parent `NAMEMatrix` whose expressions follow "
      "them. Nothing moves.";
  static constexpr std::string_view kExample =
      R"({"do":"attach","node":"body","from":"point1","to":"point2"})";
  static constexpr auto fields() {
    return std::tuple{
        field("node", &Attach::node, "What to glue.").required(),
        field("from", &Attach::from, "The point, or any node, that it moves with.").required(),
        field("to", &Attach::to, "The one that it turns towards."),
        field("stretch", &Attach::stretch, "Whether it also stretches with their distance.")};
  }

  Result<> apply(Edit& edit) const {
    Document& document = edit.document;
    RW_TRY(check(edit));
    const NodeId parent = edit.node(node).parent;
    RW_ASSIGN(const auto rig, compile(document, edit.host.limits));
    const auto into_parent =
        inverse(world_of(rig->rest_world, rig->parents[rig->number_of(edit.node(node).name)]));
    if (!into_parent) return zero_scale_above(document, parent);
    const auto position = [&](NodeId point) {
      return *into_parent * rig->rest_world[rig->number_of(edit.node(point).name)].origin;
    };
    const auto spelt = [&](NodeId point) {
      return expr::spell_name(edit.node(point).name) + ".Pos";
    };

    Node matrix{.name = unused_name(document, edit.node(node).name + "Matrix"),
                .parent = parent,
                .offset = position(from),
                .expressions = {{Property::offset, 0, spelt(from)}}};
    if (to != NodeId::none) {
      const Vec3 link = position(to) - position(from);
      matrix.rotate = degrees(heading(xy(link)));
      matrix.expressions.push_back(
          {Property::rotate, 0, text("Rotate({};{};.Rotate)", spelt(to), spelt(from))});
      if (stretch && length(link) == 0)
        return fail(
            "the two points are at one place, so there is no length to stretch; move one first");
      if (stretch)
        matrix.expressions.push_back(
            {Property::scale, 0,
             text("[Distance({};{}) / {}, 1]", spelt(to), spelt(from), length(link))});
    }
    const Affine compensation = inverse(to_affine(matrix.local())).value();

    // The new group takes the node's own place among its siblings, so draw order and switches hold.
    const std::vector<Range> ranges = document.ranges;
    const std::vector<LinkMeasure> links = measure_links(document);
    RW_ASSIGN(const NodeId added, edit.add(std::move(matrix)));
    move_after(document, added, node);
    edit.node(node).parent = added;
    RW_TRY(reparent(document, node, added, compensation));
    document.ranges = ranges;
    restate_ranges(document, links);
    return {};
  }

  [[nodiscard]] Result<> check(const Edit& edit) const {
    const std::string name = in_quotes(edit.node(node).name);
    const Node* matrix = attachment_of(edit.document, node);
    if (matrix && matrix->name.starts_with(edit.node(node).name + "Matrix"))
      return fail("{} is attached already; detach it first", name);
    if (from == to) return fail("from and to are the same; leave out to, to follow one point");
    if (stretch && to == NodeId::none) return fail("stretch needs two points; give to as well");
    for (const NodeId point : {from, to}) {
      if (point == NodeId::none || !edit.document.is_within(point, node)) continue;
      return fail(
          "a cycle: {} moves with {}, which so cannot follow it; re-parent it outside first",
          in_quotes(edit.node(point).name), name);
    }
    return {};
  }
};

struct Detach {
  NodeId node = NodeId::none;

  static constexpr std::string_view kName = "detach";
  static constexpr std::string_view kHelp =
      "Undoes `attach`, and leaves the node where it stands at rest.";
  static constexpr std::string_view kExample = R"({"do":"detach","node":"body"})";
  static constexpr auto fields() {
    return std::tuple{field("node", &Detach::node, "What was attached.").required()};
  }

  Result<> apply(Edit& edit) const {
    Document& document = edit.document;
    const Node* attachment = attachment_of(document, node);
    if (!attachment)
      return fail("{} is not attached; attach it first, or use reparent",
                  in_quotes(edit.node(node).name));
    const NodeId matrix = attachment->id;
    NodeId hung = node;
    while (edit.node(hung).parent != matrix) hung = edit.node(hung).parent;

    RW_ASSIGN(const auto rig, compile(document, edit.host.limits));
    Instance instance(rig, {.physics = false});
    instance.show();
    const Affine local = to_affine(instance.pose().local(rig->number_of(edit.node(matrix).name)));
    const NodeId parent = edit.node(matrix).parent;
    if (children_of(document, matrix).size() > 1) return reparent(document, hung, parent, local);

    const std::vector<Range> ranges = document.ranges;
    const std::vector<LinkMeasure> links = measure_links(document);
    RW_TRY(reparent(document, hung, matrix, local));
    RW_TRY(dissolve(document, matrix));
    if (hung != node && changes_nothing(document, edit.node(hung)))
      RW_TRY(dissolve(document, hung));
    document.ranges = ranges;
    restate_ranges(document, links);
    return {};
  }
};

}  // namespace

void add_attach_commands(Registry& registry) {
  registry.add<Attach>();
  registry.add<Detach>();
}

}  // namespace rigwright
