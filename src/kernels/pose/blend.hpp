#pragma once

#include <cstdint>
#include <span>

#include "kernels/pose/pose.hpp"

namespace rigwright {

/// The parts of a pose to work on: a bit for each `Plane`, then one for the morph weights. The four
/// planes of an orientation go together.
using PlaneSet = std::uint32_t;

inline constexpr PlaneSet kMorphWeights = PlaneSet{1} << kPlaneCount;
inline constexpr PlaneSet kWholePose = 2 * kMorphWeights - 1;

[[nodiscard]] constexpr PlaneSet plane_bit(Plane plane) {
  return PlaneSet{1} << static_cast<std::uint32_t>(plane);
}

/// The length of a mask: one plane of weights for the nodes, then one weight for each morph.
[[nodiscard]] constexpr std::uint32_t mask_size(PoseLayout layout) {
  return layout.stride() + whole_blocks(layout.morphs);
}

void copy_planes(const PoseView& pose, std::span<const float> source, PlaneSet planes);

/// Moves `pose` towards `target`, a pose of the same layout, by `weight` from 0 to 1, times each
/// node's entry in `mask` if there is one. Orientations and `rotate` go the short way round.
/// Visibility, order and choice switch half way. A point is held if either side holds it.
void blend(const PoseView& pose, std::span<const float> target, float weight,
           std::span<const float> mask = {}, PlaneSet planes = kWholePose);

/// Applies to `pose` the change that leads from `reference` to `target`. Orientations change in the
/// node's own space, and numbers by their difference. Whatever cannot be added, such as a choice,
/// is taken from `target` where it differs from `reference`.
void add_change(const PoseView& pose, std::span<const float> reference,
                std::span<const float> target, PlaneSet planes = kWholePose);

namespace scalar {
void blend(const PoseView& pose, std::span<const float> target, float weight,
           std::span<const float> mask = {});
void add_change(const PoseView& pose, std::span<const float> reference,
                std::span<const float> target);
}  // namespace scalar

}  // namespace rigwright
