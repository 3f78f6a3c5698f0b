#pragma once

#include "edit/edit.hpp"

namespace rigwright {

/// Reads a property's value as a script writes it. Two numbers keep the rest value's z, and one
/// serves as a whole scale or tint. An orientation is a quaternion or Euler angles in degrees, and
/// a switch's choice is a number or a child's name.
[[nodiscard]] Result<Value> read_value(Edit& edit, Channel channel, const Json& json);
[[nodiscard]] Result<Value> read_value(const Edit& edit, Channel channel, const Numbers& numbers);

/// From 4 numbers, a quaternion at unit length; from 3, degrees about x, then y, then z.
[[nodiscard]] Result<Quat> orientation_from(const Numbers& numbers);

}  // namespace rigwright
