#include "kernels/skin/palette.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace rigwright {
namespace {

float squared_norm(const Mat3& m) { return dot(m.x, m.x) + dot(m.y, m.y) + dot(m.z, m.z); }
Mat3 times(const Mat3& m, float s) { return {m.x * s, m.y * s, m.z * s}; }

bool is_orthonormal(const Mat3& m) {
  const float error = square(dot(m.x, m.x) - 1) + square(dot(m.y, m.y) - 1) +
                      square(dot(m.z, m.z) - 1) + square(dot(m.x, m.y)) + square(dot(m.y, m.z)) +
                      square(dot(m.z, m.x));
  return error <= square(kJointRounding);
}

/// The orthogonal factor of the polar decomposition, by scaled Newton steps (Higham 1986).
std::optional<Mat3> orthogonal_factor(Mat3 m) {
  constexpr int kMostSteps = 12;
  for (int step = 0; step < kMostSteps; ++step) {
    m = times(m, std::sqrt(3 / squared_norm(m)));
    if (is_orthonormal(m)) return m;
    if (!(std::abs(determinant(m)) > 1e-12F)) break;
    const Mat3 other = normal_matrix(m);
    m = {m.x + other.x, m.y + other.y, m.z + other.z};
  }
  return std::nullopt;
}

/// The reflection that leaves the least rotation when taken out of the improper map `m`.
Mat3 nearest_reflection(const Mat3& m) {
  const Vec3 n = normalized(to_quat(times(m, -1)).vector());
  const Mat3 axes;
  return {axes.x - 2 * n.x * n, axes.y - 2 * n.y * n, axes.z - 2 * n.z * n};
}

}  // namespace

Mat3 normal_matrix(const Mat3& m) {
  const Mat3 normal = cofactors(m);
  const float size = squared_norm(normal);
  if (!std::isnormal(size)) return m;
  return times(normal, std::copysign(std::sqrt(squared_norm(m) / size), determinant(m)));
}

Binding bind_joints(std::vector<std::uint32_t> nodes, std::vector<Affine> inverse_binds,
                    std::span<const std::int32_t> parents) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> by_node;
  by_node.reserve(nodes.size());
  for (std::uint32_t joint = 0; joint < nodes.size(); ++joint)
    by_node.emplace_back(nodes[joint], joint);
  std::ranges::sort(by_node);

  const auto joint_above = [&](std::uint32_t node) {
    for (std::int32_t above = parents[node]; std::cmp_greater_equal(above, by_node[0].first);
         above = parents[above]) {
      const auto found =
          std::ranges::lower_bound(by_node, std::pair{static_cast<std::uint32_t>(above), 0U});
      if (std::cmp_equal(found->first, above)) return found->second;
    }
    return by_node[0].second;
  };
  std::vector<JointLink> links;
  links.reserve(nodes.size());
  for (const auto& [node, joint] : by_node) {
    links.push_back(
        {joint, joint_above(node), inverse(inverse_binds[joint]).value_or(Affine{}).origin});
  }
  return {std::move(nodes), std::move(inverse_binds), std::move(links)};
}

PaletteBuilder::PaletteBuilder(std::size_t joints)
    : skinning_(joints), stretches_(joints), normals_(joints), motions_(joints), mirrors_(joints) {}

Palette PaletteBuilder::linear(const Binding& binding, std::span<const Affine> world,
                               bool normals) {
  multiply(binding, world);
  Palette palette{.matrices = std::span(skinning_).first(count_)};
  if (normals) palette.normal_matrices = normal_matrices(palette.matrices);
  return palette;
}

Palette PaletteBuilder::dual(const Binding& binding, std::span<const Affine> world, bool normals) {
  multiply(binding, world);
  Palette palette{.motions = std::span(motions_).first(count_)};
  if (distortion_ == Distortion{}) {
    for (std::size_t j = 0; j < count_; ++j) {
      motions_[j] = to_dual_quat(to_quat(skinning_[j].linear), skinning_[j].origin);
    }
    return palette;
  }
  const std::uint32_t top = binding.links.front().joint;
  stretches_[top] = {};
  motions_[top] = {};
  mirrors_[top] = {};
  for (const JointLink& link : binding.links) split(link);
  palette.matrices = std::span(stretches_).first(count_);
  if (normals) palette.normal_matrices = normal_matrices(palette.matrices);
  return palette;
}

bool PaletteBuilder::mostly_mirrored(std::span<const float> shares) const {
  if (!distortion_.mirrored) return false;
  float balance = 0;
  for (std::size_t j = 0; j < shares.size(); ++j) {
    balance += determinant(skinning_[j].linear) < 0 ? -shares[j] : shares[j];
  }
  return balance < 0;
}

void PaletteBuilder::multiply(const Binding& binding, std::span<const Affine> world) {
  count_ = binding.nodes.size();
  distortion_ = multiply_joints(world, binding.nodes, binding.inverse_binds, skinning_);
}

void PaletteBuilder::split(const JointLink& link) {
  const Affine& whole = skinning_[link.joint];
  Quat rotation = motions_[link.parent].real;
  Mat3 mirror = mirrors_[link.parent];
  // A flattened joint has no rotation of its own. Mirrored joints share one reflection, so that
  // their rotations differ as they would unmirrored.
  if (const std::optional<Mat3> turn = orthogonal_factor(whole.linear)) {
    if (determinant(*turn) > 0) {
      mirror = {};
    } else if (mirror == Mat3{}) {
      mirror = nearest_reflection(to_matrix(conjugate(rotation)) * *turn);
    }
    rotation = to_quat(*turn * mirror);
  }
  const Mat3 stretch = to_matrix(conjugate(rotation)) * whole.linear;
  const Vec3 anchor = stretches_[link.parent] * link.centre;
  mirrors_[link.joint] = mirror;
  stretches_[link.joint] = {stretch, anchor - stretch * link.centre};
  motions_[link.joint] = to_dual_quat(rotation, whole * link.centre - rotate(rotation, anchor));
}

std::span<const Affine> PaletteBuilder::normal_matrices(std::span<const Affine> matrices) {
  if (!distortion_.uneven) return {};
  for (std::size_t j = 0; j < count_; ++j) normals_[j].linear = normal_matrix(matrices[j].linear);
  return std::span(normals_).first(count_);
}

}  // namespace rigwright
