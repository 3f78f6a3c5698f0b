#include "document/property.hpp"

#include "base/text.hpp"

namespace rigwright {
namespace {

constexpr std::optional<NodeKind> kEveryKind;

constexpr auto kProperties = std::to_array<PropertyInfo>({
    {Property::offset, 3, Interpolation::numbers, Plane::offset_x, kEveryKind,
     "Its position in its parent's space."},
    {Property::rotate, 1, Interpolation::numbers, Plane::rotate, kEveryKind,
     "Degrees anticlockwise about its own z axis. It may pass 360."},
    {Property::orientation, 4, Interpolation::rotation, Plane::orientation_x, kEveryKind,
     "A 3D rotation that follows `rotate`, as a quaternion `x y z w`."},
    {Property::scale, 3, Interpolation::numbers, Plane::scale_x, kEveryKind,
     "Its size along each of its axes. A negative number mirrors."},
    {Property::shear, 3, Interpolation::numbers, Plane::shear_xy, kEveryKind,
     "How far x leans for each unit of y, x for each unit of z, and y for each unit of z."},
    {Property::opacity, 1, Interpolation::numbers, Plane::opacity, kEveryKind,
     "From 0 to 1. It multiplies down the tree."},
    {Property::tint, 3, Interpolation::numbers, Plane::tint_r, kEveryKind,
     "Red, green and blue, from 0 to 1. It multiplies down the tree."},
    {Property::visible, 1, Interpolation::held, Plane::visible, kEveryKind,
     "Whether it and all below it are drawn."},
    {Property::order, 1, Interpolation::held, Plane::order, kEveryKind,
     "Draw order: higher is in front. It adds down the tree; ties go to the later node."},
    {Property::choice, 1, Interpolation::held, Plane::choice, NodeKind::switch_,
     "Which child is shown, counting from 0. Any other number shows none."},
    {Property::weight, 1, Interpolation::numbers, Plane::weight, NodeKind::ik,
     "From 0, the pose as keyed, to 1, the pose as solved."},
    {Property::morph, 1, Interpolation::numbers, std::nullopt, NodeKind::mesh,
     "The weight of a morph target, as `morph[0]`."},
});

}  // namespace

std::span<const PropertyInfo> all_properties() { return kProperties; }

const PropertyInfo& info_of(Property property) {
  return kProperties[static_cast<std::size_t>(property)];
}

std::optional<Property> property_named(std::string_view name) {
  for (const PropertyInfo& info : kProperties) {
    if (same_ignoring_case(info.name(), name)) return info.property;
  }
  return std::nullopt;
}

}  // namespace rigwright
