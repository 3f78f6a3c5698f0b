#include <algorithm>

#include "edit/commands/commands.hpp"
#include "edit/roles.hpp"
#include "edit/values.hpp"

namespace rigwright {
namespace {

struct AnyValue : AnyJson {
  static constexpr std::string_view kTakes = "what the property or the setting takes";
};

struct SetProperty {
  std::string property;
  AnyValue value;
  std::optional<std::string> expression;

  static constexpr std::string_view kName = "set";
  static constexpr std::string_view kHelp =
      "Sets a [property](#properties) of a node, or any of the [settings](#settings) of its kind. "
      "A value alone replaces the property's expression; give both to have both.";
  static constexpr std::string_view kExample =
      R"({"do":"set","property":"body.offset","value":[1,2]})";
  static constexpr auto fields() {
    using S = SetProperty;
    return std::tuple{
        field("property", &S::property, "Such as `body.rotate` or `sheet.soft.damping`.")
            .required(),
        field("value", &S::value, "Its value at rest. `null` removes an optional setting."),
        field("expression", &S::expression, "A formula for a property. An empty one removes it.")};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(const auto parts, edit.split_path(property));
    const auto [id, path] = parts;
    if (!value && !expression) return fail("give {} a value or an expression", in_quotes(property));
    if (const auto channel = channel_of(edit.node(id), path)) return set_channel(edit, *channel);

    const std::vector<Member>& settings = shape_of_role(edit.node(id).role).members;
    const std::string_view head = path.substr(0, path.find_first_of(".["));
    if (!std::ranges::contains(settings, head, &Member::name)) {
      return no_such_property(edit.node(id), path, settings);
    }
    if (expression)
      return fail("{} cannot change while a rig plays; give it a value", in_quotes(property));
    return set_role(edit, id, *value.json, path);
  }

  Result<> set_channel(Edit& edit, Channel channel) const {
    Node& node = edit.node(channel.node);
    if (value) {
      RW_ASSIGN(const Value rest, read_value(edit, channel, *value.json));
      node.set(channel.property, channel.index, rest);
    }
    const auto old = std::ranges::find_if(node.expressions, [&](const Expression& each) {
      return each.property == channel.property && each.index == channel.index;
    });
    const auto place = old == node.expressions.end() ? old : node.expressions.erase(old);
    if (expression && !expression->empty()) {
      node.expressions.insert(place, {channel.property, channel.index, *expression});
    }
    return {};
  }
};

struct SetSpace {
  Space space = Space::flat;

  static constexpr std::string_view kName = "set_space";
  static constexpr std::string_view kHelp =
      "Says whether the rig is flat art, painted in draw order, or a solid model with depth.";
  static constexpr std::string_view kExample = R"({"do":"set_space","space":"3d"})";
  static constexpr auto fields() {
    return std::tuple{field("space", &SetSpace::space, "A new rig is flat.").required()};
  }

  Result<> apply(Edit& edit) const {
    edit.document.space = space;
    return {};
  }
};

}  // namespace

void add_property_commands(Registry& registry) {
  registry.add<SetProperty>();
  registry.add<SetSpace>();
}

}  // namespace rigwright
