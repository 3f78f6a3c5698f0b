#pragma once

#include <cstdint>
#include <span>

#include "edit/edit.hpp"

namespace rigwright {

/// Fails unless each of `vertices` is below `count`.
[[nodiscard]] inline Result<> check_vertices(std::span<const std::uint32_t> vertices,
                                             std::size_t count) {
  for (const std::uint32_t vertex : vertices) {
    if (vertex < count) continue;
    return fail("there is no vertex {}; the mesh has {}, counted from 0", vertex, count);
  }
  return {};
}

/// A mesh that could be soft, and that has these vertices.
[[nodiscard]] inline Result<Mesh*> mesh_to_soften(const Edit& edit, NodeId id,
                                                  std::span<const std::uint32_t> vertices = {}) {
  RW_ASSIGN(Mesh* const mesh, edit.role<Mesh>(id));
  if (mesh->primitives.size() != 1) {
    return fail("{} has {} primitives; a soft mesh needs exactly one",
                in_quotes(edit.node(id).name), mesh->primitives.size());
  }
  RW_TRY(check_vertices(vertices, mesh->primitives[0].geometry->positions.size()));
  return mesh;
}

/// The arguments with which a command names one primitive of a mesh.
struct PrimitiveArguments {
  NodeId mesh = NodeId::none;
  std::uint32_t primitive = 0;

  /// A command's own fields, between these two.
  template <class... Fields>
  static constexpr auto fields_with(Fields... own) {
    using P = PrimitiveArguments;
    return std::tuple{field("mesh", &P::mesh, "A mesh node.").required(), own...,
                      field("primitive", &P::primitive, "Which of the mesh's primitives.")};
  }

  /// The mesh, if it has that primitive, and the primitive has these vertices.
  [[nodiscard]] Result<Mesh*> checked_mesh(const Edit& edit,
                                           std::span<const std::uint32_t> vertices = {}) const {
    RW_ASSIGN(Mesh * found, edit.role<Mesh>(mesh));
    if (primitive >= found->primitives.size()) {
      return fail("there is no primitive {}; the mesh has {}, counted from 0", primitive,
                  found->primitives.size());
    }
    RW_TRY(check_vertices(vertices, found->primitives[primitive].geometry->positions.size()));
    return found;
  }
};

}  // namespace rigwright
