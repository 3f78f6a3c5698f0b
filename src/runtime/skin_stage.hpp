#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "kernels/pose/pose.hpp"
#include "kernels/skin/skin.hpp"
#include "runtime/frame.hpp"
#include "runtime/kinds.hpp"

namespace rigwright {

struct Rig;

struct SurfaceSkin {
  /// Rest vertices, weights and morph deltas, in the engine's order.
  SkinMesh mesh;
  /// An index into `Skins::bindings`. Neighbours on the same joints share theirs.
  std::uint32_t binding = 0;
  Skinning skinning = Skinning::lbs;
  /// False for a surface that follows its own node, which is then its binding's one joint.
  bool weighted = false;
  /// For each joint, the sum of its weights.
  std::vector<float> joint_shares;
};

/// What never changes about how a Rig's surfaces are morphed and skinned.
struct Skins {
  /// One for each of the Rig's surfaces.
  std::vector<SurfaceSkin> surfaces;
  std::vector<Binding> bindings;

  [[nodiscard]] const Binding& binding_of(std::uint32_t surface) const {
    return bindings[surfaces[surface].binding];
  }
  /// Whether a surface has the joints of the one before it.
  [[nodiscard]] bool shares_joints(std::uint32_t surface) const {
    return surface > 0 && surfaces[surface].binding == surfaces[surface - 1].binding;
  }
};

/// One character's room for morphing and skinning. It allocates only when it is made.
class SkinStage {
 public:
  /// `skinning` overrides every mesh's own choice.
  SkinStage(const Rig& rig, std::optional<Skinning> skinning);

  /// Also sizes the vertex arrays of `frame`, for `run`.
  SkinStage(const Rig& rig, std::optional<Skinning> skinning, Frame& frame);

  /// Writes the vertices of `frame` from its world transforms and the pose's morph weights.
  void run(const Rig& rig, const PoseView& pose, Frame& frame);

  /// The same into a buffer with room for the vertices of every surface.
  void run(const Rig& rig, const PoseView& pose, std::span<const Affine> world,
           const VertexBuffer& out);

  /// In place of `run`: writes `world · inverse bind`, as 12 floats, for the joints of each surface
  /// in turn but those that share them.
  void write_matrices(const Rig& rig, std::span<const Affine> world, std::span<float> matrices);

  /// Writes one surface's positions from index 0 of `positions`, which has room for its
  /// `vertex_count`. `world` has a transform for each node.
  void skin_surface(const Rig& rig, std::uint32_t surface, const PoseView& pose,
                    std::span<const Affine> world, Vec3Planes& positions);

  /// What a surface's joints do at `world`. It lasts until this stage is next used.
  [[nodiscard]] Palette palette(const Rig& rig, std::uint32_t surface,
                                std::span<const Affine> world);

  /// Whether a surface's last palette turned its front faces clockwise: whether most of its weight
  /// was on mirrored joints.
  [[nodiscard]] bool mirrored(std::uint32_t surface) const { return mirrored_[surface] != 0; }

  /// See `Instance::trade_room`.
  void trade_room(SkinStage& other);

 private:
  /// Calls `write(surface, mesh, morphed vertices, palette)` for each surface.
  void each_surface(const Rig& rig, const PoseView& pose, std::span<const Affine> world,
                    const auto& write);
  std::span<const float> morphed(const Rig& rig, std::uint32_t surface, const PoseView& pose);

  std::optional<Skinning> skinning_;
  PaletteBuilder palettes_;
  AlignedFloats morph_room_;
  std::vector<std::uint8_t> mirrored_;
};

}  // namespace rigwright
