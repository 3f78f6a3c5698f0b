#include "runtime/skin_stage.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/rig.hpp"

namespace rigwright {
namespace {

std::size_t most_joints(const Skins& skins) {
  std::size_t most = 0;
  for (const Binding& binding : skins.bindings) most = std::max(most, binding.nodes.size());
  return most;
}

void aim_at(Vec3Planes& planes, std::size_t first_vertex, std::size_t attribute, SkinPlanes& out) {
  if (planes.empty()) return;
  out[3 * attribute] = planes.x.data() + first_vertex;
  out[3 * attribute + 1] = planes.y.data() + first_vertex;
  out[3 * attribute + 2] = planes.z.data() + first_vertex;
}

}  // namespace

SkinStage::SkinStage(const Rig& rig, std::optional<Skinning> skinning)
    : skinning_(skinning), palettes_(most_joints(rig.skins)), mirrored_(rig.surfaces.size()) {
  std::size_t room = 0;
  for (const SurfaceSkin& surface : rig.skins.surfaces) {
    if (!surface.mesh.morphs.empty()) room = std::max(room, surface.mesh.rest.size());
  }
  morph_room_.resize(room);
}

SkinStage::SkinStage(const Rig& rig, std::optional<Skinning> skinning, Frame& frame)
    : SkinStage(rig, skinning) {
  std::size_t vertices = 0;
  std::uint32_t attributes = 1;
  for (const SurfaceSkin& surface : rig.skins.surfaces) {
    vertices += surface.mesh.vertex_count();
    attributes = std::max(attributes, surface.mesh.attributes);
  }
  frame.positions.resize(vertices);
  frame.normals.resize(attributes > 1 ? vertices : 0);
  frame.tangents.resize(attributes > 2 ? vertices : 0);
}

void SkinStage::each_surface(const Rig& rig, const PoseView& pose, std::span<const Affine> world,
                             const auto& write) {
  const std::vector<SurfaceSkin>& skins = rig.skins.surfaces;
  Palette joints;
  for (std::uint32_t s = 0; s < skins.size(); ++s) {
    const bool shared =
        rig.skins.shares_joints(s) && skins[s].mesh.attributes <= skins[s - 1].mesh.attributes;
    if (shared) {
      mirrored_[s] = palettes_.mostly_mirrored(skins[s].joint_shares);
    } else {
      joints = palette(rig, s, world);
    }
    write(rig.surfaces[s], skins[s].mesh, morphed(rig, s, pose), joints);
  }
}

void SkinStage::run(const Rig& rig, const PoseView& pose, Frame& frame) {
  each_surface(rig, pose, frame.world,
               [&](const Surface& surface, const SkinMesh& mesh, std::span<const float> vertices,
                   const Palette& joints) {
                 SkinPlanes out{};
                 aim_at(frame.positions, surface.first_vertex, 0, out);
                 aim_at(frame.normals, surface.first_vertex, 1, out);
                 aim_at(frame.tangents, surface.first_vertex, 2, out);
                 skin(mesh, vertices, joints, out);
               });
}

void SkinStage::run(const Rig& rig, const PoseView& pose, std::span<const Affine> world,
                    const VertexBuffer& out) {
  std::size_t first = 0;
  each_surface(rig, pose, world,
               [&](const Surface& surface, const SkinMesh& mesh, std::span<const float> vertices,
                   const Palette& joints) {
                 const std::size_t count = surface.vertices_in(out.order);
                 skin_into(mesh, vertices, joints, out.part(first, count));
                 first += count;
               });
}

void SkinStage::write_matrices(const Rig& rig, std::span<const Affine> world,
                               std::span<float> matrices) {
  for (std::uint32_t s = 0; s < rig.skins.surfaces.size(); ++s) {
    if (!rig.skins.shares_joints(s)) {
      const auto own = palettes_.linear(rig.skins.binding_of(s), world, false).matrices;
      std::memcpy(matrices.data(), own.data(), own.size_bytes());
      matrices = matrices.subspan(own.size_bytes() / sizeof(float));
    }
    mirrored_[s] = palettes_.mostly_mirrored(rig.skins.surfaces[s].joint_shares);
  }
}

void SkinStage::trade_room(SkinStage& other) {
  std::swap(palettes_, other.palettes_);
  morph_room_.swap(other.morph_room_);
  mirrored_.swap(other.mirrored_);
}

void SkinStage::skin_surface(const Rig& rig, std::uint32_t surface, const PoseView& pose,
                             std::span<const Affine> world, Vec3Planes& positions) {
  SkinPlanes out{};
  aim_at(positions, 0, 0, out);
  skin(rig.skins.surfaces[surface].mesh, morphed(rig, surface, pose), palette(rig, surface, world),
       out);
}

Palette SkinStage::palette(const Rig& rig, std::uint32_t surface, std::span<const Affine> world) {
  const SurfaceSkin& own = rig.skins.surfaces[surface];
  const Binding& binding = rig.skins.binding_of(surface);
  const bool normals = own.mesh.attributes > 1;
  const bool dual = own.weighted && skinning_.value_or(own.skinning) == Skinning::dqs;
  const Palette joints =
      dual ? palettes_.dual(binding, world, normals) : palettes_.linear(binding, world, normals);
  mirrored_[surface] = palettes_.mostly_mirrored(own.joint_shares);
  return joints;
}

std::span<const float> SkinStage::morphed(const Rig& rig, std::uint32_t surface,
                                          const PoseView& pose) {
  const SkinMesh& mesh = rig.skins.surfaces[surface].mesh;
  if (mesh.morphs.empty()) return mesh.rest;
  const std::uint32_t first = pose.layout.morph_slot(rig.first_morph[rig.surfaces[surface].node]);
  return morph(mesh, pose.values.subspan(first, mesh.morphs.size()), morph_room_);
}

}  // namespace rigwright
