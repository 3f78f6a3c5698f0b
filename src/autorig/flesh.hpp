#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "geometry/medial/axis_point.hpp"

namespace rigwright::autorig {

/// Discs in a row.
using Flesh = std::vector<AxisPoint>;

[[nodiscard]] float length_of(std::span<const AxisPoint> flesh);

/// The radius that a share of the discs are under.
[[nodiscard]] float radius_at_rank(std::span<const AxisPoint> flesh, float share);

/// The first disc that is `length` or more along, or else the last.
[[nodiscard]] std::size_t index_at(std::span<const AxisPoint> flesh, float length);

/// How far a place is outside the nearest of the discs; negative inside one.
[[nodiscard]] float clearance(std::span<const AxisPoint> discs, Vec2 place);

/// Discs from one to the other, both included, about `step` apart.
[[nodiscard]] Flesh straight_flesh(const AxisPoint& from, const AxisPoint& to, float step);

}  // namespace rigwright::autorig
