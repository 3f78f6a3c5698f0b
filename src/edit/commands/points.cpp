#include <algorithm>

#include "compile/compile.hpp"
#include "document/range_systems.hpp"
#include "edit/commands/commands.hpp"
#include "runtime/instance.hpp"

namespace rigwright {
namespace {

auto find_range(Document& document, NodeId from, NodeId to) {
  return std::ranges::find_if(document.ranges,
                              [&](const Range& r) { return r.from == from && r.to == to; });
}

struct BoneTool {
  std::vector<std::string> points;
  Vec3 from;
  Vec3 to;
  NodeId parent = NodeId::none;

  static constexpr std::string_view kName = "bone_tool";
  static constexpr std::string_view kHelp =
      "Makes two control points, with a range that holds their distance.";
  static constexpr std::string_view kExample =
      R"({"do":"bone_tool","points":["point1","point2"],"from":[0,0],"to":[50,0]})";
  static constexpr auto fields() {
    return std::tuple{
        field("points", &BoneTool::points, "The names of the two new points.").required(),
        field("from", &BoneTool::from, "The first one's offset.").required(),
        field("to", &BoneTool::to, "The second one's offset.").required(),
        field("parent", &BoneTool::parent, "The node that both hang under.")};
  }

  Result<> apply(Edit& edit) const {
    if (points.size() != 2) return fail("points must hold two names, not {}", points.size());
    if (from == to) return fail("from and to are the same place; a bone needs some length");
    RW_ASSIGN(const NodeId first,
              edit.add({.name = points[0], .parent = parent, .role = Point{}, .offset = from}));
    RW_ASSIGN(const NodeId second,
              edit.add({.name = points[1], .parent = parent, .role = Point{}, .offset = to}));
    const float size = distance(from, to);
    edit.document.ranges.push_back({.from = first, .to = second, .distance = Vec2{size, size}});
    return {};
  }
};

struct SetRange {
  NodeId from = NodeId::none;
  NodeId to = NodeId::none;
  std::optional<Vec2> distance;
  std::optional<Vec2> angle;

  static constexpr std::string_view kName = "range";
  static constexpr std::string_view kHelp =
      "Bounds the link between two control points. If it has a range already, the bounds that are "
      "left out stay.";
  static constexpr std::string_view kExample =
      R"({"do":"range","from":"p0","to":"p1","distance":[60,140],"angle":[-80,80]})";
  static constexpr auto fields() {
    return std::tuple{
        field("from", &SetRange::from, "The point that the link starts at.").required(),
        field("to", &SetRange::to, "The point that it leads to.").required(),
        field("distance", &SetRange::distance, "Its least and greatest length.").at_least(0),
        field("angle", &SetRange::angle,
              "Its least and greatest angle, from its direction now, which turns with the link "
              "that leads to `from`.")
            .between(-360, 360)};
  }

  Result<> apply(Edit& edit) const {
    RW_TRY(edit.expect_kind(from, NodeKind::point));
    RW_TRY(edit.expect_kind(to, NodeKind::point));
    Document& document = edit.document;
    if (find_range(document, from, to) == document.ranges.end()) {
      const std::vector<LinkMeasure> before = measure_links(document);
      document.ranges.push_back({.from = from, .to = to});
      restate_ranges(document, before);
    }
    const auto range = find_range(document, from, to);
    if (distance) range->distance = distance;
    if (angle) {
      range->angle = angle;
      range->zero_angle = measure_links(document)[range - document.ranges.begin()].angle;
    }
    return {};
  }
};

struct RemoveRange {
  NodeId from = NodeId::none;
  NodeId to = NodeId::none;

  static constexpr std::string_view kName = "remove_range";
  static constexpr std::string_view kHelp = "Removes the range between two control points.";
  static constexpr std::string_view kExample = R"({"do":"remove_range","from":"p0","to":"p1"})";
  static constexpr auto fields() {
    return std::tuple{
        field("from", &RemoveRange::from, "The point that the link starts at.").required(),
        field("to", &RemoveRange::to, "The point that it leads to.").required()};
  }

  Result<> apply(Edit& edit) const {
    Document& document = edit.document;
    const auto range = find_range(document, from, to);
    if (range == document.ranges.end()) {
      return fail("no range leads from {} to {}; check their order",
                  in_quotes(edit.node(from).name), in_quotes(edit.node(to).name));
    }
    const std::vector<LinkMeasure> before = measure_links(document);
    document.ranges.erase(range);
    restate_ranges(document, before);
    return {};
  }
};

struct Drag {
  NodeId point = NodeId::none;
  Vec3 to;

  static constexpr std::string_view kName = "drag";
  static constexpr std::string_view kHelp =
      "Moves a control point, and its ranges pull the others along. A fixed point stays, and then "
      "the dragged one stops at its nearest.";
  static constexpr std::string_view kExample = R"({"do":"drag","point":"p2","to":[300,40]})";
  static constexpr auto fields() {
    return std::tuple{field("point", &Drag::point, "The point to move.").required(),
                      field("to", &Drag::to, "Where to, in the rig's space.").required()};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(const Point* role, edit.role<Point>(point));
    if (role->fixed) return {};
    const std::string& name = edit.node(point).name;
    if (edit.node(point).is_driven(Property::offset))
      return fail("an expression places {}; remove it, or drag what it follows", in_quotes(name));
    RW_ASSIGN(const auto rig, compile(edit.document, edit.host.limits));
    const std::uint32_t number = rig->number_of(name);
    const auto into_parent = inverse(world_of(rig->rest_world, rig->parents[number]));
    if (!into_parent)
      return fail("{} is under a zero scale, so it cannot move; change that scale first",
                  in_quotes(name));

    Instance instance(rig, {.physics = false});
    instance.show();
    instance.move(number, *into_parent * to);
    instance.show();
    for (const NodeId id : linked_points(edit.document)) {
      Node& node = edit.node(id);
      if (!node.is_driven(Property::offset))
        node.offset = instance.pose().vec3(Plane::offset_x, rig->number_of(node.name));
    }
    return {};
  }

  [[nodiscard]] std::vector<NodeId> linked_points(const Document& document) const {
    for (RangeSystem& system : range_systems(document)) {
      if (std::ranges::contains(system.points, point)) return std::move(system.points);
    }
    return {point};
  }
};

}  // namespace

void add_point_commands(Registry& registry) {
  registry.add<BoneTool>();
  registry.add<SetRange>();
  registry.add<RemoveRange>();
  registry.add<Drag>();
}

}  // namespace rigwright
