#include "studio/picking.hpp"

#include <algorithm>
#include <ranges>

#include "raster/paint.hpp"
#include "studio/viewpoint.hpp"

namespace rigwright::studio {
namespace {

constexpr std::uint8_t kLeastPickedAlpha = 16;

/// How much of each corner makes a point, or nothing if it lies outside.
std::optional<Vec3> shares_of(Vec2 point, Vec2 a, Vec2 b, Vec2 c) {
  const Vec3 shares =
      Vec3{signed_area(point, b, c), signed_area(a, point, c), signed_area(a, b, point)} /
      signed_area(a, b, c);
  const bool inside = is_finite(shares) && std::min({shares.x, shares.y, shares.z}) >= 0;
  return inside ? std::optional(shares) : std::nullopt;
}

bool is_clear(const Rig& rig, const Surface& surface, Vec2 uv, Gallery& gallery) {
  const Material& material = surface.material;
  if (!material.picture || material.alpha == AlphaMode::opaque) return false;
  const Image& image = gallery.image_of(rig.pictures[*material.picture]);
  const Vec3 at = uv_transform(material) * xyz(uv);
  if (image.cells.empty() || !(at.x >= 0 && at.x < 1 && at.y >= 0 && at.y < 1)) return false;
  const int x = std::min(static_cast<int>(at.x * image.width), image.width - 1);
  const int y = std::min(static_cast<int>(at.y * image.height), image.height - 1);
  return image[x, y].a < kLeastPickedAlpha;
}

}  // namespace

std::vector<std::uint32_t> Sight::surfaces_of(std::uint32_t node) const {
  std::vector<std::uint32_t> found;
  for (std::uint32_t s = 0; s < rig.surfaces.size(); ++s) {
    if (rig.surfaces[s].node == node) found.push_back(s);
  }
  return found;
}

std::vector<Vec3> Sight::places(std::uint32_t surface) const {
  const Surface& drawn = rig.surfaces[surface];
  std::vector<Vec3> found(drawn.engine_index.size());
  std::ranges::transform(drawn.engine_index, found.begin(),
                         [&](std::uint32_t v) { return frame.positions[drawn.first_vertex + v]; });
  return found;
}

std::vector<Vec2> Sight::pixels(std::uint32_t surface) const {
  const std::vector<Vec3> world = places(surface);
  std::vector<Vec2> found(world.size());
  std::ranges::transform(world, found.begin(), [&](Vec3 place) {
    return pixel_of(camera, place).value_or(Vec2{NAN, NAN});
  });
  return found;
}

std::optional<Hit> Sight::pick(Vec2 pixel, std::optional<std::uint32_t> within,
                               Gallery& gallery) const {
  const bool flat = camera.space == Space::flat;
  std::optional<Hit> best;
  float best_nearness = 0;
  for (const DrawItem& item : frame.draw_list | std::views::reverse) {
    const Surface& surface = rig.surfaces[item.surface];
    if (within && surface.node != *within) continue;
    const SkinMesh& mesh = rig.skins.surfaces[item.surface].mesh;
    const std::vector<Vec2> at = pixels(item.surface);
    const auto& source = mesh.source_index;
    for (const Triangle& corners : surface.triangles | std::views::reverse) {
      std::optional<Vec3> shares =
          shares_of(pixel, at[source[corners[0]]], at[source[corners[1]]], at[source[corners[2]]]);
      if (!shares) continue;
      const auto place = [&](std::size_t k) {
        return frame.positions[surface.first_vertex + corners[k]];
      };
      for (std::size_t k = 0; k < 3; ++k) (*shares)[k] *= camera.nearness(camera.view * place(k));
      const float nearness = shares->x + shares->y + shares->z;
      if (nearness <= best_nearness) continue;

      Hit hit{.surface = item.surface};
      Vec2 uv;
      std::size_t nearest = 0;
      for (std::size_t k = 0; k < 3; ++k) {
        const float share = (*shares)[k] / nearness;
        hit.world += place(k) * share;
        hit.rest += mesh.read(mesh.rest, corners[k]) * share;
        if (!surface.uvs.empty()) uv += surface.uvs[corners[k]] * share;
        if (distance(at[source[corners[k]]], pixel) <
            distance(at[source[corners[nearest]]], pixel)) {
          nearest = k;
        }
      }
      hit.vertex = source[corners[nearest]];
      if (flat && !within && !surface.uvs.empty() && is_clear(rig, surface, uv, gallery)) continue;
      if (flat) return hit;
      best = hit;
      best_nearness = nearness;
    }
  }
  return best;
}

std::optional<Vec3> Sight::unpose(std::uint32_t surface, std::uint32_t vertex, Vec3 world) const {
  const Surface& drawn = rig.surfaces[surface];
  if (vertex >= drawn.engine_index.size()) return std::nullopt;
  const std::uint32_t v = drawn.engine_index[vertex];
  const SkinMesh& mesh = rig.skins.surfaces[surface].mesh;
  const Binding& binding = rig.skins.binding_of(surface);
  Affine blend{{{}, {}, {}}, {}};
  for (std::uint32_t i = 0; i < mesh.weights.influences; ++i) {
    const std::uint32_t joint = mesh.weights.joints_of(v)[i];
    add_weighted(blend, frame.world[binding.nodes[joint]] * binding.inverse_binds[joint],
                 mesh.weights.values_of(v)[i]);
  }
  return inverse(blend.linear).transform([&](const Mat3& back) {
    return mesh.read(mesh.rest, v) + back * (world - frame.positions[drawn.first_vertex + v]);
  });
}

}  // namespace rigwright::studio
