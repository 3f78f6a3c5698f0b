#include <bit>

#include "kernels/pose/blend.hpp"
#include "kernels/pose/plane_rule.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pose/blend_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/pose/quats-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::HWY_NAMESPACE {
namespace {

using namespace lanes;

/// The planes that an orientation's first plane stands for.
constexpr PlaneSet kOrientationRest = plane_bit(Plane::orientation_y) |
                                      plane_bit(Plane::orientation_z) |
                                      plane_bit(Plane::orientation_w);

constexpr PlaneSet kLinearPlanes = [] {
  PlaneSet planes = 0;
  for (std::uint32_t plane = 0; plane < kPlaneCount; ++plane) {
    if (rule_of(static_cast<Plane>(plane)) == PlaneRule::linear) planes |= PlaneSet{1} << plane;
  }
  return planes;
}();

template <PlaneRule kRule>
HWY_INLINE Lanes blend_numbers(Lanes a, Lanes b, Lanes weight) {
  const auto early = hn::Lt(weight, splat(0.5F));
  if constexpr (kRule == PlaneRule::linear) {
    return mix(a, b, weight);
  } else if constexpr (kRule == PlaneRule::discrete) {
    return hn::IfThenElse(early, a, b);
  } else if constexpr (kRule == PlaneRule::either) {
    return hn::Max(hn::IfThenElseZero(hn::Lt(weight, splat(1)), a),
                   hn::IfThenElseZero(hn::Gt(weight, splat(0)), b));
  } else {
    return hn::MulAdd(nearest_turn(b - a), hn::IfThenElse(early, weight, weight - splat(1)),
                      hn::IfThenElse(early, a, b));
  }
}

template <PlaneRule kRule, bool kMasked>
HWY_INLINE void blend_plane(float* HWY_RESTRICT pose, const float* target, std::size_t count,
                            Lanes weight, const float* mask) {
  const auto blend_register = [&](std::size_t i) HWY_ATTR {
    Lanes share = weight;
    if constexpr (kMasked) share = weight * load(mask + i);
    if constexpr (kRule == PlaneRule::quaternion) {
      const Quats a = load_quats(pose + i, count);
      const Quats b = load_quats(target + i, count);
      const Lanes keep = splat(1) - share;
      const Lanes take = hn::IfThenElse(hn::Lt(inner(a, b), splat(0)), hn::Neg(share), share);
      store_quats(unit({hn::MulAdd(a.x, keep, b.x * take), hn::MulAdd(a.y, keep, b.y * take),
                        hn::MulAdd(a.z, keep, b.z * take), hn::MulAdd(a.w, keep, b.w * take)}),
                  pose + i, count);
    } else {
      store(blend_numbers<kRule>(load(pose + i), load(target + i), share), pose + i);
    }
  };
  for (std::size_t block = 0; block < count; block += kBlock) {
    HWY_UNROLL(4)
    for (std::size_t lane = 0; lane < kBlock; lane += kLanes) blend_register(block + lane);
  }
}

template <bool kMasked>
void blend_planes(const PoseView& pose, const float* target, float weight, const float* mask,
                  PlaneSet planes) {
  const std::size_t stride = pose.layout.stride();
  const Lanes share = splat(weight);
  for (PlaneSet left = planes & ~(kOrientationRest | kMorphWeights); left != 0; left &= left - 1) {
    const int plane = std::countr_zero(left);
    float* a = pose.values.data() + plane * stride;
    const float* b = target + plane * stride;
    switch (rule_of(static_cast<Plane>(plane))) {
      case PlaneRule::linear: {
        // Without a mask, neighbouring planes are one array.
        const int count = kMasked ? 1 : std::countr_one((left & kLinearPlanes) >> plane);
        blend_plane<PlaneRule::linear, kMasked>(a, b, count * stride, share, mask);
        left = left >> (plane + count - 1) << (plane + count - 1);
        break;
      }
      case PlaneRule::angle:
        blend_plane<PlaneRule::angle, kMasked>(a, b, stride, share, mask);
        break;
      case PlaneRule::quaternion:
        blend_plane<PlaneRule::quaternion, kMasked>(a, b, stride, share, mask);
        break;
      case PlaneRule::discrete:
        blend_plane<PlaneRule::discrete, kMasked>(a, b, stride, share, mask);
        break;
      case PlaneRule::either:
        blend_plane<PlaneRule::either, kMasked>(a, b, stride, share, mask);
        break;
    }
  }
  if ((planes & kMorphWeights) == 0) return;
  const std::size_t first = pose.layout.morph_slot(0);
  blend_plane<PlaneRule::linear, kMasked>(pose.values.data() + first, target + first,
                                          whole_blocks(pose.layout.morphs), share,
                                          kMasked ? mask + stride : nullptr);
}

HWY_FLATTEN void blend_lanes(const PoseView& pose, const float* target, float weight,
                             const float* mask, PlaneSet planes) {
  if (mask) {
    blend_planes<true>(pose, target, weight, mask, planes);
  } else {
    blend_planes<false>(pose, target, weight, mask, planes);
  }
}

void add_to_plane(PlaneRule rule, float* HWY_RESTRICT pose, const float* reference,
                  const float* target, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    if (rule == PlaneRule::quaternion) {
      const Quats from = load_quats(reference + i, count);
      const Quats back{hn::Neg(from.x), hn::Neg(from.y), hn::Neg(from.z), from.w};
      const Quats change = product(back, load_quats(target + i, count));
      store_quats(product(load_quats(pose + i, count), change), pose + i, count);
      continue;
    }
    const Lanes own = load(pose + i), from = load(reference + i), to = load(target + i);
    const bool adds = rule == PlaneRule::linear || rule == PlaneRule::angle;
    store(adds ? own + (to - from) : hn::IfThenElse(hn::Eq(from, to), own, to), pose + i);
  }
}

void add_change_lanes(const PoseView& pose, const float* reference, const float* target,
                      PlaneSet planes) {
  const std::size_t stride = pose.layout.stride();
  for (PlaneSet left = planes & ~kOrientationRest; left != 0; left &= left - 1) {
    const std::uint32_t plane = std::countr_zero(left);
    const bool morphs = plane == kPlaneCount;
    const std::size_t first = plane * stride;
    add_to_plane(morphs ? PlaneRule::linear : rule_of(static_cast<Plane>(plane)),
                 pose.values.data() + first, reference + first, target + first,
                 morphs ? whole_blocks(pose.layout.morphs) : stride);
  }
}

}  // namespace
}  // namespace rigwright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigwright {

HWY_EXPORT(blend_lanes);
HWY_EXPORT(add_change_lanes);

void blend(const PoseView& pose, std::span<const float> target, float weight,
           std::span<const float> mask, PlaneSet planes) {
  const float* weights = mask.empty() ? nullptr : mask.data();
  HWY_DYNAMIC_DISPATCH(blend_lanes)(pose, target.data(), weight, weights, planes);
}

void add_change(const PoseView& pose, std::span<const float> reference,
                std::span<const float> target, PlaneSet planes) {
  HWY_DYNAMIC_DISPATCH(add_change_lanes)(pose, reference.data(), target.data(), planes);
}

}  // namespace rigwright
#endif
