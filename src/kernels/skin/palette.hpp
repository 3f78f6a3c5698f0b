#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/skin/joint_matrices.hpp"
#include "math/dual_quat.hpp"
#include "math/matrix.hpp"

namespace rigwright {

/// What each joint does to its vertices, in up to two stages: a linear blend of `matrices`, then a
/// blend of dual quaternions. A stage whose list is empty is left out; one of them must be there.
struct Palette {
  std::span<const Affine> matrices;
  /// Stand in for `matrices` on normals. Empty unless a joint is sheared or unevenly scaled.
  std::span<const Affine> normal_matrices;
  std::span<const DualQuat> motions;
};

/// The inverse transpose at the size of `m`. That is `m` itself where it keeps angles, so shading
/// does not jump when a joint starts to stretch.
[[nodiscard]] Mat3 normal_matrix(const Mat3& m);

/// A joint, and the nearest joint above it in the tree, or itself if there is none.
struct JointLink {
  std::uint32_t joint = 0;
  std::uint32_t parent = 0;
  /// Where the joint was when it was bound, in the mesh's space.
  Vec3 centre;
};

/// The joints of a mesh.
struct Binding {
  /// For each joint, its index among the world transforms.
  std::vector<std::uint32_t> nodes;
  std::vector<Affine> inverse_binds;
  /// Every joint, parents first. The first joint at the top adopts any others.
  std::vector<JointLink> links;
};

/// `parents` holds each node's parent, which comes before it, or a negative number.
[[nodiscard]] Binding bind_joints(std::vector<std::uint32_t> nodes,
                                  std::vector<Affine> inverse_binds,
                                  std::span<const std::int32_t> parents);

/// Room to make palettes in. Each one lasts until the next is made, and depends on nothing earlier.
class PaletteBuilder {
 public:
  /// Nothing is allocated after this, for a binding of at most `joints` joints.
  explicit PaletteBuilder(std::size_t joints);

  /// For linear blend skinning. Without `normals`, no normal matrices are made.
  [[nodiscard]] Palette linear(const Binding& binding, std::span<const Affine> world, bool normals);

  /// For dual quaternion skinning. Scale, shear and mirroring go into the first stage, which
  /// stretches the mesh in its bind pose and keeps the joints connected (Kavan et al. 2008).
  [[nodiscard]] Palette dual(const Binding& binding, std::span<const Affine> world, bool normals);

  /// Whether most of `shares`, a number for each joint, is on joints that the last palette mirrors.
  [[nodiscard]] bool mostly_mirrored(std::span<const float> shares) const;

 private:
  void multiply(const Binding& binding, std::span<const Affine> world);
  void split(const JointLink& link);
  std::span<const Affine> normal_matrices(std::span<const Affine> matrices);

  std::size_t count_ = 0;
  Distortion distortion_;
  /// `world · inverse bind` for each joint of the last palette.
  std::vector<Affine> skinning_;
  std::vector<Affine> stretches_;
  std::vector<Affine> normals_;
  std::vector<DualQuat> motions_;
  /// For each joint, the reflection in its stretch, or the identity.
  std::vector<Mat3> mirrors_;
};

}  // namespace rigwright
