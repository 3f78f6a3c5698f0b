// Quaternions with one in each lane. Included once for each instruction set, as Highway requires.
#if defined(RIGWRIGHT_POSE_QUATS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGWRIGHT_POSE_QUATS_INL_H
#undef RIGWRIGHT_POSE_QUATS_INL_H
#else
#define RIGWRIGHT_POSE_QUATS_INL_H
#endif

#include "kernels/lanes/lanes-inl.hpp"
#include "kernels/pose/layout.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::HWY_NAMESPACE::lanes {

using namespace simd::HWY_NAMESPACE;
static_assert(kBlock % kLanes == 0);

HWY_INLINE Lanes mix(Lanes a, Lanes b, Lanes t) { return hn::MulAdd(b - a, t, a); }

struct Quats {
  Lanes x, y, z, w;
};

/// From four planes, `stride` floats apart.
HWY_INLINE Quats load_quats(const float* from, std::size_t stride) {
  return {load(from), load(from + stride), load(from + 2 * stride), load(from + 3 * stride)};
}

HWY_INLINE void store_quats(const Quats& q, float* to, std::size_t stride) {
  store(q.x, to);
  store(q.y, to + stride);
  store(q.z, to + 2 * stride);
  store(q.w, to + 3 * stride);
}

HWY_INLINE Lanes inner(const Quats& a, const Quats& b) {
  return hn::MulAdd(a.x, b.x, a.y * b.y) + hn::MulAdd(a.z, b.z, a.w * b.w);
}

/// At unit length, or no rotation where it is zero.
HWY_INLINE Quats unit(const Quats& q) {
  const Lanes squared = inner(q, q);
  const auto sound = hn::Gt(squared, splat(1e-36F));
  const Lanes scale = hn::IfThenElseZero(sound, splat(1) / hn::Sqrt(squared));
  return {q.x * scale, q.y * scale, q.z * scale, hn::IfThenElse(sound, q.w * scale, splat(1))};
}

/// `unit` for a squared length within 0.005 of 1, where Taylor's series is as good and far quicker.
HWY_INLINE Quats nudged_to_unit(const Quats& q) {
  const Lanes lack = splat(1) - inner(q, q);
  const Lanes scale = hn::MulAdd(hn::MulAdd(splat(0.375F), lack, splat(0.5F)), lack, splat(1));
  return {q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

/// Hamilton's product.
HWY_INLINE Quats product(const Quats& a, const Quats& b) {
  return {hn::MulAdd(a.w, b.x, a.x * b.w) + hn::MulSub(a.y, b.z, a.z * b.y),
          hn::MulAdd(a.w, b.y, a.y * b.w) + hn::MulSub(a.z, b.x, a.x * b.z),
          hn::MulAdd(a.w, b.z, a.z * b.w) + hn::MulSub(a.x, b.y, a.y * b.x),
          hn::MulSub(a.w, b.w, a.x * b.x) - hn::MulAdd(a.y, b.y, a.z * b.z)};
}

/// The angle within half a turn of zero that points the same way. Degrees.
HWY_INLINE Lanes nearest_turn(Lanes angle) {
  return hn::NegMulAdd(hn::Round(angle * splat(1.0F / 360)), splat(360), angle);
}

}  // namespace rigwright::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
