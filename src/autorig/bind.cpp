#include "autorig/bind.hpp"

#include <algorithm>
#include <vector>

#include "autorig/bends.hpp"
#include "geometry/weights/flat_weights.hpp"

namespace rigwright {
namespace {

struct Armature {
  std::vector<Joint> joints;
  /// In the world.
  std::vector<FlatBone> segments;
};

Result<Armature> armature_of(const Document& document, std::span<const NodeId> bones,
                             std::span<const BoneReach> further, const Affine& mesh_world) {
  const auto is_bone = [&](NodeId id) { return std::ranges::find(bones, id) != bones.end(); };
  Armature armature;
  for (const Node& bone : document.nodes) {
    if (!is_bone(bone.id)) continue;
    const Affine world = document.rest_world(bone.id);
    std::vector<Vec2> ends;
    for (const Node& child : document.nodes) {
      if (child.parent == bone.id && is_bone(child.id)) ends.push_back(xy(world * child.offset));
    }
    for (const BoneReach& reach : further) {
      if (reach.bone == bone.id) ends.push_back(reach.to);
    }
    if (ends.empty() && is_bone(bone.parent)) continue;
    if (ends.empty()) ends.push_back(xy(world.origin));

    const std::optional<Affine> undone = inverse(world);
    if (!undone)
      return fail("{} has a zero scale, so nothing can bind to it", in_quotes(bone.name));
    const auto joint = static_cast<std::uint32_t>(armature.joints.size());
    armature.joints.push_back({bone.id, *undone * mesh_world});
    for (const Vec2 end : ends) armature.segments.push_back({joint, xy(world.origin), end});
  }
  return armature;
}

}  // namespace

Result<> bind_flat_mesh(Document& document, NodeId mesh, std::span<const NodeId> bones,
                        std::span<const BoneReach> further) {
  Node* node = document.find(mesh);
  if (node == nullptr || node->as<Mesh>() == nullptr) return fail("only a mesh can be bound");
  const Affine mesh_world = document.rest_world(mesh);
  RW_ASSIGN(Armature armature, armature_of(document, bones, further, mesh_world));

  Mesh bound = *node->as<Mesh>();
  bound.joints = std::move(armature.joints);
  for (Primitive& primitive : bound.primitives) {
    std::vector<Vec2> points;
    for (const Vec3 p : primitive.geometry->positions) points.push_back(xy(mesh_world * p));
    RW_ASSIGN(primitive.weights,
              within(in_quotes(node->name),
                     solve_flat_weights(points, primitive.geometry->triangles, armature.segments)));
    if (bound.primitives.size() == 1)
      widen_bends(document, bound, points, primitive.geometry->triangles);
  }
  node->role = std::move(bound);
  return {};
}

}  // namespace rigwright
