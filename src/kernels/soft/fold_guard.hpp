#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kernels/soft/passes.hpp"

namespace rigwright::soft {

/// A repair gives up lifting after this many rounds of this many passes, and sweeping after this
/// many sweeps.
inline constexpr int kLiftRounds = 16;
inline constexpr int kLiftPasses = 32;
inline constexpr int kSweeps = 64;

/// What never changes about a mesh that is kept from folding.
struct GuardedMesh {
  std::vector<Vec2> rest;
  /// Each is anticlockwise at rest. Held vertices weigh more, so they are the last to yield.
  Triangles triangles;
  std::vector<float> rest_areas;
  float total_area = 0;

  /// The vertices, by colour: no two of a colour share a triangle.
  std::vector<std::uint32_t> order;
  std::vector<std::uint32_t> order_starts;
  /// The corners at vertex `v`, as `3 · triangle + corner`, run from `star_starts[v]` in `stars`.
  std::vector<std::uint32_t> stars;
  std::vector<std::uint32_t> star_starts;
};

/// The mesh must pass `check`. `held` is not zero for vertices that should move least, or is empty.
[[nodiscard]] GuardedMesh guard_mesh(std::span<const Vec2> rest,
                                     std::span<const Triangle> triangles,
                                     std::span<const std::uint8_t> held = {});

/// What a repair aims for.
struct Repair {
  /// The mesh as posed, which may itself be folded. Each triangle keeps `min_area` of its area
  /// here.
  std::span<const Vec2> shape;
  /// Whether triangles should run the other way round than at rest.
  bool mirrored = false;
  float min_area = 0.1F;
  /// An earlier result, to fall back on; it may be elsewhere, or mirrored. Empty for the rest pose.
  std::span<const Vec2> safe;
};

/// Room for repairs. It remembers nothing from one to the next.
class FoldGuard {
 public:
  explicit FoldGuard(std::shared_ptr<const GuardedMesh> mesh);

  /// Leaves every triangle of `positions` the right way round, judged on these very floats with
  /// room for printing them. A sound mesh is left exactly as it is. Failing that, in turn:
  ///  1. triangles under their floors are lifted, for a bounded number of passes;
  ///  2. the safe mesh is fitted over `positions` and swept towards them, no move ever using up
  ///     the margin of a triangle;
  ///  3. the rest mesh is put there, enlarged if floats are too sparse so far out.
  /// So a shape scaled to nothing becomes the smallest mesh that floats can hold. All input must be
  /// `is_usable`.
  void repair(const Repair& repair, std::span<Vec2> positions);

 private:
  /// Returns the area of the shape, folds and all.
  float set_floors(const Repair& repair);
  void sweep_from(std::span<const Vec2> safe, const Floors& floors, float area, float rounding,
                  std::span<Vec2> positions);

  std::shared_ptr<const GuardedMesh> mesh_;
  std::vector<float> floors_;
  std::vector<Vec2> wanted_;
};

/// Lifts until no triangle is under its floor, or for `passes`.
void lift_repeatedly(const Floors& floors, int passes, std::span<Vec2> positions);

}  // namespace rigwright::soft
