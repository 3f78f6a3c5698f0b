#include "kernels/soft/fold_guard.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/soft/body.hpp"
#include "kernels/soft/formulas.hpp"

namespace rigwright::soft {
namespace {

constexpr float kHeldWeight = 0.02F;
/// However small the pose makes a triangle, its floor is this share of its part of the whole.
constexpr float kLeastFloor = 0.01F;
/// A lifted mesh is shown if every triangle has this share of its floor.
constexpr float kShownShare = 0.05F;
constexpr float kMarginUsed = 0.8F;

void link_stars(GuardedMesh& mesh) {
  mesh.star_starts.assign(mesh.rest.size() + 1, 0);
  for (const auto& plane : mesh.triangles.corners) {
    for (const std::uint32_t v : plane) ++mesh.star_starts[v + 1];
  }
  std::partial_sum(mesh.star_starts.begin(), mesh.star_starts.end(), mesh.star_starts.begin());
  std::vector<std::uint32_t> next = mesh.star_starts;
  mesh.stars.resize(next.back());
  for (std::uint32_t corner = 0; corner < mesh.stars.size(); ++corner) {
    mesh.stars[next[mesh.triangles.corners[corner % 3][corner / 3]]++] = corner;
  }
}

std::span<const std::uint32_t> star_of(const GuardedMesh& mesh, std::uint32_t v) {
  return {mesh.stars.data() + mesh.star_starts[v], mesh.stars.data() + mesh.star_starts[v + 1]};
}

void colour_vertices(GuardedMesh& mesh) {
  std::vector<std::uint32_t> waiting(mesh.rest.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  std::vector<std::size_t> taken_in(mesh.triangles.size(), 0);
  mesh.order_starts = {0};
  while (!waiting.empty()) {
    const std::size_t round = mesh.order_starts.size();
    const auto is_taken = [&](std::uint32_t corner) { return taken_in[corner / 3] == round; };
    std::size_t left = 0;
    for (const std::uint32_t v : waiting) {
      if (std::ranges::any_of(star_of(mesh, v), is_taken)) {
        waiting[left++] = v;
        continue;
      }
      for (const std::uint32_t corner : star_of(mesh, v)) taken_in[corner / 3] = round;
      mesh.order.push_back(v);
    }
    waiting.resize(left);
    mesh.order_starts.push_back(mesh.order.size());
  }
}

/// Covers printing each coordinate in its shortest form, and the arithmetic of an area's test.
float rounding_of(std::span<const Vec2> points) {
  float reach = 0, extent = 0;
  for (const Vec2 p : points) {
    reach = std::max(reach, std::max(std::abs(p.x), std::abs(p.y)));
    extent = std::max(extent, std::abs(p.x - points[0].x) + std::abs(p.y - points[0].y));
  }
  return 1e-7F * reach + 4e-7F * extent;
}

/// Puts `from` over `onto`, turned to fit best, and scaled or mirrored to have the signed `area`.
void fit(const Triangles& triangles, std::span<const Vec2> from, std::span<const Vec2> onto,
         float area, std::span<Vec2> out) {
  double own_area = 0;
  for (std::size_t i = 0; i < triangles.size(); ++i)
    own_area += AreaGradient(triangles, i, from).area;
  const float scale = std::sqrt(std::abs(area / own_area));
  const float side = (area < 0) == (own_area < 0) ? 1 : -1;
  const Vec2 centre = centroid_of(from), new_centre = centroid_of(onto);
  const auto arm = [&](std::size_t v) {
    return Vec2{side * (from[v].x - centre.x), from[v].y - centre.y} * scale;
  };
  double cosine = 0, sine = 0;
  for (std::size_t v = 0; v < from.size(); ++v) {
    cosine += dot(arm(v), onto[v] - new_centre);
    sine += cross(arm(v), onto[v] - new_centre);
  }
  const Vec2 turn = direction(static_cast<float>(std::atan2(sine, cosine)));
  for (std::size_t v = 0; v < from.size(); ++v) {
    out[v] = new_centre + (turn * arm(v).x + perpendicular(turn) * arm(v).y);
  }
}

/// Moves a vertex towards `wanted` as far as its triangles allow, and returns the share of the way.
float sweep_vertex(const GuardedMesh& mesh, const Floors& floors, float rounding, std::uint32_t v,
                   Vec2 wanted, std::span<Vec2> positions) {
  const Vec2 move = wanted - positions[v];
  float share = 1;
  for (const std::uint32_t corner : star_of(mesh, v)) {
    const AreaGradient t(mesh.triangles, corner / 3, positions);
    const float loss = -floors.sign * cross(t.side[corner % 3], move);
    const float least =
        kShownShare * floors.areas[corner / 3] + 4 * rounding * t.taxicab_perimeter();
    const float margin = kMarginUsed * std::max(floors.sign * t.area - least, 0.0F);
    if (loss * share > margin) share = margin / loss;
  }
  positions[v] = share == 1 ? wanted : positions[v] + move * share;
  return share;
}

}  // namespace

GuardedMesh guard_mesh(std::span<const Vec2> rest, std::span<const Triangle> triangles,
                       std::span<const std::uint8_t> held) {
  std::vector<Triangle> anticlockwise(triangles.begin(), triangles.end());
  for (Triangle& t : anticlockwise) {
    if (signed_area(rest[t[0]], rest[t[1]], rest[t[2]]) < 0) std::swap(t[1], t[2]);
  }
  std::vector<float> weights(rest.size(), 1);
  for (std::size_t v = 0; v < held.size(); ++v) weights[v] = held[v] != 0 ? kHeldWeight : 1;

  GuardedMesh mesh{.rest = {rest.begin(), rest.end()},
                   .triangles = colour(anticlockwise, weights),
                   .rest_areas = std::vector<float>(triangles.size())};
  measure_areas(mesh.triangles, rest, mesh.rest_areas);
  mesh.total_area = std::accumulate(mesh.rest_areas.begin(), mesh.rest_areas.end(), 0.0);
  link_stars(mesh);
  colour_vertices(mesh);
  return mesh;
}

void lift_repeatedly(const Floors& floors, int passes, std::span<Vec2> positions) {
  for (int pass = 0; pass < passes; ++pass) {
    if (!lift_areas(floors, positions)) return;
  }
}

FoldGuard::FoldGuard(std::shared_ptr<const GuardedMesh> mesh)
    : mesh_(std::move(mesh)), floors_(mesh_->rest_areas), wanted_(mesh_->rest) {}

void FoldGuard::repair(const Repair& repair, std::span<Vec2> positions) {
  const GuardedMesh& mesh = *mesh_;
  const float area = set_floors(repair);
  const Floors floors{mesh.triangles, floors_, repair.mirrored ? -1.0F : 1.0F};
  const auto is_sound = [&](float share) {
    return !any_folded(floors, {share, rounding_of(positions)}, positions);
  };
  std::ranges::copy(positions, wanted_.begin());
  const float rounding = rounding_of(wanted_);
  const float least_area = std::max(floors_.size() * square(rounding), 1e-24F);

  if (area > least_area) {
    for (int round = 0; round < kLiftRounds; ++round) {
      lift_repeatedly(floors, kLiftPasses, positions);
      if (is_sound(kShownShare)) return;
    }
    if (std::ranges::all_of(positions, is_usable)) std::ranges::copy(positions, wanted_.begin());
    for (const std::span<const Vec2> safe : {repair.safe, std::span(mesh.rest)}) {
      if (safe.empty()) continue;
      sweep_from(safe, floors, floors.sign * area, rounding, positions);
      if (is_sound(0)) return;
    }
  }
  float grown = std::max(area, least_area);
  while (grown < square(kFarthest)) {
    fit(mesh.triangles, mesh.rest, wanted_, floors.sign * grown, positions);
    if (is_sound(0)) return;
    grown *= 4;
  }
  for (std::size_t v = 0; v < positions.size(); ++v) {
    positions[v] = {floors.sign * mesh.rest[v].x, mesh.rest[v].y};
  }
}

float FoldGuard::set_floors(const Repair& repair) {
  measure_areas(mesh_->triangles, repair.shape, floors_);
  double whole = 0;
  for (const float area : floors_) whole += std::abs(area);
  const float least = kLeastFloor * whole / mesh_->total_area;
  for (std::size_t i = 0; i < floors_.size(); ++i) {
    floors_[i] = std::max(repair.min_area * std::abs(floors_[i]), least * mesh_->rest_areas[i]);
  }
  return whole;
}

void FoldGuard::sweep_from(std::span<const Vec2> safe, const Floors& floors, float area,
                           float rounding, std::span<Vec2> positions) {
  fit(mesh_->triangles, safe, wanted_, area, positions);
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    float progress = 0;
    for (const std::uint32_t v : mesh_->order) {
      if (positions[v] == wanted_[v]) continue;
      progress =
          std::max(progress, sweep_vertex(*mesh_, floors, rounding, v, wanted_[v], positions));
    }
    if (progress < 1e-3F) return;
  }
}

}  // namespace rigwright::soft
