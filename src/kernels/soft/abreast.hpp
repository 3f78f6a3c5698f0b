#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "kernels/soft/motion.hpp"

// Copies of one Body, stepped abreast: each has a SIMD lane of its own. One body alone fills its
// lanes with constraints, and spends half its time fetching their corners one by one. Here every
// number is a Row that holds it for all the copies, so a corner is two plain loads:
//
//     | x of vertex 0, in copies 0 to 15 | y of vertex 0, in copies 0 to 15 | x of vertex 1 …
//
// A step deals the copies' numbers into rows, runs all its substeps there, and deals them back.
// Each copy gets the bits that `run_substeps` in motion.hpp, the twin of all this, gives it alone.
namespace rigwright::soft {

inline constexpr std::size_t kAbreast = 16;

struct alignas(64) Row {
  std::array<float, kAbreast> lanes{};
};

struct PointRow {
  Row x, y;
};

/// A `Substep` in each lane.
struct SubstepRow {
  Row to, seconds, kept, compliance;
};

/// A `Motion` in each lane.
struct MotionRows {
  /// Grows it until it can hold `body`.
  void make_room(const Body& body);

  /// How many lanes are in use. Those up to the end of their register are worked on too.
  std::size_t copies = kAbreast;
  std::vector<PointRow> positions, velocities, last_targets, next_targets, accelerations,
      target_velocities, previous;
  std::vector<Row> last_lengths, next_lengths, lengths, edge_lambdas;
  std::vector<Row> last_areas, next_areas, areas, area_lambdas;
};

/// `run_substeps` for up to `kAbreast` motions of one body: abreast if there is `room`, and if they
/// are enough to gain by it.
void run_substeps(const Body& body, std::span<Motion* const> motions, MotionRows* room);

/// The lanes that a pass works on, for this many copies.
[[nodiscard]] std::size_t lanes_for(std::size_t copies);

// A substep's stages, in their order.
void begin_substep(const Body& body, const SubstepRow& substep, MotionRows& rows);
void relax_edges(const Body& body, const SubstepRow& substep, MotionRows& rows);
void relax_areas(const Body& body, const SubstepRow& substep, MotionRows& rows);
void end_substep(const Body& body, const SubstepRow& substep, MotionRows& rows);

}  // namespace rigwright::soft
