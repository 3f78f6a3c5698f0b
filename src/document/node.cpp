#include "document/node.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "kernels/clip/curve.hpp"

namespace rigwright {

bool Node::has(Property property, std::uint32_t index) const {
  const std::optional<NodeKind> only = info_of(property).only;
  if (only && *only != kind()) return false;
  return index < (property == Property::morph ? std::get<Mesh>(role).morphs.size() : 1);
}

bool Node::is_driven(Property property) const {
  return std::ranges::contains(expressions, property, &Expression::property);
}

Value Node::get(Property property, std::uint32_t index) const {
  switch (property) {
    case Property::offset: return as_value(offset);
    case Property::rotate: return {rotate};
    case Property::orientation: return as_value(orientation);
    case Property::scale: return as_value(scale);
    case Property::shear: return as_value(shear);
    case Property::opacity: return {opacity};
    case Property::tint: return as_value(tint);
    case Property::visible: return {visible ? 1.0F : 0.0F};
    case Property::order: return {order};
    case Property::choice: return {choice};
    case Property::weight: return {weight};
    case Property::morph: return {std::get<Mesh>(role).morphs[index].weight};
  }
  std::unreachable();
}

void Node::set(Property property, std::uint32_t index, const Value& value) {
  const auto [x, y, z, w] = value;
  switch (property) {
    case Property::offset: offset = {x, y, z}; break;
    case Property::rotate: rotate = x; break;
    case Property::orientation: orientation = {x, y, z, w}; break;
    case Property::scale: scale = {x, y, z}; break;
    case Property::shear: shear = {x, y, z}; break;
    case Property::opacity: opacity = x; break;
    case Property::tint: tint = {x, y, z}; break;
    case Property::visible: visible = x != 0; break;
    case Property::order: order = x; break;
    case Property::choice: choice = x; break;
    case Property::weight: weight = x; break;
    case Property::morph: std::get<Mesh>(role).morphs[index].weight = x; break;
  }
}

Transform Node::local() const {
  return {offset, normalized(orientation) * about_z(radians(rotate)), scale, shear};
}

void Node::set_local(const Affine& matrix) {
  const Transform parts = decompose(matrix, scale);
  // Adding zero turns -0 into 0, which reads better in a file.
  offset = parts.offset + Vec3{};
  scale = parts.scale + Vec3{};
  shear = parts.shear + Vec3{};
  const Quat turn = parts.rotation;
  if (square(turn.x) + square(turn.y) < 1e-14F) {
    orientation = {};
    const float angle = degrees(2 * std::atan2(turn.z, turn.w));
    rotate = angle + 360 * std::round((rotate - angle) / 360) + 0;
  } else {
    orientation = turn * about_z(-radians(rotate));
  }
}

std::string channel_name(const Node& node, Property property, std::uint32_t index) {
  const std::string name = text("{}.{}", node.name, info_of(property).name());
  return property == Property::morph ? text("{}[{}]", name, index) : name;
}

}  // namespace rigwright
