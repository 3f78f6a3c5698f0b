#include "kernels/pose/world.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pose/world_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/pose/chain-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::HWY_NAMESPACE {
namespace {

using namespace lanes;

/// Local matrices are made with a node in each lane, and then chained a node at a time. Most nodes
/// follow their parent, which is then still in registers.
HWY_FLATTEN void world_lanes(const PoseView& pose, const std::int32_t* parents, std::uint32_t first,
                             std::uint32_t count, Affine* world) {
  static constexpr Affine kTop;
  const std::size_t stride = pose.layout.stride(), end = std::size_t{first} + count;
  Matrix m = Matrix::of(kTop);
  std::int32_t last = kNoParent;
  Locals locals;
  // A load of a whole matrix from `world` would wait for the masked stores round it to finish.
  Matrix kept[kBatch];
  for (std::size_t batch = first; batch < end; batch += kBatch) {
    const std::size_t size = HWY_MIN(kBatch, end - batch);
    for (std::size_t i = 0; i < size; i += kLanes) {
      const float* planes = pose.values.data() + batch + i;
      locals.put(i, local_linears(planes, stride), local_offsets(planes, stride));
    }
    for (std::size_t i = 0; i < size; ++i) {
      const std::size_t node = batch + i;
      const std::int32_t parent = parents[node];
      if (parent != last) {
        const std::size_t within = static_cast<std::size_t>(parent) - batch;
        m = Matrix::kWhole && within < kBatch
                ? kept[within]
                : Matrix::of(parent == kNoParent ? kTop : world[parent]);
      }
      m = locals.below(m, i);
      if constexpr (Matrix::kWhole) kept[i] = m;
      m.write(world[node]);
      last = static_cast<std::int32_t>(node);
    }
  }
}

HWY_FLATTEN void place_lanes(const Affine& placement, std::span<const Affine> world,
                             Affine* placed) {
  const Matrix m = Matrix::of(placement);
  for (const Affine& own : world) m.times(own).write(*placed++);
}

}  // namespace
}  // namespace rigwright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigwright {

HWY_EXPORT(world_lanes);
HWY_EXPORT(place_lanes);

void place_all(const Affine& placement, std::span<const Affine> world, std::span<Affine> placed) {
  HWY_DYNAMIC_DISPATCH(place_lanes)(placement, world, placed.data());
}

void local_to_world(const PoseView& pose, std::span<const std::int32_t> parents,
                    std::uint32_t first, std::uint32_t count, std::span<Affine> world) {
  HWY_DYNAMIC_DISPATCH(world_lanes)(pose, parents.data(), first, count, world.data());
}

}  // namespace rigwright
#endif
