#include "geometry/weights/diffusion.hpp"

#include <Eigen/SparseCholesky>
#include <algorithm>

namespace rigwright {
namespace {

using HeatFactors = Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>;

/// One vertex's heat from several joints, which share each walk through the factors.
constexpr std::uint32_t kJointsAtOnce = 8;
using Heats = Eigen::Array<double, kJointsAtOnce, 1>;

/// Solves `L D Lᵀ x = b` in place, with the vertices in the factors' own order. It relies on Eigen
/// storing only what is below the diagonal of `L`, which its manual does not promise.
void substitute(const HeatFactors& factors, std::span<Heats> heats) {
  using Entry = Eigen::SparseMatrix<double>::InnerIterator;
  const Eigen::SparseMatrix<double>& below = factors.matrixL().nestedExpression();
  const Eigen::VectorXd diagonal = factors.vectorD();
  for (Eigen::Index c = 0; c < below.cols(); ++c) {
    const Heats known = heats[c];
    if ((known == 0).all()) continue;
    for (Entry entry(below, c); entry; ++entry) heats[entry.row()] -= known * entry.value();
  }
  for (Eigen::Index c = below.cols(); c-- > 0;) {
    Heats sum = heats[c] / diagonal[c];
    for (Entry entry(below, c); entry; ++entry) sum -= heats[entry.row()] * entry.value();
    heats[c] = sum;
  }
}

}  // namespace

std::vector<Conductance> cotangent_links(std::span<const Vec3> points,
                                         std::span<const Triangle> triangles) {
  std::vector<Conductance> links;
  links.reserve(3 * triangles.size());
  for (const Triangle& t : triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t a = t[(i + 1) % 3], b = t[(i + 2) % 3];
      const Vec3 u = points[a] - points[t[i]];
      const Vec3 v = points[b] - points[t[i]];
      const double cotangent = dot(u, v) / std::max<double>(length(cross(u, v)), 1e-30);
      links.push_back({a, b, std::clamp(cotangent, 1e-3, 1e3) / 2});
    }
  }
  return links;
}

Result<> diffuse(std::span<const Conductance> links, std::span<const double> hold,
                 std::span<const std::optional<std::uint32_t>> owners, std::uint32_t joint_count,
                 const HeatResult& result) {
  const auto count = static_cast<int>(hold.size());
  std::vector<Eigen::Triplet<double>> lower;
  lower.reserve(hold.size() + links.size());
  std::vector<double> diagonal(hold.begin(), hold.end());
  for (const Conductance& link : links) {
    const auto a = static_cast<int>(link.a), b = static_cast<int>(link.b);
    if (a == b) continue;
    diagonal[a] += link.value;
    diagonal[b] += link.value;
    lower.emplace_back(std::max(a, b), std::min(a, b), -link.value);
  }
  for (int i = 0; i < count; ++i) lower.emplace_back(i, i, diagonal[i]);
  Eigen::SparseMatrix<double> system(count, count);
  system.setFromTriplets(lower.begin(), lower.end());

  const HeatFactors factors(system);
  // Eigen's LDLT reports only a pivot that is exactly zero, and not one that is negative or NaN.
  if (factors.info() != Eigen::Success || !(factors.vectorD().array() > 0).all()) {
    return fail("the mesh is too degenerate to solve weights on; remove its broken triangles");
  }
  const auto& places = factors.permutationP().indices();
  std::vector<double> heat(count);
  std::vector<Heats> heats(count);
  for (std::uint32_t first = 0; first < joint_count; first += kJointsAtOnce) {
    const std::uint32_t joints = std::min(kJointsAtOnce, joint_count - first);
    std::ranges::fill(heats, Heats::Zero());
    for (int i = 0; i < count; ++i) {
      if (owners[i] >= first && owners[i] < first + joints)
        heats[places[i]][*owners[i] - first] = hold[i];
    }
    substitute(factors, heats);
    for (std::uint32_t j = 0; j < joints; ++j) {
      for (int i = 0; i < count; ++i) heat[i] = heats[places[i]][j];
      result(first + j, heat);
    }
  }
  return {};
}

}  // namespace rigwright
