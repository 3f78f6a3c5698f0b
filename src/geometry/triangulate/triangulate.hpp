#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/mesh.hpp"
#include "base/result.hpp"
#include "geometry/trace/outline.hpp"
#include "math/box.hpp"

namespace rigwright {

/// Triangles in the plane. Each is anticlockwise and has area, and each point is a corner of one.
struct FlatMesh {
  std::vector<Vec2> points;
  std::vector<Triangle> triangles;

  [[nodiscard]] float area(const Triangle& t) const {
    return std::abs(signed_area(points[t[0]], points[t[1]], points[t[2]]));
  }
  [[nodiscard]] Vec2 middle(const Triangle& t) const {
    return (points[t[0]] + points[t[1]] + points[t[2]]) / 3;
  }
  [[nodiscard]] float area() const;
  [[nodiscard]] Box box() const;
};

struct MeshOptions {
  /// The usual length of an edge, in the outline's units. With 0, no points are added.
  float spacing = 0;
  /// The share of `spacing` used in parts so thin that one triangle spans them.
  float thin_share = 1;
  /// An outline that needs more vertices than this is refused.
  std::size_t most_vertices = 200'000;
};

/// A constrained Delaunay mesh of what `loops` enclose, by the even-odd rule, so that they may wind
/// either way. No angle is under 25 degrees, except at a sharper corner of the outline or beside
/// detail finer than an eighth of the spacing. Repeated points, spikes and loops that touch are
/// accepted; it fails if edges cross, a number is not finite, or nothing is enclosed.
[[nodiscard]] Result<FlatMesh> triangulate(std::span<const Loop> loops, const MeshOptions& options);

}  // namespace rigwright
