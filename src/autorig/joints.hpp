#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "geometry/medial/axis_point.hpp"

namespace rigwright::autorig {

/// The `bones + 1` places, first and last included, that divide a stretch of axis into bones which
/// stay near it. Joints go to its bends, and are evenly spaced where it is straight.
[[nodiscard]] std::vector<Vec2> place_joints(std::span<const AxisPoint> points, std::size_t bones);

}  // namespace rigwright::autorig
