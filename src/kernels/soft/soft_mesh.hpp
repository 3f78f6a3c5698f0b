#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "kernels/soft/abreast.hpp"
#include "kernels/soft/model.hpp"
#include "kernels/soft/solver.hpp"

namespace rigwright::soft {

/// The most passes that lift the particles out of their folds.
inline constexpr int kCageLiftPasses = 128;

/// A character at one moment, all in one space.
struct Pose {
  /// Each drawn vertex, skinned.
  std::span<const Vec2> vertices;
  /// For each pin, from the mesh at rest to where the pin has it.
  std::span<const Affine> pins;
  std::span<const Obstacle> obstacles;
  bool mirrored = false;
  float time = 0;
};

/// A drawn mesh that follows its pose softly and never folds. Particles are simulated freely; a
/// copy of them is lifted, carries the drawn vertices, and those are repaired. Nothing shown is fed
/// back.
///
/// A pin that is not finite stays where it last was, and so does the whole mesh if its pose is not.
/// Each result lasts until the next call. It allocates only when made, and a copy is a checkpoint.
class SoftMesh {
 public:
  SoftMesh(std::shared_ptr<const Model> model, std::size_t obstacles);

  /// Forgets all history, and comes to rest in `pose`.
  std::span<const Vec2> start(const Pose& pose);

  /// Advances one `kTick`. Turning round, from mirrored to not or back, is not felt.
  std::span<const Vec2> tick(const Pose& pose);

  /// The result of the last `start` or `tick`.
  [[nodiscard]] std::span<const Vec2> last_tick() const { return shown_; }

  /// The mesh `fraction` of a tick after the last one. Later results do not depend on this call.
  std::span<const Vec2> between(const Pose& pose, float fraction);

  /// One mesh's part in `advance_abreast`.
  struct Turn {
    SoftMesh* mesh = nullptr;
    Pose pose;
    /// Nothing for a `tick`, or that of a `between`.
    std::optional<float> fraction;
    std::span<const Vec2> result;
  };

  /// `tick` or `between` for up to `kAbreast` meshes of one Model, with the results that each gets
  /// alone. Given `room` for its body, their particles move abreast.
  static void advance_abreast(std::span<Turn> turns, MotionRows* room);

  /// The mesh without physics or history: the pose, drawn along by its pins.
  std::span<const Vec2> posed(const Pose& pose);

  void teleport(const Affine& jump);

 private:
  [[nodiscard]] bool read(const Pose& pose);
  [[nodiscard]] Goal goal(const Pose& pose) const;
  [[nodiscard]] Motion* begin_turn(const Turn& turn);
  [[nodiscard]] std::span<const Vec2> end_turn(const Turn& turn, bool moved);
  void draw(const Pose& pose, const Solver* solver, std::span<const Vec2> safe);
  void keep(const Pose& pose);

  std::shared_ptr<const Model> model_;
  Solver solver_;
  // As of the last tick.
  std::vector<Vec2> shown_, last_shape_;
  /// How far the pose took each particle over it.
  std::vector<Vec2> strides_;
  std::vector<Affine> last_pins_;
  bool last_mirrored_ = false;

  // Room for one frame.
  Solver preview_;
  FoldGuard guard_;
  std::vector<Affine> pins_;
  std::vector<Vec2> shape_, targets_, lifted_, offsets_, drawn_;
  std::vector<float> floors_;
  float scale_ = 1;
};

}  // namespace rigwright::soft
