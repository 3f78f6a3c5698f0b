#include "kernels/pose/world.hpp"

namespace rigwright::scalar {

void local_to_world(const PoseView& pose, std::span<const std::int32_t> parents,
                    std::uint32_t first, std::uint32_t count, std::span<Affine> world) {
  for (std::uint32_t node = first; node < first + count; ++node) {
    world[node] = world_of(world, parents[node]) * to_affine(pose.local(node));
  }
}

}  // namespace rigwright::scalar
