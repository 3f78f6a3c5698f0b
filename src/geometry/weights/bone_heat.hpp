#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/mesh.hpp"
#include "base/result.hpp"
#include "math/vec.hpp"

namespace rigwright {

// What the solvers of flat and solid weights share.

/// Past its own part, a joint's weight falls by e over this share of the shape's radius there.
inline constexpr float kBlendShare = 0.6F;

/// Fails unless there are bones, the indices are in range, and every place is finite and near
/// enough to square.
[[nodiscard]] Result<> check_weights_input(std::span<const Vec3> points,
                                           std::span<const Triangle> triangles,
                                           std::span<const Vec3> bone_ends);

template <class Claim>
[[nodiscard]] std::vector<std::optional<std::uint32_t>> owners_of(
    const std::vector<std::optional<Claim>>& claims) {
  std::vector<std::optional<std::uint32_t>> owners;
  for (const auto& claim : claims)
    owners.push_back(claim.transform([](Claim c) { return c.joint; }));
  return owners;
}

/// A welded mesh, with an entry in each list but `triangles` and `welded` for each point.
struct HeatProblem {
  std::span<const Vec3> points;
  std::span<const Triangle> triangles;
  /// The joint that each would follow wholly without smoothing, if any.
  std::span<const std::optional<std::uint32_t>> owners;
  /// How firmly each keeps to that: see `diffuse`.
  std::span<const double> hold;
  /// The point whose weights each takes, which is usually itself.
  std::span<const std::uint32_t> donors;
  /// For each vertex of the result, its point.
  std::span<const std::uint32_t> welded;
};

/// Smooths the owners' weights over the mesh, and keeps the four strongest at each vertex.
[[nodiscard]] Result<Weights> solve_bone_heat(const HeatProblem& problem,
                                              std::uint32_t joint_count);

}  // namespace rigwright
