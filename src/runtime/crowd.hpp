#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/crowd_rooms.hpp"
#include "runtime/instance.hpp"

namespace rigwright {

/// What each member of a crowd writes to the caller's buffer. A value is the floats of one vertex,
/// or of one joint.
enum class CrowdOutput : std::uint8_t {
  /// Nothing: each keeps its vertices in its own frame.
  frames = 0,
  xy = 2,
  xyz = 3,
  /// Only for a Rig that has normals.
  xyz_normal = 6,
  /// As `Instance::show_joints`, with soft meshes paused.
  matrices = 12,
};

/// The floats that one member writes.
[[nodiscard]] std::size_t floats_each(const Rig& rig, CrowdOutput output,
                                      VertexOrder order = VertexOrder::engine);

/// Steps some members of a crowd on one thread. Those with soft meshes go abreast, a SIMD lane to
/// each. Others go one after another, each in the working room of the one before, so that only its
/// own state comes from memory. Results are those of stepping each alone, to the last bit, so they
/// do not depend on how a crowd is shared among threads.
class CrowdStep {
 public:
  /// `buffer` is the whole crowd's. Unless the output is `frames`, all members are of one Rig, and
  /// their frames hold no vertices afterwards.
  CrowdStep(double seconds, CrowdOutput output, VertexOrder order, std::span<float> buffer);
  CrowdStep(const CrowdStep&) = delete;
  CrowdStep& operator=(const CrowdStep&) = delete;
  /// Only then may other threads read the buffer.
  ~CrowdStep();

  [[nodiscard]] CrowdOutput output() const { return output_; }

  /// How many members of `rig` are best stepped in one call.
  [[nodiscard]] std::size_t most_at_once(const Rig& rig) const;

  /// `advance`, then `show`, for up to that many members of one Rig, of which the first is number
  /// `index` in the crowd. `rooms` are that Rig's.
  void step(std::span<Instance* const> members, std::size_t index, CrowdRooms& rooms);

 private:
  void step_alone(Instance& member, std::size_t index);
  [[nodiscard]] VertexBuffer part_of(std::size_t index) const;

  double seconds_;
  CrowdOutput output_;
  VertexOrder order_;
  std::span<float> buffer_;
  Reuse reuse_;
  Instance* last_ = nullptr;
  std::size_t floats_each_ = 0;
};

}  // namespace rigwright
