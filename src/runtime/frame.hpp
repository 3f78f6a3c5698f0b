#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/aligned.hpp"
#include "base/mesh.hpp"
#include "kernels/skin/vertex_buffer.hpp"
#include "math/matrix.hpp"
#include "runtime/material.hpp"

namespace rigwright {

/// What never changes about one primitive, in the engine's vertex order. That order is padded, so
/// some vertices belong to no triangle: measure over `triangles` or `engine_index`.
struct Surface {
  std::uint32_t node = 0;
  Material material;
  std::vector<Triangle> triangles;
  /// Texture coordinates, from (0, 0) at the picture's top left to (1, 1). May be empty.
  std::vector<Vec2> uvs;
  /// Linear colours that multiply the material's. May be empty.
  std::vector<Vec4> colours;
  /// For each of the source's vertices, where the engine keeps it.
  std::vector<std::uint32_t> engine_index;
  /// The index in a `Frame`'s arrays of engine vertex 0, and how many follow, padding included.
  std::uint32_t first_vertex = 0;
  std::uint32_t vertex_count = 0;

  [[nodiscard]] std::size_t vertices_in(VertexOrder order) const {
    return order == VertexOrder::engine ? vertex_count : engine_index.size();
  }
};

/// Vectors stored a plane to an axis, which is how the kernels write them.
struct Vec3Planes {
  AlignedFloats x, y, z;

  [[nodiscard]] Vec3 operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }
  [[nodiscard]] bool empty() const { return x.empty(); }
  void resize(std::size_t count) {
    for (AlignedFloats* plane : {&x, &y, &z}) plane->resize(count);
  }
};

struct DrawItem {
  /// An index into the Rig's surfaces.
  std::uint32_t surface = 0;
  /// The product of the tints (sRGB) and opacities from the top of the tree down.
  Vec4 tint{1, 1, 1, 1};
  /// Whether a negative determinant has turned its front faces clockwise.
  bool mirrored = false;
};

/// A character at one moment, in world space: all that a renderer or `pose` needs beside the Rig.
struct Frame {
  /// A transform for each node.
  std::vector<Affine> world;
  /// The vertices of every surface, shown or not.
  Vec3Planes positions;
  /// Empty if no surface has them, and zero for a surface that has none. Not of unit length.
  Vec3Planes normals;
  Vec3Planes tangents;
  /// The visible surfaces, from back to front: by `order` summed down the tree, then in the order
  /// of the Rig's surfaces.
  std::vector<DrawItem> draw_list;
};

}  // namespace rigwright
