#include <algorithm>

#include "document/range_systems.hpp"
#include "edit/commands/arguments.hpp"
#include "edit/commands/commands.hpp"
#include "edit/posed.hpp"
#include "edit/values.hpp"

namespace rigwright {
namespace {

/// Writes the changes, and the places to which ranges then pull other control points.
Result<> write_pose(Edit& edit, const MomentArguments& moment, Posed& posed,
                    const Result<PoseChanges>& changes) {
  RW_TRY(changes);
  const std::vector<RangeSystem> systems = range_systems(edit.document);
  for (const PoseChange& change : *changes) {
    RW_TRY(moment.write(edit, change));
    const auto [id, property, index] = change.channel;
    const auto system = std::ranges::find_if(
        systems, [&](const RangeSystem& each) { return std::ranges::contains(each.points, id); });
    if (property != Property::offset || system == systems.end()) continue;
    if (edit.node(id).as<Point>()->fixed) continue;
    posed.pull(edit.node(id), {change.value[0], change.value[1], change.value[2]});
    const Poser pulled = posed.poser(edit.document);
    for (const NodeId point : system->points) {
      if (edit.node(point).is_driven(property)) continue;
      RW_TRY(moment.write(edit, {{point, property}, pulled.value({point, property})}));
    }
  }
  return {};
}

struct TransformNode : MomentArguments {
  NodeId node = NodeId::none;
  std::optional<Vec3> to;
  std::optional<float> turn;
  Vec3 axis{0, 0, 1};
  std::optional<Numbers> scale;

  static constexpr std::string_view kName = "transform";
  static constexpr std::string_view kHelp =
      "Moves, turns or scales a node as it is seen, whatever its parents do. With a clip it keys "
      "the change, and a first key is joined by the rest value at the clip's start, and at the end "
      "of a loop. A control point's ranges pull the others along.";
  static constexpr std::string_view kExample =
      R"({"do":"transform","node":"b1","turn":30,"clip":"walk","time":0.5})";
  static constexpr auto fields() {
    using T = TransformNode;
    return fields_with(
        field("node", &T::node, "What to change.").required(),
        field("to", &T::to, "Where it goes, in the rig's space."),
        field("turn", &T::turn, "Degrees to turn it by, anticlockwise about `axis`."),
        field("axis", &T::axis, "In the rig's space."),
        field("scale", &T::scale, "What to multiply its size by: on all axes, or on each."));
  }

  Result<> apply(Edit& edit) const {
    if (!to && !turn && !scale) return fail(R"(give "to", "turn" or "scale")");
    RW_ASSIGN(Posed posed, Posed::of(edit.document, *this, edit.host.limits));
    const Poser poser = posed.poser(edit.document);
    if (turn) RW_TRY(write_pose(edit, *this, posed, poser.turned(node, axis, *turn)));
    if (scale) RW_TRY(write_pose(edit, *this, posed, poser.scaled(node, factors(edit.document))));
    return to ? write_pose(edit, *this, posed, poser.moved(node, *to)) : Result<>{};
  }

  [[nodiscard]] Vec3 factors(const Document& document) const {
    const auto& given = scale.value_or(Numbers{{1}, 1});
    const auto [x, y, z, unused] = given.values;
    if (given.count == 1) return {x, x, document.space == Space::flat ? 1 : x};
    return {x, y, given.count == 2 ? 1 : z};
  }
};

struct Reach : MomentArguments {
  NodeId tip = NodeId::none;
  Vec3 to;
  std::uint32_t bones = 4;

  static constexpr std::string_view kName = "reach";
  static constexpr std::string_view kHelp =
      "Poses a limb by its tip: the bones above turn, within their limits, to bring it to a place. "
      "Where IK holds the limb, its target moves instead. A node with no bone above it just moves. "
      "With a clip it keys the pose, as `transform` does.";
  static constexpr std::string_view kExample =
      R"({"do":"reach","tip":"b2","to":[50,40],"clip":"walk","time":0.5})";
  static constexpr auto fields() {
    return fields_with(field("tip", &Reach::tip, "The node to bring there.").required(),
                       field("to", &Reach::to, "A place in the rig's space.").required(),
                       field("bones", &Reach::bones,
                             "The most that turn. They stop short of where the skeleton forks.")
                           .between(1, 64));
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Posed posed, Posed::of(edit.document, *this, edit.host.limits));
    return write_pose(edit, *this, posed, posed.poser(edit.document).reached(tip, to, bones));
  }
};

struct PosedValue {
  std::string property;
  PropertyValue value;

  static constexpr auto fields() {
    return std::tuple{field("property", &PosedValue::property, "Such as `body.rotate`.").required(),
                      field("value", &PosedValue::value, "What it becomes.").required()};
  }
};

struct SetPose : MomentArguments {
  std::vector<PosedValue> values;

  static constexpr std::string_view kName = "pose";
  static constexpr std::string_view kHelp =
      "Gives several properties a value, and keeps their expressions. With a clip it keys them, as "
      "`transform` does.";
  static constexpr std::string_view kExample =
      R"({"do":"pose","values":[{"property":"b1.rotate","value":30}],"clip":"walk","time":0.5})";
  static constexpr auto fields() {
    return fields_with(field("values", &SetPose::values, "What to change.").required());
  }

  Result<> apply(Edit& edit) const {
    for (const PosedValue& each : values) {
      RW_ASSIGN(const Channel channel, edit.channel_named(each.property));
      RW_ASSIGN(const Value value, read_value(edit, channel, *each.value.json));
      RW_TRY(write(edit, {channel, value}));
    }
    return {};
  }
};

}  // namespace

void add_posing_commands(Registry& registry) {
  registry.add<TransformNode>();
  registry.add<Reach>();
  registry.add<SetPose>();
}

}  // namespace rigwright
