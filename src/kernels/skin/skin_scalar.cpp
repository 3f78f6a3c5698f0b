#include <algorithm>
#include <cstdint>

#include "kernels/skin/skin.hpp"

namespace rigwright {
namespace {

struct VertexInfluences {
  std::span<const std::uint32_t> joints;
  std::span<const float> weights;
};

VertexInfluences influences_of(const SkinSource& source, std::size_t vertex) {
  static constexpr std::array<std::uint32_t, 1> kFirstJoint{0};
  static constexpr std::array<float, 1> kWhole{1};
  if (!source.weights) return {kFirstJoint, kWhole};
  return {source.weights->joints_of(vertex), source.weights->values_of(vertex)};
}

Affine blended(std::span<const Affine> matrices, const VertexInfluences& by) {
  Affine sum{{{}, {}, {}}, {}};
  for (std::size_t k = 0; k < by.joints.size(); ++k) {
    add_weighted(sum, matrices[by.joints[k]], by.weights[k]);
  }
  return sum;
}

/// Each motion takes the sign that puts it nearest to the heaviest: the short way round.
DualQuat blended(std::span<const DualQuat> motions, const VertexInfluences& by) {
  const std::size_t heaviest = std::ranges::max_element(by.weights) - by.weights.begin();
  const Quat pivot = motions[by.joints[heaviest]].real;
  DualQuat sum = DualQuat{} * 0;
  for (std::size_t k = 0; k < by.joints.size(); ++k) {
    const DualQuat& q = motions[by.joints[k]];
    sum = sum + q * (dot(q.real, pivot) < 0 ? -by.weights[k] : by.weights[k]);
  }
  return normalized(sum);
}

}  // namespace

std::array<Vec3, 3> skin_vertex(const SkinSource& source, std::size_t vertex,
                                std::span<const float> morph_weights, const Palette& palette) {
  std::array<Vec3, 3> result;
  for (std::size_t a = 0; a < 3 && !source.rest[a].empty(); ++a) {
    result[a] = source.rest[a][vertex];
    for (std::size_t m = 0; m < source.morphs.size(); ++m) {
      if (!source.morphs[m][a].empty()) result[a] += morph_weights[m] * source.morphs[m][a][vertex];
    }
  }
  auto& [position, normal, tangent] = result;
  const VertexInfluences by = influences_of(source, vertex);
  if (!palette.matrices.empty()) {
    const Affine m = blended(palette.matrices, by);
    const Affine n = palette.normal_matrices.empty() ? m : blended(palette.normal_matrices, by);
    result = {m * position, n.linear * normal, m.linear * tangent};
  }
  if (!palette.motions.empty()) {
    const DualQuat q = blended(palette.motions, by);
    result = {q * position, rotate(q.real, normal), rotate(q.real, tangent)};
  }
  return result;
}

}  // namespace rigwright
