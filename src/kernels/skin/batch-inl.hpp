// The blocks that a skinning kernel reads and writes. Compiled once for each instruction set.
#if defined(RIGWRIGHT_SKIN_BATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGWRIGHT_SKIN_BATCH_INL
#undef RIGWRIGHT_SKIN_BATCH_INL
#else
#define RIGWRIGHT_SKIN_BATCH_INL
#endif

#include "kernels/lanes/lanes-inl.hpp"
#include "kernels/skin/skin.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::skinning::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;
// Or the overload for quaternions would hide it.
using simd::HWY_NAMESPACE::splat;
static_assert(kSkinBlock % kLanes == 0);

/// `block` is laid out like one of `SkinMesh::rest`, and may start at any of its lanes.
HWY_INLINE Vectors read_attribute(const float* block, std::size_t attribute) {
  const float* v = block + 3 * kSkinBlock * attribute;
  return {load(v), load(v + kSkinBlock), load(v + 2 * kSkinBlock)};
}

HWY_INLINE void write_attribute(const Vectors& v, const SkinPlanes& planes, std::size_t attribute,
                                std::size_t at) {
  store(v.x, planes[3 * attribute] + at);
  store(v.y, planes[3 * attribute + 1] + at);
  store(v.z, planes[3 * attribute + 2] + at);
}

/// Consecutive blocks of one run.
struct Batch {
  const SkinMesh* mesh = nullptr;
  std::size_t first_vertex = 0;
  std::size_t blocks = 0;
  std::span<const std::uint32_t> joints;
  /// For each block, 16 weights for each joint, if there are several joints.
  const float* weights = nullptr;
};

/// Blocks laid out like `SkinMesh::rest`, `step` floats apart.
struct Input {
  const float* floats = nullptr;
  std::size_t step = 0;
};

/// The first block goes `first` floats into each plane, and each next one `step` floats on.
struct Output {
  SkinPlanes planes{};
  std::size_t step = 0;
  std::size_t first = 0;
};

}  // namespace rigwright::skinning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
