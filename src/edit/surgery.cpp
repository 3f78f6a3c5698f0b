#include "edit/surgery.hpp"

#include <algorithm>
#include <map>

#include "edit/influences.hpp"
#include "edit/vertex_lists.hpp"
#include "geometry/weights/box_tree.hpp"

namespace rigwright {
namespace {

/// A barycentric coordinate nearer to zero than this puts a point on an edge.
constexpr float kOnEdge = 1e-4F;

Vec3 area_normal(Vec3 a, Vec3 b, Vec3 c) { return cross(b - a, c - a); }

Vec3 area_normal(const Geometry& geometry, const Triangle& t) {
  return area_normal(geometry.positions[t[0]], geometry.positions[t[1]], geometry.positions[t[2]]);
}

/// Where a point lies against a triangle.
struct Footing {
  Triangle corners{};
  /// Barycentric, in the triangle's plane. Outside it, some are negative.
  Vec3 shares;
  float distance = std::numeric_limits<float>::infinity();
  /// From `facing_edge`: the corner opposite that edge.
  std::size_t opposite = 0;

  [[nodiscard]] bool is_inside() const {
    return std::isfinite(distance) && std::min({shares.x, shares.y, shares.z}) > -kOnEdge;
  }
};

Footing footing_on(const Geometry& geometry, const Triangle& corners, Vec3 point) {
  Footing footing{corners};
  const Vec3 normal = area_normal(geometry, corners);
  if (!(dot(normal, normal) > 0)) return footing;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 a = geometry.positions[corners[(i + 1) % 3]];
    const Vec3 b = geometry.positions[corners[(i + 2) % 3]];
    footing.shares[i] = dot(area_normal(point, a, b), normal) / dot(normal, normal);
    footing.distance = std::min(footing.distance, distance(point, nearest_on_segment(point, a, b)));
  }
  if (footing.is_inside()) {
    footing.distance = std::abs(dot(point - geometry.positions[corners[0]], normalized(normal)));
  }
  return footing;
}

Footing nearest_footing(const Geometry& geometry, Vec3 point) {
  Footing best;
  for (const Triangle& corners : geometry.triangles) {
    const Footing footing = footing_on(geometry, corners, point);
    if (footing.distance < best.distance) best = footing;
  }
  return best;
}

Vec4 scaled(Vec4 v, float s) { return {v.x * s, v.y * s, v.z * s, v.w * s}; }
Vec4 summed(Vec4 a, Vec4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
template <class T>
T scaled(T v, float s) {
  return v * s;
}
template <class T>
T summed(T a, T b) {
  return a + b;
}

template <class T>
T blend_of(const std::vector<T>& list, const Triangle& corners, Vec3 shares) {
  return summed(summed(scaled(list[corners[0]], shares.x), scaled(list[corners[1]], shares.y)),
                scaled(list[corners[2]], shares.z));
}

std::uint32_t append_vertex(Mesh& mesh, std::uint32_t primitive, const Footing& footing, Vec3 at) {
  Vec3 shares = footing.shares;
  for (std::size_t i = 0; i < 3; ++i) shares[i] = std::max(shares[i], 0.0F);
  shares = shares / (shares.x + shares.y + shares.z);
  for_each_vertex_list(mesh, primitive, [&](auto& list) {
    list.push_back(blend_of(list, footing.corners, shares));
  });

  Primitive& part = mesh.primitives[primitive];
  Geometry& geometry = part.geometry.edit();
  const auto vertex = static_cast<std::uint32_t>(geometry.positions.size() - 1);
  geometry.positions.back() = at;
  // Only the picture goes on past the outline.
  if (!geometry.uvs.empty()) {
    geometry.uvs.back() = blend_of(geometry.uvs, footing.corners, footing.shares);
  }
  if (!geometry.normals.empty()) geometry.normals.back() = normalized(geometry.normals.back());
  if (mesh.soft && !mesh.soft->softness->empty()) {
    float& softness = mesh.soft->softness.edit().back();
    softness = std::min(softness, 1.0F);
  }
  if (part.weights->influences > 0) {
    JointPulls pulls;
    for (std::size_t i = 0; i < 3; ++i) {
      for (const auto [joint, weight] : pulls_on(*part.weights, footing.corners[i])) {
        pulls.push_back({joint, weight * shares[i]});
      }
    }
    set_pulls(part.weights.edit(), vertex, std::move(pulls));
  }
  return vertex;
}

/// Splits each triangle that has all the corners of `around`: one corner at a time becomes
/// `vertex`.
void split_triangles(std::vector<Triangle>& triangles, std::span<const std::uint32_t> around,
                     std::uint32_t vertex) {
  for (std::size_t i = 0, count = triangles.size(); i < count; ++i) {
    const Triangle old = triangles[i];
    const auto is_corner = [&](std::uint32_t v) { return std::ranges::contains(old, v); };
    if (!std::ranges::all_of(around, is_corner)) continue;
    for (const std::uint32_t corner : around) {
      std::ranges::replace_copy(
          old, (corner == around[0] ? triangles[i] : triangles.emplace_back()).begin(), corner,
          vertex);
    }
  }
}

/// The edge of the outline nearest to `point` that has it on its outer side.
Result<Footing> facing_edge(const Geometry& geometry, Vec3 point) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
  for (const Triangle& t : geometry.triangles) {
    for (std::size_t i = 0; i < 3; ++i) ++uses[std::minmax(t[i], t[(i + 1) % 3])];
  }
  Footing best;
  for (const Triangle& t : geometry.triangles) {
    Footing footing = footing_on(geometry, t, point);
    for (footing.opposite = 0; footing.opposite < 3; ++footing.opposite) {
      const std::uint32_t a = t[(footing.opposite + 1) % 3];
      const std::uint32_t b = t[(footing.opposite + 2) % 3];
      footing.distance =
          distance(point, nearest_on_segment(point, geometry.positions[a], geometry.positions[b]));
      const bool faces =
          footing.shares[footing.opposite] < -kOnEdge && uses[std::minmax(a, b)] == 1;
      if (faces && footing.distance < best.distance) best = footing;
    }
  }
  if (!std::isfinite(best.distance)) return fail("it lies over no triangle; move it over one");
  return best;
}

/// Fills the polygon left by a vertex. `next` leads along it anticlockwise; on the outline it is an
/// open chain, whose ends are never clipped.
void clip_ears(Geometry& geometry, std::map<std::uint32_t, std::uint32_t> next, Vec3 normal) {
  const auto facing = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return dot(area_normal(geometry, {a, b, c}), normal);
  };
  const auto is_ear = [&](const Triangle& t) {
    const float slack = -kOnEdge * facing(t[0], t[1], t[2]);
    const auto is_covered = [&](std::uint32_t v) {
      return !std::ranges::contains(t, v) && facing(t[0], t[1], v) >= slack &&
             facing(t[1], t[2], v) >= slack && facing(t[2], t[0], v) >= slack;
    };
    return slack < 0 &&
           std::ranges::none_of(
               next,
               [&](const auto& link) { return is_covered(link.first) || is_covered(link.second); });
  };
  for (bool clipped = true; clipped;) {
    clipped = false;
    for (auto& [a, b] : next) {
      if (!next.contains(b) || !is_ear({a, b, next.at(b)})) continue;
      const Triangle ear = geometry.triangles.emplace_back(Triangle{a, b, next.at(b)});
      b = ear[2];
      next.erase(ear[1]);
      clipped = true;
      break;
    }
  }
}

}  // namespace

Result<> slide_vertex(Geometry& geometry, std::uint32_t vertex, Vec3 to) {
  Footing nearest;
  for (const Triangle& corners : geometry.triangles) {
    const std::size_t corner = std::ranges::find(corners, vertex) - corners.begin();
    if (corner == corners.size()) continue;
    const Footing footing = footing_on(geometry, corners, to);
    if (std::isfinite(footing.distance) && !(footing.shares[corner] > 0)) {
      return fail("that would fold triangle {} {} {} over; move it less far", corners[0],
                  corners[1], corners[2]);
    }
    if (footing.distance < nearest.distance) nearest = footing;
  }
  if (!geometry.uvs.empty() && std::isfinite(nearest.distance)) {
    geometry.uvs[vertex] = blend_of(geometry.uvs, nearest.corners, nearest.shares);
  }
  geometry.positions[vertex] = to;
  return {};
}

Result<> insert_vertex(Mesh& mesh, std::uint32_t primitive, Vec3 at) {
  Geometry& geometry = mesh.primitives[primitive].geometry.edit();
  Footing footing = nearest_footing(geometry, at);
  if (!footing.is_inside()) {
    RW_ASSIGN(footing, facing_edge(geometry, at));
    const Triangle& t = footing.corners;
    const std::uint32_t vertex = append_vertex(mesh, primitive, footing, at);
    geometry.triangles.push_back(
        {t[(footing.opposite + 2) % 3], t[(footing.opposite + 1) % 3], vertex});
    return {};
  }
  std::vector<std::uint32_t> around;
  for (std::size_t i = 0; i < 3; ++i) {
    if (footing.shares[i] > kOnEdge) around.push_back(footing.corners[i]);
  }
  if (around.size() == 1) return fail("vertex {} is there already", around[0]);
  split_triangles(geometry.triangles, around, append_vertex(mesh, primitive, footing, at));
  return {};
}

void erase_vertex(Mesh& mesh, std::uint32_t primitive, std::uint32_t vertex) {
  Primitive& part = mesh.primitives[primitive];
  Geometry& geometry = part.geometry.edit();
  std::map<std::uint32_t, std::uint32_t> next;
  Vec3 normal;
  std::erase_if(geometry.triangles, [&](const Triangle& t) {
    const std::size_t corner = std::ranges::find(t, vertex) - t.begin();
    if (corner == t.size()) return false;
    if (std::ranges::count(t, vertex) == 1) next[t[(corner + 1) % 3]] = t[(corner + 2) % 3];
    normal += area_normal(geometry, t);
    return true;
  });
  clip_ears(geometry, std::move(next), normal);

  const auto renumber = [&](std::span<std::uint32_t> indices) {
    for (std::uint32_t& index : indices) index -= index > vertex ? 1 : 0;
  };
  for (Triangle& triangle : geometry.triangles) renumber(triangle);
  for_each_vertex_list(mesh, primitive, [&](auto& list) { list.erase(list.begin() + vertex); });
  if (const std::ptrdiff_t width = part.weights->influences; width > 0) {
    const auto erase_row = [&](auto& list) {
      list.erase(list.begin() + vertex * width, list.begin() + (vertex + 1) * width);
    };
    erase_row(part.weights.edit().joints);
    erase_row(part.weights.edit().values);
  }
  if (!mesh.soft || primitive != 0) return;
  for (Pin& pin : mesh.soft->pins) {
    std::erase(pin.vertices, vertex);
    renumber(pin.vertices);
  }
  std::erase_if(mesh.soft->pins, [](const Pin& pin) { return pin.vertices.empty(); });
}

void retile(Mesh& mesh, std::span<const Vec3> positions, std::vector<Triangle> triangles) {
  Primitive& part = mesh.primitives[0];
  const Geometry old = *part.geometry;
  std::map<std::uint32_t, std::vector<Triangle>> fans;
  for (const Triangle& t : old.triangles) {
    if (area_normal(old, t) == Vec3{}) continue;
    for (const std::uint32_t corner : t) fans[corner].push_back(t);
  }
  std::vector<std::uint32_t> corners;
  std::vector<Vec3> places;
  for (const auto& [corner, fan] : fans) {
    corners.push_back(corner);
    places.push_back(old.positions[corner]);
  }
  const BoxTree tree = BoxTree::of_points(places);
  std::vector<std::vector<std::uint32_t>> heirs(old.positions.size());
  for (std::uint32_t v = 0; v < positions.size(); ++v) {
    const std::uint32_t nearest = corners[tree.nearest(positions[v])];
    heirs[nearest].push_back(v);
    Footing best;
    for (const Triangle& t : fans[nearest]) {
      const Footing footing = footing_on(old, t, positions[v]);
      if (footing.distance < best.distance) best = footing;
    }
    append_vertex(mesh, 0, best, positions[v]);
  }

  const auto drop_old = [&](auto& list, std::size_t each = 1) {
    list.erase(list.begin(), list.begin() + static_cast<std::ptrdiff_t>(heirs.size() * each));
  };
  for_each_vertex_list(mesh, 0, drop_old);
  Weights& weights = part.weights.edit();
  drop_old(weights.joints, weights.influences);
  drop_old(weights.values, weights.influences);
  part.geometry.edit().triangles = std::move(triangles);
  if (!mesh.soft) return;
  for (Pin& pin : mesh.soft->pins) {
    for (const std::uint32_t v : std::exchange(pin.vertices, {}))
      pin.vertices.insert(pin.vertices.end(), heirs[v].begin(), heirs[v].end());
    std::ranges::sort(pin.vertices);
  }
  std::erase_if(mesh.soft->pins, [](const Pin& pin) { return pin.vertices.empty(); });
}

}  // namespace rigwright
