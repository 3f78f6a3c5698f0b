#pragma once

#include <cstdint>

#include "document/mesh.hpp"

namespace rigwright {

/// Calls `visit` with each list that has an item for each vertex, but for the weights.
template <class Visit>
void for_each_vertex_list(Mesh& mesh, std::uint32_t primitive, const Visit& visit) {
  Geometry& geometry = mesh.primitives[primitive].geometry.edit();
  const auto if_used = [&](auto&... lists) { ((lists.empty() ? void() : visit(lists)), ...); };
  if_used(geometry.positions, geometry.uvs, geometry.normals, geometry.tangents, geometry.colours);
  for (MorphDeltas& morph : geometry.morphs)
    if_used(morph.positions, morph.normals, morph.tangents);
  if (mesh.soft && primitive == 0) if_used(mesh.soft->softness.edit());
}

}  // namespace rigwright
