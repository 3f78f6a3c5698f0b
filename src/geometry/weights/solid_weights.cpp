#include "geometry/weights/solid_weights.hpp"

#include <algorithm>

#include "geometry/weights/bone_heat.hpp"
#include "geometry/weights/solid_claims.hpp"

namespace rigwright {
namespace solid {
namespace {

using Claims = std::vector<std::optional<Claim>>;

/// A vertex of a piece with no claim is held on its own, so that the system stays definite.
std::vector<double> holds(const Shell& shell, const Claims& claims,
                          const std::vector<bool>& piece_claimed) {
  const Welded& mesh = shell.mesh();
  std::vector<double> hold(claims.size());
  for (const auto [a, b, c] : mesh.triangles) {
    const float area =
        length(cross(mesh.points[b] - mesh.points[a], mesh.points[c] - mesh.points[a])) / 2;
    for (const std::uint32_t corner : {a, b, c}) hold[corner] += area / 3;
  }
  for (std::uint32_t v = 0; v < hold.size(); ++v) {
    if (claims[v]) {
      const double blend = kBlendShare * claims[v]->reach;
      hold[v] = std::clamp(hold[v] / std::max(blend * blend, 1e-30), 1e-6, 1e6);
    } else {
      hold[v] = piece_claimed[shell.piece_of(v)] ? 0 : 1;
    }
  }
  return hold;
}

/// Whose weights each vertex takes: its own, or in a piece with no claim, the nearest solved ones.
std::vector<std::uint32_t> find_donors(const Shell& shell, const std::vector<bool>& piece_claimed) {
  const std::vector<Vec3>& points = shell.mesh().points;
  std::vector<std::uint32_t> donors(points.size()), solved, unsolved;
  std::vector<Vec3> solved_points;
  for (std::uint32_t v = 0; v < points.size(); ++v) {
    donors[v] = v;
    const bool is_solved = piece_claimed[shell.piece_of(v)];
    (is_solved ? solved : unsolved).push_back(v);
    if (is_solved) solved_points.push_back(points[v]);
  }
  if (unsolved.empty()) return donors;
  const BoxTree tree = BoxTree::of_points(solved_points);
  for (const std::uint32_t v : unsolved) donors[v] = solved[tree.nearest(points[v])];
  return donors;
}

Result<Weights> solve(const Shell& shell, std::span<const SolidJoint> joints) {
  const Welded& mesh = shell.mesh();
  const Claims claims = claim_vertices(shell, joints);
  std::vector<bool> piece_claimed(claims.size());
  for (std::uint32_t v = 0; v < claims.size(); ++v) {
    if (claims[v]) piece_claimed[shell.piece_of(v)] = true;
  }

  return solve_bone_heat(
      {mesh.points, mesh.triangles, owners_of(claims), holds(shell, claims, piece_claimed),
       find_donors(shell, piece_claimed), mesh.index_of},
      joints.size());
}

}  // namespace
}  // namespace solid

Result<Weights> solve_solid_weights(std::span<const Vec3> points,
                                    std::span<const Triangle> triangles,
                                    std::span<const SolidJoint> joints) {
  std::vector<Vec3> places;
  for (const auto& [place, parent] : joints) {
    if (parent >= joints.size())
      return fail("a joint names parent {} of {}", *parent, joints.size());
    places.push_back(place);
  }
  RW_TRY(check_weights_input(points, triangles, places));
  return solid::solve(solid::Shell(weld(points, triangles)), joints);
}

}  // namespace rigwright
