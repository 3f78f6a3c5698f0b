// Compiled once for each instruction set.
#if defined(RIGWRIGHT_SKIN_MATRIX_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGWRIGHT_SKIN_MATRIX_ROWS_INL
#undef RIGWRIGHT_SKIN_MATRIX_ROWS_INL
#else
#define RIGWRIGHT_SKIN_MATRIX_ROWS_INL
#endif

#include "kernels/skin/batch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::skinning::HWY_NAMESPACE {

/// One row of the blended matrices of a register of vertices.
struct Row {
  Lanes x, y, z, origin;
};

struct Rows {
  Row x, y, z;
};

/// Turns matrices into lanes, given each third of them as `transposed` leaves it.
HWY_INLINE Rows rows_of(const Transposed& a, const Transposed& b, const Transposed& c) {
  return {{a.rows[0], a.rows[3], b.rows[2], c.rows[1]},
          {a.rows[1], b.rows[0], b.rows[3], c.rows[2]},
          {a.rows[2], b.rows[1], c.rows[0], c.rows[3]}};
}

/// A matrix as `Affine` stores it, in as few registers as hold it.
#if HWY_MAX_BYTES >= 64
struct PackedMatrix {
  Lanes whole;

  HWY_INLINE static PackedMatrix of(const Affine& matrix) {
    return {hn::LoadN(Tag(), reinterpret_cast<const float*>(&matrix), 12)};
  }

  [[nodiscard]] HWY_INLINE PackedMatrix less(const PackedMatrix& m) const {
    return {hn::Sub(whole, m.whole)};
  }

  HWY_INLINE void subtract(const PackedMatrix& m, float weight) {
    whole = hn::NegMulAdd(m.whole, splat(weight), whole);
  }

  HWY_INLINE void write(float (&to)[16]) const { store(whole, to); }
};
#else
struct PackedMatrix {
  using Wide = hn::CappedTag<float, 8>;
  using Four = hn::Full128<float>;
  static constexpr bool kEight = hn::MaxLanes(Wide()) == 8;

  hn::Vec<Wide> head;
  /// `middle` counts only where `head` cannot hold it.
  hn::Vec<Four> middle, tail;

  HWY_INLINE static PackedMatrix of(const Affine& matrix) {
    const auto* m = reinterpret_cast<const float*>(&matrix);
    return {hn::LoadU(Wide(), m), hn::LoadU(Four(), m + 4), hn::LoadU(Four(), m + 8)};
  }

  [[nodiscard]] HWY_INLINE PackedMatrix less(const PackedMatrix& m) const {
    return {hn::Sub(head, m.head), hn::Sub(middle, m.middle), hn::Sub(tail, m.tail)};
  }

  HWY_INLINE void subtract(const PackedMatrix& m, float weight) {
    const auto wide = hn::Set(Wide(), weight);
    const auto four = hn::ResizeBitCast(Four(), wide);
    head = hn::NegMulAdd(m.head, wide, head);
    if constexpr (!kEight) middle = hn::NegMulAdd(m.middle, four, middle);
    tail = hn::NegMulAdd(m.tail, four, tail);
  }

  HWY_INLINE void write(float (&to)[16]) const {
    hn::StoreU(head, Wide(), to);
    if constexpr (!kEight) hn::StoreU(middle, Four(), to + 4);
    hn::StoreU(tail, Four(), to + 8);
  }
};
#endif

template <int kAxis>
HWY_INLINE Row row_of(const float* m) {
  return {splat(m[kAxis]), splat(m[3 + kAxis]), splat(m[6 + kAxis]), splat(m[9 + kAxis])};
}

HWY_INLINE void add_weighted(const Row& row, Lanes w, Row& sum) {
  sum = {hn::MulAdd(row.x, w, sum.x), hn::MulAdd(row.y, w, sum.y), hn::MulAdd(row.z, w, sum.z),
         hn::MulAdd(row.origin, w, sum.origin)};
}

/// One axis of a position, or of a direction, which is not translated.
template <int kAttribute>
HWY_INLINE Lanes carried(const Row& row, const Vectors& v) {
  const Lanes first = kAttribute == 0 ? hn::MulAdd(row.x, v.x, row.origin) : hn::Mul(row.x, v.x);
  return hn::MulAdd(row.z, v.z, hn::MulAdd(row.y, v.y, first));
}

template <int kAttributes, int kAxis>
HWY_INLINE void apply_row(const Row& row, const float* in, const SkinPlanes& planes,
                          std::size_t at) {
  if constexpr (kAttributes > 1) apply_row<kAttributes - 1, kAxis>(row, in, planes, at);
  constexpr int kLast = kAttributes - 1;
  store(carried<kLast>(row, read_attribute(in, kLast)), planes[3 * kLast + kAxis] + at);
}

template <int kAttributes>
HWY_INLINE void apply_rows(const Rows& m, const float* in, const SkinPlanes& planes,
                           std::size_t at) {
  if constexpr (kAttributes > 1) apply_rows<kAttributes - 1>(m, in, planes, at);
  constexpr int kLast = kAttributes - 1;
  const Vectors v = read_attribute(in, kLast);
  write_attribute({carried<kLast>(m.x, v), carried<kLast>(m.y, v), carried<kLast>(m.z, v)}, planes,
                  kLast, at);
}

}  // namespace rigwright::skinning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
