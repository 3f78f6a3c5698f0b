#pragma once

#include <cstddef>
#include <vector>

#include "geometry/medial/axis_point.hpp"
#include "geometry/medial/silhouette.hpp"

namespace rigwright::medial {

struct RidgePoint {
  AxisPoint point;
  std::vector<std::size_t> neighbours;
};

/// The least that counts as a limb.
struct LeastLimb {
  /// How far it sticks out, as a share of the figure's diagonal and of the radius that it leaves.
  float reach = 0.05F;
  float reach_over_radius = 0.3F;
  /// Its share of the area, unless it is long: a whisker or a thorn has less.
  float area = 0.0055F;
};

/// A tree of at least three points along the ridges of the depth, whose leaves are limbs' tips.
///
/// As in TEASAR (Sato et al. 2000), the place furthest from all discs of the tree so far is joined
/// to it along a ridge, again and again, until what sticks out is too small to be a limb.
[[nodiscard]] std::vector<RidgePoint> trace_ridges(const Silhouette& shape,
                                                   const LeastLimb& least = {});

}  // namespace rigwright::medial
