#include "layers/binding.hpp"

#include <algorithm>
#include <cmath>

#include "autorig/bends.hpp"
#include "geometry/triangulate/figure_mesh.hpp"
#include "geometry/weights/flat_weights.hpp"
#include "layers/piece.hpp"

namespace rigwright::layers {
namespace {

constexpr std::uint32_t kPullsPerVertex = 4;
constexpr float kFieldSide = 256;

/// As other pieces have it, so that a new one follows a bone that has since been posed.
Affine inverse_bind_of(const Document& document, NodeId bone) {
  for (const KeptLayer& layer : document.artwork->layers) {
    for (const NodeId id : layer.meshes) {
      const Mesh* mesh = piece_at(document, id);
      if (mesh == nullptr) continue;
      const auto joint = std::ranges::find(mesh->joints, bone, &Joint::node);
      if (joint != mesh->joints.end()) return joint->inverse_bind;
    }
  }
  return inverse(document.rest_world(bone)).value_or(Affine{}) * art_to_world(document);
}

/// One mesh over all that the meshes cover.
Result<FlatMesh> merged_shape(const Document& document, std::span<const NodeId> meshes) {
  std::vector<FlatMesh> flats;
  Box box;
  for (const NodeId id : meshes) {
    flats.push_back(flat_of(*piece_at(document, id)));
    for (const Vec2 point : flats.back().points) box.add(xyz(point));
  }
  if (flats.size() == 1) return flats[0];
  const float cell = std::max({box.size().x, box.size().y, 1e-3F}) / kFieldSide;
  const Vec2 corner = xy(box.low);
  Mask mask(static_cast<int>(box.size().x / cell) + 1, static_cast<int>(box.size().y / cell) + 1);
  for (const FlatMesh& flat : flats) {
    const auto at = [&](std::uint32_t vertex) { return (flat.points[vertex] - corner) / cell; };
    for (const Triangle& t : flat.triangles) paint_triangle(mask, at(t[0]), at(t[1]), at(t[2]));
  }
  RW_ASSIGN(FlatMesh merged, mesh_figure(mask));
  for (Vec2& point : merged.points) point = corner + point * cell;
  return merged;
}

/// A bone reaches to each child among `bones`, and to the furthest child that lies straight ahead.
std::vector<FlatBone> stretches_of(const Document& document, std::span<const NodeId> bones) {
  std::vector<FlatBone> stretches;
  for (std::uint32_t i = 0; i < bones.size(); ++i) {
    const Affine to_art = inverse(inverse_bind_of(document, bones[i])).value_or(Affine{});
    Vec3 ahead;
    for (const Node& child : document.nodes) {
      if (child.parent != bones[i] || !child.as<Bone>()) continue;
      if (std::ranges::contains(bones, child.id)) {
        stretches.push_back({i, xy(to_art.origin), xy(to_art * child.offset)});
      } else if (std::abs(child.offset.y) < 0.02F * child.offset.x && child.offset.x > ahead.x) {
        ahead = child.offset;
      }
    }
    stretches.push_back({i, xy(to_art.origin), xy(to_art * ahead)});
  }
  return stretches;
}

}  // namespace

const Mesh* piece_at(const Document& document, NodeId node) {
  const Node* found = document.find(node);
  const Mesh* mesh = found ? found->as<Mesh>() : nullptr;
  if (mesh == nullptr || mesh->primitives.size() != 1) return nullptr;
  const auto& [geometry, weights, material] = mesh->primitives[0];
  const bool has_picture = material && *material < document.materials.size() &&
                           document.materials[*material].picture < document.pictures.size() &&
                           document.materials[*material].picture;
  return has_picture && !geometry->triangles.empty() && !geometry->uvs.empty() ? mesh : nullptr;
}

FlatMesh flat_of(const Mesh& mesh) {
  const Geometry& geometry = *mesh.primitives[0].geometry;
  FlatMesh flat{.triangles = geometry.triangles};
  for (const Vec3 position : geometry.positions) flat.points.push_back(xy(position));
  return flat;
}

void add_pulls(Pulls& pulls, const Mesh& mesh, const Spot& spot, float share) {
  const Weights& weights = *mesh.primitives[0].weights;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    for (std::uint32_t i = 0; i < weights.influences; ++i) {
      const float pull = share * spot.shares[corner] * weights.values_of(spot.corners[corner])[i];
      if (pull > 0) pulls[mesh.joints[weights.joints_of(spot.corners[corner])[i]].node] += pull;
    }
  }
}

void set_weights(Document& document, NodeId mesh, std::span<const Pulls> vertices) {
  std::vector<Joint> joints;
  Weights weights{.influences = 1};
  for (const Pulls& pulls : vertices) {
    weights.influences =
        std::clamp<std::uint32_t>(pulls.size(), weights.influences, kPullsPerVertex);
  }
  for (const Pulls& pulls : vertices) {
    std::vector<std::pair<NodeId, float>> ranked(pulls.begin(), pulls.end());
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<NodeId, float>::second);
    ranked.resize(weights.influences, {ranked[0].first, 0});
    float total = 0;
    for (const auto& [bone, pull] : ranked) total += pull;
    for (const auto& [bone, pull] : ranked) {
      const std::size_t index = std::ranges::find(joints, bone, &Joint::node) - joints.begin();
      if (index == joints.size()) joints.push_back({bone, inverse_bind_of(document, bone)});
      weights.joints.push_back(static_cast<std::uint32_t>(index));
      weights.values.push_back(pull / total);
    }
  }
  Mesh& bound = *document.find(mesh)->as<Mesh>();
  bound.joints = std::move(joints);
  bound.primitives[0].weights = std::move(weights);
}

void ride_on(Document& document, NodeId mesh, NodeId bone) {
  const std::size_t count = piece_at(document, mesh)->primitives[0].geometry->positions.size();
  set_weights(document, mesh, std::vector(count, Pulls{{bone, 1.0F}}));
}

NodeId heaviest_bone(const Mesh& mesh) {
  const FlatMesh flat = flat_of(mesh);
  Pulls pulls;
  for (const Triangle& t : flat.triangles) add_pulls(pulls, mesh, {t, {1, 1, 1}}, flat.area(t));
  if (pulls.empty()) return NodeId::none;
  return std::ranges::max_element(pulls, {}, &Pulls::value_type::second)->first;
}

Vec2 bound_place(const Document& document, NodeId bone) {
  return xy(inverse(inverse_bind_of(document, bone)).value_or(Affine{}).origin);
}

Result<> bend_together(Document& document, std::span<const NodeId> meshes,
                       std::span<const NodeId> shape, std::span<const NodeId> bones) {
  RW_ASSIGN(FlatMesh merged, merged_shape(document, shape));
  Mesh field{.primitives = {{}}};
  for (const NodeId bone : bones) field.joints.push_back({bone});
  RW_ASSIGN(field.primitives[0].weights,
            solve_flat_weights(merged.points, merged.triangles, stretches_of(document, bones)));
  widen_bends(document, field, merged.points, merged.triangles);
  const Lookup lookup(std::move(merged));
  for (const NodeId id : meshes) {
    std::vector<Pulls> vertices;
    for (const Vec3 position : piece_at(document, id)->primitives[0].geometry->positions) {
      add_pulls(vertices.emplace_back(), field, lookup.nearest(xy(position)));
    }
    set_weights(document, id, vertices);
  }
  return {};
}

void weld_to(Document& document, NodeId mesh, NodeId host, Vec2 joint, float radius) {
  const Mesh& own = *piece_at(document, mesh);
  const Mesh& other = *piece_at(document, host);
  const Lookup lookup(flat_of(other));
  const std::vector<Vec3>& positions = own.primitives[0].geometry->positions;
  std::vector<Pulls> vertices(positions.size());
  for (std::uint32_t v = 0; v < positions.size(); ++v) {
    float held = 1 - smoothstep((distance(xy(positions[v]), joint) - radius) / (2 * radius));
    if (held > 0) {
      const Spot spot = lookup.nearest(xy(positions[v]));
      held *= 1 - smoothstep(spot.distance / (1.5F * radius));
      add_pulls(vertices[v], other, spot, held);
    }
    add_pulls(vertices[v], own, {{v, v, v}}, 1 - held);
  }
  set_weights(document, mesh, vertices);
}

}  // namespace rigwright::layers
