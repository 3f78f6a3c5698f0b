#include "edit/roles.hpp"

#include <algorithm>

#include "compile/mesh_checks.hpp"
#include "edit/art.hpp"

namespace rigwright {
namespace {

void* address_of(Role& role) {
  return std::visit([](auto& held) -> void* { return &held; }, role);
}

Result<> check_count(std::string_view list, std::size_t count, std::size_t wanted) {
  if (count == 0 || count == wanted) return {};
  return fail("the mesh has {} {} where it needs {}; set the lists together, or clear that one",
              count, list, wanted);
}

Result<> check_indices(std::string_view list, std::span<const std::uint32_t> indices,
                       std::size_t count) {
  const auto past = std::ranges::find_if(indices, [&](std::uint32_t i) { return i >= count; });
  if (past == indices.end()) return {};
  return fail("the mesh has no {} {}; it has {}, counted from 0", list, *past, count);
}

Result<> check_lists(const Primitive& primitive, const Mesh& mesh) {
  const Geometry& geometry = *primitive.geometry;
  const std::size_t count = geometry.positions.size();
  for (const Triangle& triangle : geometry.triangles)
    RW_TRY(check_indices("vertex", triangle, count));
  RW_TRY(check_count("uvs", geometry.uvs.size(), count));
  RW_TRY(check_count("normals", geometry.normals.size(), count));
  RW_TRY(check_count("tangents", geometry.tangents.size(), count));
  RW_TRY(check_count("colours", geometry.colours.size(), count));
  for (const MorphDeltas& morph : geometry.morphs) {
    for (const auto* deltas : {&morph.positions, &morph.normals, &morph.tangents}) {
      RW_TRY(check_count("morph deltas", deltas->size(), count));
    }
  }
  const Weights& weights = *primitive.weights;
  const std::uint64_t pairs = std::uint64_t{weights.influences} * count;
  if (weights.joints.size() != pairs || weights.values.size() != pairs) {
    return fail("the mesh's weights need {} joints and as many values; give those, or null", pairs);
  }
  return check_indices("joint", weights.joints, mesh.joints.size());
}

Result<> check_lists(const Mesh& mesh) {
  for (const Primitive& primitive : mesh.primitives) RW_TRY(check_lists(primitive, mesh));
  if (!mesh.soft) return {};
  const std::size_t count =
      mesh.primitives.empty() ? 0 : mesh.primitives[0].geometry->positions.size();
  for (const Pin& pin : mesh.soft->pins) RW_TRY(check_indices("vertex", pin.vertices, count));
  return check_count("softness values", mesh.soft->softness->size(), count);
}

}  // namespace

const Shape& shape_of_role(const Role& role) {
  return *std::visit([]<class T>(const T&) { return &shape_of<T>(); }, role);
}

Result<> set_role(Edit& edit, NodeId node, const Json& json, std::string_view path) {
  Role& role = edit.node(node).role;
  RW_TRY(edit.read(json, shape_of_role(role), address_of(role), path));
  for (const std::uint32_t* material : materials_of(edit.node(node))) {
    RW_TRY(check_material(edit.document, *material));
  }
  const Mesh* mesh = std::get_if<Mesh>(&role);
  return mesh ? check_lists(*mesh) : Result<>();
}

void for_each_reference(Role& role, const ReferenceVisitor& visit) {
  for_each_reference(shape_of_role(role), address_of(role), visit);
}

}  // namespace rigwright
