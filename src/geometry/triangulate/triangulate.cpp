#include "geometry/triangulate/triangulate.hpp"

#include <limits>

#include "geometry/triangulate/constrain.hpp"
#include "geometry/triangulate/refine.hpp"

namespace rigwright {
namespace {

/// Lattice steps in one unit of the outline: the largest power of two that keeps it within reach.
Result<double> lattice_scale(std::span<const Loop> loops) {
  float largest = 1e-12F;
  for (const Loop& loop : loops) {
    for (const Vec2 point : loop) {
      if (!is_finite(point)) return fail("the outline has a point that is not a finite number");
      largest = std::max({largest, std::abs(point.x), std::abs(point.y)});
    }
  }
  return std::ldexp(static_cast<double>(lattice::kReach), -std::ilogb(largest) - 1);
}

std::vector<std::vector<lattice::Point>> snapped(std::span<const Loop> loops, double scale) {
  std::vector<std::vector<lattice::Point>> polygons;
  for (const Loop& loop : loops) {
    auto& polygon = polygons.emplace_back();
    for (const Vec2 p : loop) polygon.push_back(lattice::rounded(p.x * scale, p.y * scale));
  }
  return polygons;
}

Vec2 unsnapped(lattice::Point p, double scale) {
  return {static_cast<float>(static_cast<double>(p.x) / scale),
          static_cast<float>(static_cast<double>(p.y) / scale)};
}

double enclosed_area(const lattice::Triangulation& mesh) {
  double area = 0;
  for (int edge = 0; edge < mesh.edge_count(); edge += 3) {
    const auto [a, b, c] = mesh.corners(edge);
    area += static_cast<double>(orientation(a, b, c)) / 2;
  }
  return area;
}

FlatMesh flattened(const lattice::Triangulation& mesh, double scale) {
  FlatMesh flat;
  std::vector<std::uint32_t> numbers(mesh.vertex_count());
  for (int vertex = 0; vertex < mesh.vertex_count(); ++vertex) {
    if (mesh.edge_from(vertex) == lattice::Triangulation::kNone) continue;
    numbers[vertex] = static_cast<std::uint32_t>(flat.points.size());
    flat.points.push_back(unsnapped(mesh.point(vertex), scale));
  }
  for (int edge = 0; edge < mesh.edge_count(); edge += 3) {
    flat.triangles.push_back(
        {numbers[mesh.from(edge)], numbers[mesh.from(edge + 1)], numbers[mesh.from(edge + 2)]});
  }
  return flat;
}

}  // namespace

float FlatMesh::area() const {
  float whole = 0;
  for (const Triangle& triangle : triangles) whole += area(triangle);
  return whole;
}

Box FlatMesh::box() const {
  Box around;
  for (const Vec2 point : points) around.add(xyz(point));
  return around;
}

Result<FlatMesh> triangulate(std::span<const Loop> loops, const MeshOptions& options) {
  if (!std::isfinite(options.spacing) || options.spacing < 0) {
    return fail("the mesh's spacing is {}; give a length of 0 or more", options.spacing);
  }
  const auto most = static_cast<int>(
      std::min<std::size_t>(options.most_vertices, std::numeric_limits<int>::max() / 8));
  std::size_t corners = 0;
  for (const Loop& loop : loops) corners += loop.size();
  if (corners > static_cast<std::size_t>(most)) {
    return fail("the outline has {} points, and the limit is {}; simplify it", corners, most);
  }

  RW_ASSIGN(const double scale, lattice_scale(loops));
  auto mesh = lattice::constrained_delaunay(snapped(loops, scale));
  if (!mesh) {
    const Vec2 at = unsnapped(mesh.error(), scale);
    return fail("the outline crosses itself at ({:g}, {:g}); move its edges apart", at.x, at.y);
  }
  if (mesh->edge_count() == 0) {
    return fail("the outline encloses nothing; give at least three points that are not in line");
  }
  if (options.spacing > 0) {
    const double spacing = options.spacing * scale;
    if (enclosed_area(*mesh) > most * spacing * spacing ||
        !refine(*mesh, {spacing, spacing * options.thin_share, most})) {
      return fail("a spacing of {:g} needs more than {} vertices; use a larger one",
                  options.spacing, most);
    }
    relax(*mesh);
  }
  return flattened(*mesh, scale);
}

}  // namespace rigwright
