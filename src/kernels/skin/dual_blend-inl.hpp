// Compiled once for each instruction set.
#if defined(RIGWRIGHT_SKIN_DUAL_BLEND_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGWRIGHT_SKIN_DUAL_BLEND_INL
#undef RIGWRIGHT_SKIN_DUAL_BLEND_INL
#else
#define RIGWRIGHT_SKIN_DUAL_BLEND_INL
#endif

#include "kernels/skin/batch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::skinning::HWY_NAMESPACE {

/// The joints of a block, and the weights of one register of its vertices, 16 floats apart.
struct Influences {
  std::span<const std::uint32_t> joints;
  const float* weights;
};

struct Quats {
  Vectors v;
  Lanes w;
};

struct DualQuats {
  Quats real, dual;
};

HWY_INLINE Quats splat(Quat q) { return {{splat(q.x), splat(q.y), splat(q.z)}, splat(q.w)}; }

HWY_INLINE Lanes dot(const Quats& a, const Quats& b) {
  return hn::MulAdd(a.v.x, b.v.x,
                    hn::MulAdd(a.v.y, b.v.y, hn::MulAdd(a.v.z, b.v.z, hn::Mul(a.w, b.w))));
}

HWY_INLINE Quats scale_add(const Quats& a, Lanes s, const Quats& b) {
  return {scale_add(a.v, s, b.v), hn::MulAdd(a.w, s, b.w)};
}
HWY_INLINE Quats scale(const Quats& a, Lanes s) { return {scale(a.v, s), hn::Mul(a.w, s)}; }

/// `a × b + c`
HWY_INLINE Vectors cross_add(const Vectors& a, const Vectors& b, const Vectors& c) {
  return {hn::MulAdd(a.y, b.z, hn::NegMulAdd(a.z, b.y, c.x)),
          hn::MulAdd(a.z, b.x, hn::NegMulAdd(a.x, b.z, c.y)),
          hn::MulAdd(a.x, b.y, hn::NegMulAdd(a.y, b.x, c.z))};
}

HWY_INLINE Quats heaviest_rotation(const DualQuat* motions, const Influences& by) {
  Quats best = splat(motions[by.joints[0]].real);
  Lanes most = load(by.weights);
  for (std::size_t k = 1; k < by.joints.size(); ++k) {
    const Lanes weight = load(by.weights + k * kSkinBlock);
    const auto heavier = hn::Gt(weight, most);
    const Quats q = splat(motions[by.joints[k]].real);
    best = {{hn::IfThenElse(heavier, q.v.x, best.v.x), hn::IfThenElse(heavier, q.v.y, best.v.y),
             hn::IfThenElse(heavier, q.v.z, best.v.z)},
            hn::IfThenElse(heavier, q.w, best.w)};
    most = hn::Max(most, weight);
  }
  return best;
}

HWY_INLINE DualQuats sum_motions(const DualQuat* motions, const Influences& by) {
  const Quats pivot = heaviest_rotation(motions, by);
  DualQuats sum{splat(Quat{0, 0, 0, 0}), splat(Quat{0, 0, 0, 0})};
  for (std::size_t k = 0; k < by.joints.size(); ++k) {
    const DualQuat& q = motions[by.joints[k]];
    const Quats real = splat(q.real);
    const Lanes weight = hn::CopySignToAbs(load(by.weights + k * kSkinBlock), dot(real, pivot));
    sum = {scale_add(real, weight, sum.real), scale_add(splat(q.dual), weight, sum.dual)};
  }
  return sum;
}

/// A run's motions, each with the sign that is nearest to the first. Unless two of them are then
/// more than a half turn apart, that is also the sign that each vertex would give them.
struct AlignedMotions {
  float motions[kFewJoints][8];
  bool agree;

  HWY_INLINE AlignedMotions(const DualQuat* palette, const Batch& batch)
      : agree(batch.joints.size() <= kFewJoints) {
    const hn::CappedTag<float, 8> wide;
    float signs[kFewJoints];
    for (std::size_t k = 0; agree && k < batch.joints.size(); ++k) {
      const DualQuat& q = palette[batch.joints[k]];
      signs[k] = rigwright::dot(q.real, palette[batch.joints[0]].real) < 0 ? -1 : 1;
      for (std::size_t j = 1; j < k; ++j) {
        agree &= signs[j] * signs[k] * rigwright::dot(q.real, palette[batch.joints[j]].real) > 0;
      }
      for (std::size_t i = 0; i < 8; i += hn::Lanes(wide)) {
        const auto part = hn::LoadU(wide, reinterpret_cast<const float*>(&q) + i);
        hn::StoreU(hn::Mul(part, hn::Set(wide, signs[k])), wide, motions[k] + i);
      }
    }
  }

  [[nodiscard]] HWY_INLINE DualQuats operator[](std::size_t k) const {
    const float* m = motions[k];
    return {splat(Quat{m[0], m[1], m[2], m[3]}), splat(Quat{m[4], m[5], m[6], m[7]})};
  }

  [[nodiscard]] HWY_INLINE DualQuats sum(const Influences& by) const {
    DualQuats sum = (*this)[0];
    if (by.joints.size() == 1) return sum;
    const Lanes first = load(by.weights);
    sum = {scale(sum.real, first), scale(sum.dual, first)};
    for (std::size_t k = 1; k < by.joints.size(); ++k) {
      const Lanes weight = load(by.weights + k * kSkinBlock);
      const DualQuats q = (*this)[k];
      sum = {scale_add(q.real, weight, sum.real), scale_add(q.dual, weight, sum.dual)};
    }
    return sum;
  }
};

/// Every term of a dual quaternion's motion is quadratic in it, so one division normalises `sum`,
/// with no square root.
template <int kAttributes>
HWY_INLINE void apply_motions(const DualQuats& sum, const float* in, const SkinPlanes& planes,
                              std::size_t at) {
  const Quats& r = sum.real;
  const Lanes twice = hn::Div(splat(2.0F), dot(r, r));
  // With a = r × p + d, the point moves by 2 (r × a + r.w · a − d.w · r) / |r|².
  const Vectors p = read_attribute(in, 0);
  const Vectors a = cross_add(r.v, p, sum.dual.v);
  const Vectors move = cross_add(r.v, a, scale_add(a, r.w, scale(r.v, hn::Neg(sum.dual.w))));
  write_attribute(scale_add(move, twice, p), planes, 0, at);
  for (int attribute = 1; attribute < kAttributes; ++attribute) {
    const Vectors v = read_attribute(in, attribute);
    write_attribute(cross_add(scale(r.v, twice), cross_add(r.v, v, scale(v, r.w)), v), planes,
                    attribute, at);
  }
}

/// Carries a batch by the normalised `Σ ±weight · motion`.
template <int kAttributes>
HWY_NOINLINE HWY_FLATTEN void blend_dual(const DualQuat* motions, const Batch& batch, Input in,
                                         const Output& out) {
  const AlignedMotions aligned(motions, batch);
  const float* weights = batch.weights;
  for (std::size_t block = 0; block < batch.blocks; ++block) {
    for (std::size_t lane = 0; lane < kSkinBlock; lane += kLanes) {
      const Influences by{batch.joints, batch.joints.size() > 1 ? weights + lane : nullptr};
      apply_motions<kAttributes>(aligned.agree ? aligned.sum(by) : sum_motions(motions, by),
                                 in.floats + lane, out.planes, out.first + block * out.step + lane);
    }
    in.floats += in.step;
    if (batch.joints.size() > 1) weights += batch.joints.size() * kSkinBlock;
  }
}

}  // namespace rigwright::skinning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
