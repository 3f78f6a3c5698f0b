#pragma once

#include <cstdint>
#include <span>

#include "kernels/pose/pose.hpp"

namespace rigwright {

/// Sets the world transforms of the `count` nodes from `first` on. A parent comes before its
/// children, and one that comes before the run must be up to date in `world`. How a tree is cut
/// into runs does not change the result.
void local_to_world(const PoseView& pose, std::span<const std::int32_t> parents,
                    std::uint32_t first, std::uint32_t count, std::span<Affine> world);

/// `placed[i] = placement * world[i]`, to the last bit.
void place_all(const Affine& placement, std::span<const Affine> world, std::span<Affine> placed);

namespace scalar {
void local_to_world(const PoseView& pose, std::span<const std::int32_t> parents,
                    std::uint32_t first, std::uint32_t count, std::span<Affine> world);
}  // namespace scalar

}  // namespace rigwright
