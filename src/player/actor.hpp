#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "player/loaded_rig.hpp"
#include "rigwright/rigwright.h"
#include "runtime/crowd.hpp"

namespace rigwright::player {

/// An Instance as a game directs it: placed by its root, and with targets in the game's world.
class Actor {
 public:
  Actor(std::shared_ptr<const LoadedRig> loaded, bool physics);
  Actor(const Actor&) = delete;
  Actor& operator=(const Actor&) = delete;

  /// These take effect at the next step.
  Affine transform;
  bool mirrored = false;
  bool teleporting = false;
  Vec4 tint{1, 1, 1, 1};

  /// A mark for finding one that a crowd lists twice.
  bool listed = false;

  [[nodiscard]] const LoadedRig& loaded() const { return *loaded_; }
  [[nodiscard]] const Rig& rig() const { return *loaded_->rig; }
  [[nodiscard]] Instance& instance() { return instance_; }

  /// To tell it something, which the next step shows even if that takes no time.
  [[nodiscard]] Mixer& mixer() {
    instance_.resample();
    return instance_.mixer();
  }

  /// The node's parent is taken to stand, within the character, where the last frame had it.
  void hold(std::uint32_t node, std::optional<Vec3> position);

  /// See `Instance::prefetch`.
  void prefetch() const;

  /// A `CrowdStep` steps its instance between these two. Neither allocates.
  void begin_step();
  void end_step(CrowdOutput output);

  [[nodiscard]] const Frame& frame() const { return *frame_; }
  /// Whether the frame's vertices are this character's, which a crowd's buffer leaves them not.
  [[nodiscard]] bool has_vertices() const { return has_vertices_; }
  [[nodiscard]] std::span<const rw_draw> draws() const { return draws_; }
  [[nodiscard]] std::span<const rw_event> events() const { return events_; }
  /// The last step's travel, to follow `transform`.
  [[nodiscard]] const Affine& root_motion() const { return root_motion_; }

 private:
  struct Held {
    std::uint32_t node;
    Vec3 position;
  };

  /// From the rig's own space to that of `transform`.
  [[nodiscard]] Affine standing() const;
  void place();
  void list_draws();

  std::shared_ptr<const LoadedRig> loaded_;
  Instance instance_;
  bool stepped_ = false;
  bool has_vertices_ = true;
  /// That of the last frame.
  Affine placement_;
  Affine root_motion_;
  std::vector<Held> held_;
  const Frame* frame_ = nullptr;
  std::vector<rw_draw> draws_;
  std::vector<rw_event> events_;
};

}  // namespace rigwright::player
