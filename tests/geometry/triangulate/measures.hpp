#pragma once

#include <map>
#include <set>

#include "base/islands.hpp"
#include "geometry/triangulate/triangulate.hpp"

namespace rigwright {

/// Twice the signed area. Doubles hold it exactly for points of one mesh.
inline double twice_area(Vec2 a, Vec2 b, Vec2 c) {
  return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

inline std::array<Vec2, 3> corners_of(const FlatMesh& mesh, const Triangle& triangle) {
  return {mesh.points[triangle[0]], mesh.points[triangle[1]], mesh.points[triangle[2]]};
}

/// NaN if any triangle is flat or clockwise.
inline double area_of(const FlatMesh& mesh) {
  double area = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const auto [a, b, c] = corners_of(mesh, triangle);
    area += twice_area(a, b, c) > 0 ? twice_area(a, b, c) / 2 : std::nan("");
  }
  return area;
}

/// For each directed edge, the angle that faces it, in degrees.
inline std::map<std::pair<std::uint32_t, std::uint32_t>, double> facing_angles(
    const FlatMesh& mesh) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, double> angles;
  for (Triangle t : mesh.triangles) {
    for (int turn = 0; turn < 3; ++turn, t = {t[1], t[2], t[0]}) {
      const auto [a, b, c] = corners_of(mesh, t);
      angles[{t[0], t[1]}] = degrees(std::atan2(twice_area(a, b, c), dot(a - c, b - c)));
    }
  }
  return angles;
}

inline double least_angle(const FlatMesh& mesh) {
  double least = 180;
  for (const auto& [edge, angle] : facing_angles(mesh)) least = std::min(least, angle);
  return least;
}

inline bool covers(const FlatMesh& mesh, Vec2 p) {
  return std::ranges::any_of(mesh.triangles, [&](const Triangle& triangle) {
    const auto [a, b, c] = corners_of(mesh, triangle);
    return twice_area(a, b, p) >= 0 && twice_area(b, c, p) >= 0 && twice_area(c, a, p) >= 0;
  });
}

inline std::size_t piece_count(const FlatMesh& mesh) {
  const std::vector<std::uint32_t> leaders = island_leaders(mesh.points.size(), mesh.triangles);
  std::set<std::uint32_t> pieces;
  for (const Triangle& triangle : mesh.triangles) pieces.insert(leaders[triangle[0]]);
  return pieces.size();
}

}  // namespace rigwright
