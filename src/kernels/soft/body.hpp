#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/result.hpp"
#include "kernels/soft/colouring.hpp"
#include "math/vec.hpp"

namespace rigwright::soft {

/// Simulation advances by this many seconds at a time.
inline constexpr float kTick = 1.0F / 60;

/// Coming to rest is given up after this many.
inline constexpr int kMostSettlingTicks = 300;

/// A coordinate past this counts as not finite, because areas would overflow.
inline constexpr float kFarthest = 1e15F;

[[nodiscard]] inline bool is_usable(Vec2 p) {
  return std::abs(p.x) < kFarthest && std::abs(p.y) < kFarthest;
}

/// Lengths are counted in *sizes*, the diagonal of the mesh's bounds.
struct Settings {
  /// How fast a pull travels, in sizes a second.
  float stiffness = 20;
  /// Swings a second of a vertex of softness 1 about its target; with 0 it is free.
  float frequency = 0;
  /// The rate at which a vertex takes on its target's velocity, per second. With a `frequency` it
  /// is the targets' mean velocity, as of air that travels with the body.
  float damping = 8;
  /// In sizes a second squared.
  Vec2 gravity;
  Vec2 wind;
  float min_area = 0.2F;
  std::uint32_t substeps = 8;
  std::uint32_t iterations = 2;
};

/// A flat mesh at rest. Triangles may wind either way.
struct BodySource {
  std::span<const Vec2> vertices;
  /// Without any, the sides of the triangles.
  std::span<const Edge> edges;
  std::span<const Triangle> triangles;
  /// Not zero for each vertex that is always at its target. Empty if none is.
  std::span<const std::uint8_t> pinned;
  /// From 0, which is as good as pinned, to 1. Empty for all 1.
  std::span<const float> softness;
  Settings settings;
};

/// What never changes about a mesh under simulation.
struct Body {
  Settings settings;
  std::vector<Vec2> rest;
  float size = 0;
  /// Zero for a vertex that is held. Masses are areas in sizes squared, so that how finely a mesh
  /// is cut does not change how stiff it is.
  std::vector<float> inverse_masses;
  /// The acceleration towards the target for each unit of distance from it.
  std::vector<float> tethers;
  /// Only those with a corner that can move.
  Edges edges;
  Triangles triangles;
  /// For each edge, its compliance over that of an edge between two equilateral triangles.
  std::vector<float> slacks;
};

/// Names the first index out of range, vertex that is not finite, triangle or edge with no extent,
/// list of the wrong length, or setting that makes no sense.
[[nodiscard]] Result<> check(const BodySource& source);

/// Fails as `check` does.
[[nodiscard]] Result<Body> make_body(const BodySource& source);

/// Whether its targets have any hold on it.
[[nodiscard]] bool is_anchored(const Body& body);

[[nodiscard]] float diagonal_of(std::span<const Vec2> points);
[[nodiscard]] Vec2 centroid_of(std::span<const Vec2> points);

}  // namespace rigwright::soft
