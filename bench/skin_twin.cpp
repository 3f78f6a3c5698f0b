#include "bench/skin_twin.hpp"

#include <algorithm>

#include "bench/rows.hpp"

namespace rigwright {
namespace {

/// A picture's rectangle is made by `compile`, so the Document has no vertices for it.
Primitive sprite_corners(const Surface& surface, const SkinMesh& mesh) {
  Geometry quad;
  for (const std::uint32_t v : surface.engine_index)
    quad.positions.push_back(mesh.read(mesh.rest, v));
  return {.geometry = std::move(quad)};
}

/// Each triangle must keep its orientation, or lose it with the rest if the mesh is mirrored.
Result<> check_unfolded(const Surface& surface, const SkinMesh& mesh, const Frame& frame,
                        bool mirrored) {
  std::size_t folded = 0;
  for (const Triangle& corners : surface.triangles) {
    const auto area = [&](const auto& at) -> double {
      return signed_area(xy(at(corners[0])), xy(at(corners[1])), xy(at(corners[2])));
    };
    const double rest = area([&](std::uint32_t v) { return mesh.read(mesh.rest, v); });
    const double now =
        area([&](std::uint32_t v) { return frame.positions[surface.first_vertex + v]; });
    const bool kept = (mirrored ? -rest : rest) * now > 0;
    folded += rest == 0 || kept ? 0 : 1;
  }
  if (folded == 0) return {};
  return fail("a soft mesh has {} folded triangles", folded);
}

}  // namespace

SkinTwin::SkinTwin(const Document& document, const Rig& rig, const InstanceOptions& options)
    : rig_(&rig), stage_(rig, options.skinning), parts_(rig.surfaces.size()) {
  const NodeIndex index(document);
  for (std::size_t s = 0, primitive = 0; s < parts_.size(); ++s) {
    const Surface& surface = rig.surfaces[s];
    primitive = s > 0 && rig.surfaces[s - 1].node == surface.node ? primitive + 1 : 0;
    const auto* mesh = document.nodes[index.find(rig.names[surface.node]).value_or(0)].as<Mesh>();
    Part& part = parts_[s];
    part.primitive =
        mesh ? mesh->primitives[primitive] : sprite_corners(surface, rig.skins.surfaces[s].mesh);
    part.soft = mesh && mesh->soft;
    for (const Vec4 tangent : part.primitive.geometry->tangents)
      part.tangents.push_back(xyz(tangent));
    part.skinned.resize(surface.engine_index.size());
  }
}

void SkinTwin::run(const PoseView& pose, std::span<const Affine> world) {
  for (std::uint32_t s = 0; s < parts_.size(); ++s) {
    Part& part = parts_[s];
    const Geometry& geometry = *part.primitive.geometry;
    const Weights& weights = *part.primitive.weights;
    SkinSource source{.rest = {geometry.positions, geometry.normals, part.tangents},
                      .weights = weights.values.empty() ? nullptr : &weights};
    for (const MorphDeltas& deltas : geometry.morphs)
      source.morphs.push_back({deltas.positions, deltas.normals, deltas.tangents});
    const std::span<const float> morphs = pose.values.subspan(
        pose.layout.morph_slot(rig_->first_morph[rig_->surfaces[s].node]), source.morphs.size());

    Palette palette = stage_.palette(*rig_, s, world);
    std::vector<Affine> products;
    if (palette.motions.empty()) {
      const Binding& binding = rig_->skins.binding_of(s);
      for (std::size_t j = 0; j < binding.nodes.size(); ++j)
        products.push_back(world[binding.nodes[j]] * binding.inverse_binds[j]);
      palette.matrices = products;
    }
    for (std::size_t v = 0; v < part.skinned.size(); ++v)
      part.skinned[v] = skin_vertex(source, v, morphs, palette);
  }
}

Result<> SkinTwin::check(const Frame& frame, bool softened) const {
  for (std::uint32_t s = 0; s < parts_.size(); ++s) {
    if (!softened || !parts_[s].soft) RW_TRY(check_skinned(s, frame));
  }
  for (const DrawItem& item : frame.draw_list) {
    const std::uint32_t s = item.surface;
    if (softened && parts_[s].soft)
      RW_TRY(check_unfolded(rig_->surfaces[s], rig_->skins.surfaces[s].mesh, frame, item.mirrored));
  }
  return {};
}

Result<> SkinTwin::check_skinned(std::uint32_t surface, const Frame& frame) const {
  const Surface& own = rig_->surfaces[surface];
  const auto& skinned = parts_[surface].skinned;
  const std::array planes{&frame.positions, &frame.normals, &frame.tangents};
  for (std::uint32_t a = 0; a < rig_->skins.surfaces[surface].mesh.attributes; ++a) {
    float size = 0;
    for (const auto& vertex : skinned) size = std::max(size, length(vertex[a]));
    for (std::size_t v = 0; v < skinned.size(); ++v) {
      const Vec3 found = (*planes[a])[own.first_vertex + own.engine_index[v]];
      RW_TRY(check_against_twin(distance(found, skinned[v][a]), 1e-5 * size));
    }
  }
  return {};
}

std::size_t SkinTwin::vertices() const {
  std::size_t count = 0;
  for (const Part& part : parts_) count += part.skinned.size();
  return count;
}

Traffic SkinTwin::traffic() const {
  Traffic traffic;
  for (std::size_t s = 0; s < parts_.size(); ++s) {
    const Weights& weights = *parts_[s].primitive.weights;
    const std::size_t count = parts_[s].skinned.size();
    const std::size_t bytes = count * rig_->skins.surfaces[s].mesh.attributes * sizeof(Vec3);
    traffic.read += bytes;
    traffic.written += bytes;
    for (std::size_t v = 0; v < count; ++v) {
      const auto used = std::ranges::count_if(weights.values_of(v), [](float w) { return w > 0; });
      if (used > 1) traffic.read += used * sizeof(float);
    }
  }
  return traffic;
}

}  // namespace rigwright
