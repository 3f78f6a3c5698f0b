// Local matrices with one in each lane. Included once for each instruction set, as Highway
// requires.
#if defined(RIGWRIGHT_POSE_LOCAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGWRIGHT_POSE_LOCAL_INL_H
#undef RIGWRIGHT_POSE_LOCAL_INL_H
#else
#define RIGWRIGHT_POSE_LOCAL_INL_H
#endif

#include "kernels/pose/quats-inl.hpp"
#include "math/matrix.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::HWY_NAMESPACE::lanes {

static_assert(sizeof(Affine) == 12 * sizeof(float), "matrices are moved as plain floats");

struct Matrices {
  Vectors x, y, z;
};

/// `q · Rz(degrees)`. Taylor's series suffice, as half the angle is within a quarter turn of zero.
HWY_INLINE Quats turned(const Quats& q, Lanes degrees) {
  const Lanes x = hn::Clamp(nearest_turn(degrees), splat(-181), splat(181)) * splat(kPi / 360);
  const Lanes x2 = x * x;
  Lanes s = splat(-1.0F / 39916800), c = splat(1.0F / 479001600);
  for (const float term : {1.0F / 362880, -1.0F / 5040, 1.0F / 120, -1.0F / 6, 1.0F}) {
    s = hn::MulAdd(s, x2, splat(term));
  }
  for (const float term : {-1.0F / 3628800, 1.0F / 40320, -1.0F / 720, 1.0F / 24, -0.5F, 1.0F}) {
    c = hn::MulAdd(c, x2, splat(term));
  }
  s = s * x;
  return {hn::MulAdd(q.x, c, q.y * s), hn::MulSub(q.y, c, q.x * s), hn::MulAdd(q.z, c, q.w * s),
          hn::MulSub(q.w, c, q.z * s)};
}

/// `R · shear · S`, from planes that are `stride` floats apart and in the order of a pose's.
HWY_INLINE Matrices local_linears(const float* planes, std::size_t stride) {
  const auto plane = [&](Plane which) { return planes + static_cast<std::size_t>(which) * stride; };
  Quats q = load_quats(plane(Plane::orientation_x), stride);
  const Lanes degrees = load(plane(Plane::rotate));
  if (!hn::AllTrue(kTag, hn::Eq(degrees, splat(0)))) q = turned(q, degrees);

  const Lanes x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
  const Lanes wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
  const Lanes not_yy = hn::NegMulAdd(q.y, y2, splat(1)), not_xx = hn::NegMulAdd(q.x, x2, splat(1));
  const Vectors x{hn::NegMulAdd(q.z, z2, not_yy), hn::MulAdd(q.x, y2, wz), hn::MulSub(q.x, z2, wy)};
  const Vectors y{hn::MulSub(q.x, y2, wz), hn::NegMulAdd(q.z, z2, not_xx), hn::MulAdd(q.y, z2, wx)};
  const Vectors z{hn::MulAdd(q.x, z2, wy), hn::MulSub(q.y, z2, wx), hn::NegMulAdd(q.y, y2, not_xx)};

  const Vectors leaning_y = scale_add(x, load(plane(Plane::shear_xy)), y);
  const Vectors leaning_z =
      scale_add(y, load(plane(Plane::shear_yz)), scale_add(x, load(plane(Plane::shear_xz)), z));
  return {scale(x, load(plane(Plane::scale_x))), scale(leaning_y, load(plane(Plane::scale_y))),
          scale(leaning_z, load(plane(Plane::scale_z)))};
}

HWY_INLINE Vectors local_offsets(const float* planes, std::size_t stride) {
  const float* x = planes + static_cast<std::size_t>(Plane::offset_x) * stride;
  return {load(x), load(x + stride), load(x + 2 * stride)};
}

}  // namespace rigwright::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
