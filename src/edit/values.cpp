#include "edit/values.hpp"

#include <algorithm>

#include "edit/siblings.hpp"
#include "kernels/clip/curve.hpp"

namespace rigwright {
namespace {

Result<Value> choice_named(Edit& edit, NodeId parent, const std::string& name) {
  RW_ASSIGN(const NodeId child, edit.node_named(name));
  const std::vector<NodeId> children = children_of(edit.document, parent);
  // Attach puts a group between a switch and its child, which still goes by its own name.
  const auto found = std::ranges::find_if(
      children, [&](NodeId each) { return edit.document.is_within(child, each); });
  if (found == children.end()) {
    return fail("{} is not a child of {}; re-parent it first", in_quotes(name),
                in_quotes(edit.node(parent).name));
  }
  return Value{static_cast<float>(found - children.begin())};
}

}  // namespace

Result<Quat> orientation_from(const Numbers& numbers) {
  const auto [x, y, z, w] = numbers.values;
  if (numbers.count == 3) return from_euler({radians(x), radians(y), radians(z)});
  const Quat given{x, y, z, w};
  const float squared = dot(given, given);
  if (numbers.count != 4 || squared < 1e-12F || squared > 1e12F) {
    return fail("an orientation is 3 angles in degrees, or a quaternion x y z w of length 1");
  }
  return std::abs(squared - 1) < 1e-6F ? given : normalized(given);
}

Result<Value> read_value(Edit& edit, Channel channel, const Json& json) {
  if (std::string name; channel.property == Property::choice && decode(json, name)) {
    return choice_named(edit, channel.node, name);
  }
  Numbers numbers;
  RW_TRY(within("value", decode(json, numbers)));
  return read_value(edit, channel, numbers);
}

Result<Value> read_value(const Edit& edit, Channel channel, const Numbers& numbers) {
  const Property property = channel.property;
  Value value = numbers.values;
  if (property == Property::orientation)
    return orientation_from(numbers).transform([](Quat q) { return as_value(q); });
  const PropertyInfo& info = info_of(property);
  if (numbers.count == info.components) return value;
  if (numbers.count == 1 && (property == Property::scale || property == Property::tint)) {
    return Value{value[0], value[0], value[0]};
  }
  if (numbers.count == 2 && info.components == 3) {
    value[2] = edit.node(channel.node).get(property)[2];
    return value;
  }
  return fail("{} takes {}, but the value has {}", info.name(),
              info.components == 1 ? "one number" : "2 or 3 numbers", numbers.count);
}

}  // namespace rigwright
