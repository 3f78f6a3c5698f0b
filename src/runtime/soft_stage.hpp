#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kernels/soft/soft_mesh.hpp"
#include "runtime/colliders.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/frame.hpp"
#include "runtime/skin_stage.hpp"

namespace rigwright {

struct Rig;

struct RigPin {
  std::uint32_t node = 0;
  Affine inverse_bind;
};

struct SoftSurface {
  std::uint32_t surface = 0;
  /// Its vertices are in the source's order.
  std::shared_ptr<const soft::Model> model;
  std::vector<RigPin> pins;
  std::vector<RigCollider> colliders;
};

/// What never changes about a Rig's soft meshes.
using SoftMeshes = std::vector<SoftSurface>;

/// Whether most of a surface's weight is on joints that mirror the plane z = 0.
[[nodiscard]] bool mirrors_plane(const Rig& rig, std::uint32_t surface,
                                 std::span<const Affine> world);

/// Copies a surface's x and y between the engine's order, from `first` on, and the source's.
void read_flat(const Surface& surface, const Vec3Planes& planes, std::size_t first,
               std::span<Vec2> points);
void write_flat(const Surface& surface, std::span<const Vec2> points, Vec3Planes& planes);

/// The state of one character's soft meshes, which are simulated in the game's space.
class SoftStage {
 public:
  explicit SoftStage(const Rig& rig);

  /// One character's part in a call. Up to `soft::kAbreast` of one Rig go together, with the
  /// results that each gets alone. Given `room`, their soft meshes move abreast.
  struct Member {
    SoftStage* stage = nullptr;
    Evaluation now;
    SkinStage* skin = nullptr;
    Frame* frame = nullptr;
  };

  /// Called after the schedule, at the start and on every tick.
  static void step(const Rig& rig, std::span<const Member> members, soft::MotionRows* room);

  /// Called after skinning, on every frame shown. Moves the soft surfaces' vertices.
  static void show(const Rig& rig, std::span<const Member> members, soft::MotionRows* room);

  /// The character was moved by `jump`, in the game's space, and must not feel it.
  void teleport(const Affine& jump);

 private:
  /// It lasts until the next call.
  soft::Pose pose_of(const Rig& rig, const SoftSurface& soft, const Evaluation& now,
                     std::span<const Affine> world, const Vec3Planes& skinned, std::size_t first);

  std::vector<soft::SoftMesh> meshes_;

  // Room for the largest of them.
  std::vector<Affine> world_, pins_;
  Vec3Planes skinned_;
  std::vector<Vec2> vertices_;
  std::vector<soft::Obstacle> obstacles_;
};

}  // namespace rigwright
