#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "kernels/skin/palette.hpp"
#include "kernels/skin/skin_mesh.hpp"
#include "kernels/skin/vertex_buffer.hpp"

// Morphing and skinning, on the widest SIMD that the processor has. Nothing here allocates.
// Normals and tangents come out in the right direction, but not at unit length.
namespace rigwright {

/// `mesh.rest` with each morph target added at its weight. That is `mesh.rest` itself when every
/// weight is zero; otherwise it is made in `room`, which must be at least as long.
[[nodiscard]] std::span<const float> morph(const SkinMesh& mesh, std::span<const float> weights,
                                           std::span<float> room);

/// The x, y and z planes of positions, then of normals, then of tangents. Each has room for the
/// mesh's `vertex_count()`. Null planes at the end are not written, nor any that the mesh lacks.
using SkinPlanes = std::array<float*, 9>;

/// Skins `vertices`, which is `mesh.rest` or what `morph` made of it, in the engine's order.
void skin(const SkinMesh& mesh, std::span<const float> vertices, const Palette& palette,
          const SkinPlanes& out);

/// The same to the last bit, with each vertex's numbers side by side. Normals that the mesh lacks
/// are zero.
void skin_into(const SkinMesh& mesh, std::span<const float> vertices, const Palette& palette,
               const VertexBuffer& out);

/// The scalar twin of all the above: one vertex's position, normal and tangent, from its source.
[[nodiscard]] std::array<Vec3, 3> skin_vertex(const SkinSource& source, std::size_t vertex,
                                              std::span<const float> morph_weights,
                                              const Palette& palette);

}  // namespace rigwright
