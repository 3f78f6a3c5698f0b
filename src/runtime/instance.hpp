#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/clock.hpp"
#include "runtime/draw_order.hpp"
#include "runtime/overrides.hpp"
#include "runtime/rig.hpp"

namespace rigwright {

class Deformer;

struct InstanceOptions {
  /// Whether soft meshes and springs are simulated.
  bool physics = true;
  /// Overrides every mesh's own choice.
  std::optional<Skinning> skinning;
  /// Takes over all work on vertices. It must outlive the Instance and its copies.
  Deformer* deformer = nullptr;
};

/// One character's state. It allocates when it is made and never while stepping, and a copy is a
/// checkpoint.
class Instance {
 public:
  explicit Instance(std::shared_ptr<const Rig> rig, InstanceOptions options = {});

  [[nodiscard]] const Rig& rig() const { return *rig_; }
  [[nodiscard]] Mixer& mixer() { return mixer_; }

  /// Whether a frame depends on the ticks before it. If not, moving the clock costs nothing.
  [[nodiscard]] bool has_history() const;

  /// Seconds since it was made.
  [[nodiscard]] double time() const { return to_seconds(clock_); }

  /// Moves the clock on, for a game's frame. A stall counts as a quarter of a second at most.
  void advance(double seconds);

  /// Moves the clock on to `time`, simulating every tick on the way. An earlier time does nothing.
  void advance_to(double time);

  /// The character at the clock's time. Showing a frame never changes what later ones show.
  const Frame& show();

  /// `show`, with the vertices in `out`. The frame's own are then of no use.
  const Frame& show_into(const VertexBuffer& out);

  /// `advance`, then `show`, for up to `soft::kAbreast` of one Rig, none with a Deformer or paused.
  /// Each gets what it would alone. Given `room`, their soft meshes move abreast.
  static void step_abreast(std::span<Instance* const> members, double seconds,
                           soft::MotionRows* room);

  /// Copies the vertices of the last `show`.
  void copy_vertices(const VertexBuffer& out) const;

  /// `show` for a renderer that skins: see `SkinStage::write_matrices`. The frame's vertices are
  /// left alone.
  const Frame& show_joints(std::span<float> matrices);

  /// Soft meshes cost nothing while they are paused, and only `show_joints` may be used. If there
  /// are any, going on again is a `reset`.
  void pause_soft_meshes(bool paused);

  /// Swaps working room with another Instance of the same Rig, between steps. Taking that of the
  /// one just stepped finds it in the cache. It changes no later frame, but spoils the `pose` of
  /// both and, with `vertices`, the vertices of both their frames.
  void trade_room(Instance& other, bool vertices);

  /// Starts to fetch from memory what a step reads first.
  void prefetch() const;

  /// Every property of every node, as the last `show` found them.
  [[nodiscard]] PoseView pose() { return {pose_, rig_->layout}; }

  /// Puts the character in the game's world, by the end of the next `advance`. Soft parts feel it,
  /// but not a change of mirroring, which is how flat characters turn round.
  void place(const Affine& placement);

  /// Puts it there at once, unfelt.
  void teleport(const Affine& placement);

  /// Forgets all history: the next frame starts settled, from the pose at its time.
  void reset() { started_ = false; }

  /// Has the next `show` sample the mixer again, even if the clock has not moved.
  void resample() { on_tick_ = false; }

  /// Sets a slot of the pose from now on, over any clip and under any expression. `nullopt` gives
  /// it back to the clips.
  void set(std::uint32_t slot, std::optional<float> value);

  /// `set` for a node's offset. A control point then pulls those that its ranges link it to.
  void move(std::uint32_t node, std::optional<Vec3> offset);

  /// Has `change` alter each later pose, after the schedule and before skinning, given its time.
  /// Constraints and expressions never see the change. Export closes loops this way.
  void retouch(std::function<void(double, const PoseView&)> change) {
    retouch_ = std::move(change);
  }

 private:
  /// Keeps room to list every surface, even in a copy made while some were hidden.
  struct RoomyFrame : Frame {
    explicit RoomyFrame(const Rig& rig);
    RoomyFrame(const RoomyFrame& other) : Frame(other) {
      draw_list.reserve(other.draw_list.capacity());
    }
    RoomyFrame& operator=(const RoomyFrame& other);
  };

  /// A move of the clock that is under way.
  struct Stride {
    Flicks next_tick = 0;
    Flicks end = 0;
    Affine origin;
  };

  [[nodiscard]] Stride begin_stride(double time);
  /// Evaluates the stride's next tick, if it has one, but leaves the meshes to the caller.
  [[nodiscard]] std::optional<Evaluation> take_tick(Stride& stride);
  void end_stride(Flicks end);

  [[nodiscard]] Evaluation evaluation(Moment moment, Flicks time);
  /// Samples the clips and runs the schedule, whose history it steps unless between ticks.
  Evaluation evaluate(Moment moment, Flicks time);
  void step_meshes(const Evaluation& now);
  [[nodiscard]] SoftStage::Member soft_member(const Evaluation& now);
  [[nodiscard]] Evaluation shown_moment();
  void start_once();
  /// All of a frame but its vertices, and which surfaces are mirrored.
  void show_nodes();
  const Frame& mark_mirrored();

  std::shared_ptr<const Rig> rig_;
  bool physics_;
  Deformer* deformer_;
  Flicks clock_ = 0;
  bool started_ = false;
  bool soft_paused_ = false;
  /// Whether `pose_` and `world_` are a tick's, at the clock's time, with nothing set since.
  bool on_tick_ = false;
  Affine placement_;
  Affine destination_;

  AlignedFloats pose_;
  /// In the rig's own space. The frame's are in the game's.
  std::vector<Affine> world_;
  RoomyFrame frame_;
  Mixer mixer_;
  Overrides overrides_;
  ScheduleState schedule_;
  std::function<void(double, const PoseView&)> retouch_;
  SkinStage skin_;
  SoftStage soft_;
  DrawOrder draw_order_;
};

}  // namespace rigwright
