#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "base/mesh.hpp"
#include "base/result.hpp"
#include "math/vec.hpp"

namespace rigwright {

/// How readily weight flows between two vertices. Never negative; repeats of a pair add up.
struct Conductance {
  std::uint32_t a = 0, b = 0;
  double value = 0;
};

/// Cotangent weights, kept positive so that heat stays between 0 and 1 on any mesh.
[[nodiscard]] std::vector<Conductance> cotangent_links(std::span<const Vec3> points,
                                                       std::span<const Triangle> triangles);

using HeatResult = std::function<void(std::uint32_t joint, std::span<const double> weights)>;

/// Bone heat (Baran and Popović 2007), in any dimension: solves `(L + H) w = H p` for each joint,
/// with one sparse Cholesky factorisation. `L` is the Laplacian of `links`, `H` the diagonal
/// `hold`, and `p` is 1 at the vertices that the joint owns and 0 elsewhere. Each `w` stays between
/// 0 and 1. `hold` must be positive somewhere in each connected piece.
[[nodiscard]] Result<> diffuse(std::span<const Conductance> links, std::span<const double> hold,
                               std::span<const std::optional<std::uint32_t>> owners,
                               std::uint32_t joint_count, const HeatResult& result);

}  // namespace rigwright
