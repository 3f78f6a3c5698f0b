#include "geometry/weights/flat_weights.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "base/islands.hpp"
#include "geometry/weights/bone_heat.hpp"
#include "geometry/weights/flat_claims.hpp"

namespace rigwright {
namespace flat {
namespace {

using Claims = std::vector<std::optional<Claim>>;

std::vector<Vec3> lifted(std::span<const Vec2> points) {
  std::vector<Vec3> in_space;
  in_space.reserve(points.size());
  for (const Vec2 point : points) in_space.push_back(xyz(point));
  return in_space;
}

/// Each vertex's share of the area, over the square of the distance that weights blend across.
std::vector<double> holds(const Domain& domain, const Claims& claims) {
  std::vector<double> hold(domain.points.size());
  for (const Triangle& t : domain.triangles) {
    const float area = signed_area(domain.points[t[0]], domain.points[t[1]], domain.points[t[2]]);
    for (const std::uint32_t vertex : t) hold[vertex] += std::abs(area) / 3;
  }
  for (std::uint32_t vertex = 0; vertex < hold.size(); ++vertex) {
    const float radius = claims[vertex] ? claims[vertex]->radius : 0;
    const double blend = kBlendShare * std::max(radius, domain.spacing_at(vertex));
    hold[vertex] = std::max(hold[vertex] / std::max(blend * blend, 1e-30), 1e-4);
  }
  return hold;
}

/// The vertex whose weights each takes: itself, or the claimed one nearest to its unclaimed piece.
std::vector<std::uint32_t> find_donors(const Domain& domain, const Claims& claims) {
  const std::vector<std::uint32_t> pieces = island_leaders(claims.size(), domain.triangles);
  std::vector<std::pair<float, std::uint32_t>> nearest(claims.size(),
                                                       {std::numeric_limits<float>::infinity(), 0});
  for (std::uint32_t v = 0; v < claims.size(); ++v) {
    if (claims[v]) continue;
    auto& best = nearest[pieces[v]];
    for (std::uint32_t other = 0; other < claims.size(); ++other) {
      if (claims[other])
        best = std::min(best, {distance(domain.points[v], domain.points[other]), other});
    }
  }
  std::vector<std::uint32_t> donors(claims.size());
  for (std::uint32_t v = 0; v < claims.size(); ++v)
    donors[v] = claims[v] ? v : nearest[pieces[v]].second;
  return donors;
}

Result<Weights> solve(const Domain& domain, std::span<const FlatBone> bones) {
  const Claims claims = claim_vertices(domain, bones);
  const std::uint32_t joint_count = std::ranges::max(bones, {}, &FlatBone::joint).joint + 1;
  return solve_bone_heat({lifted(domain.points), domain.triangles, owners_of(claims),
                          holds(domain, claims), find_donors(domain, claims), domain.welded},
                         joint_count);
}

}  // namespace
}  // namespace flat

Result<Weights> solve_flat_weights(std::span<const Vec2> points,
                                   std::span<const Triangle> triangles,
                                   std::span<const FlatBone> bones) {
  std::vector<Vec3> ends;
  for (const FlatBone& bone : bones) ends.insert(ends.end(), {xyz(bone.from), xyz(bone.to)});
  RW_TRY(check_weights_input(flat::lifted(points), triangles, ends));
  if (points.empty()) return solve_bone_heat({}, 0);
  return flat::solve(flat::Domain(points, triangles), bones);
}

}  // namespace rigwright
