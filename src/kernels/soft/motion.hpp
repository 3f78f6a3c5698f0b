#pragma once

#include <cstdint>
#include <vector>

#include "kernels/soft/body.hpp"
#include "kernels/soft/obstacle.hpp"

namespace rigwright::soft {

/// Where a body should be at one moment, as the passes want it.
struct Aim {
  std::vector<Vec2> targets;
  /// The vertices in a pose that is free of stress, and its edges' lengths and triangles' areas.
  std::vector<Vec2> shape;
  std::vector<float> lengths;
  std::vector<float> areas;
  std::vector<Obstacle> obstacles;
};

/// All that the substeps of one step read and write.
struct Motion {
  std::vector<Vec2> positions, velocities;
  /// At the step's two ends.
  Aim last, next;
  std::vector<Vec2> accelerations, target_velocities;
  /// The share of a tick that the step takes, above 0 and up to 1.
  float fraction = 1;

  // Room for one substep.
  std::vector<Vec2> previous;
  std::vector<float> lengths, areas, edge_lambdas, area_lambdas;
};

/// The numbers that hold for a whole body through one substep.
struct Substep {
  /// The one after `done` others, in a step of `fraction` of a tick.
  Substep(const Settings& settings, float fraction, std::uint32_t done);

  /// How far through the step it starts and ends.
  float from, to;
  float seconds;
  /// The share of its own velocity that damping leaves a vertex.
  float kept;
  float compliance;
};

/// The last may be shorter than the others.
[[nodiscard]] std::uint32_t substeps_of(const Settings& settings, const Motion& motion);

/// Pushes `positions` out of the obstacles. They were at `previous` when the substep began.
void collide(const Body& body, const Substep& substep, Motion& motion);

/// Takes the positions and velocities from `last` to `next`.
void run_substeps(const Body& body, Motion& motion);

}  // namespace rigwright::soft
