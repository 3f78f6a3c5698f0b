// Products of matrices, one at a time, as a tree needs them. Included once for each instruction
// set, as Highway requires.
#if defined(RIGWRIGHT_POSE_CHAIN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGWRIGHT_POSE_CHAIN_INL_H
#undef RIGWRIGHT_POSE_CHAIN_INL_H
#else
#define RIGWRIGHT_POSE_CHAIN_INL_H
#endif

#include <array>

#include "kernels/pose/local-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::HWY_NAMESPACE::lanes {

/// Nodes whose local matrices are made before any of them is chained.
inline constexpr std::size_t kBatch = 64;

#if HWY_MAX_BYTES == 64

HWY_INLINE Lanes picked(Lanes v, const std::array<std::int32_t, kLanes>& order) {
  return hn::TableLookupLanes(v, hn::SetTableIndices(kTag, order.data()));
}

/// An `Affine` in one register, with a row in each of its first three quads.
///
///     | x.x y.x z.x origin.x | x.y y.y z.y origin.y | x.z y.z z.z origin.z | spare |
struct Matrix {
  static constexpr bool kWhole = true;

  Lanes rows;

  HWY_INLINE static Matrix of(const Affine& m) {
    static constexpr std::array<std::int32_t, kLanes> kRows{0, 3, 6, 9, 1, 4, 7, 10, 2, 5, 8, 11};
    return {picked(hn::LoadN(kTag, reinterpret_cast<const float*>(&m), 12), kRows)};
  }

  HWY_INLINE void write(Affine& m) const {
    static constexpr std::array<std::int32_t, kLanes> kColumns{0, 4, 8,  1, 5, 9,
                                                               2, 6, 10, 3, 7, 11};
    hn::StoreN(picked(rows, kColumns), kTag, reinterpret_cast<float*>(&m), 12);
  }

  HWY_INLINE static auto origin_lanes() {
    static constexpr std::array<std::uint8_t, 8> kBits{0x88, 0x88};
    return hn::LoadMaskBits(kTag, kBits.data());
  }

  /// Nothing is fused, so that it rounds as `operator*` does.
  [[nodiscard]] HWY_INLINE Matrix times(const Affine& other) const {
    const Lanes m = of(other).rows;
    const Lanes turned = hn::Broadcast<0>(rows) * hn::BroadcastBlock<0>(m) +
                         hn::Broadcast<1>(rows) * hn::BroadcastBlock<1>(m) +
                         hn::Broadcast<2>(rows) * hn::BroadcastBlock<2>(m);
    return {hn::MaskedAddOr(turned, origin_lanes(), turned, rows)};
  }
};

/// A batch's local matrices, each row as a quad that one load spreads over a register.
class Locals {
 public:
  HWY_INLINE void put(std::size_t first, const Matrices& m, const Vectors& offset) {
    put_row(m.x.x, m.y.x, m.z.x, offset.x, rows_[0] + 4 * first);
    put_row(m.x.y, m.y.y, m.z.y, offset.y, rows_[1] + 4 * first);
    put_row(m.x.z, m.y.z, m.z.z, offset.z, rows_[2] + 4 * first);
  }

  /// `parent` times the local matrix of the batch's node `i`.
  [[nodiscard]] HWY_INLINE Matrix below(const Matrix& parent, std::size_t i) const {
    const auto row = [&](std::size_t r)
                         HWY_ATTR { return hn::LoadDup128(kTag, rows_[r] + kPlaces[i]); };
    Lanes sum = hn::IfThenElseZero(Matrix::origin_lanes(), parent.rows);
    sum = hn::MulAdd(hn::Broadcast<0>(parent.rows), row(0), sum);
    sum = hn::MulAdd(hn::Broadcast<1>(parent.rows), row(1), sum);
    return {hn::MulAdd(hn::Broadcast<2>(parent.rows), row(2), sum)};
  }

 private:
  /// Where `put_row` leaves each node's quad.
  static constexpr auto kPlaces = [] {
    std::array<std::uint8_t, kBatch> places{};
    for (std::size_t i = 0; i < kBatch; ++i) places[i] = i / 16 * 64 + i % 4 * 16 + i % 16 / 4 * 4;
    return places;
  }();

  HWY_INLINE static void put_row(Lanes a, Lanes b, Lanes c, Lanes d, float* to) {
    const Transposed quads = transposed(a, b, c, d);
    HWY_UNROLL(4)
    for (std::size_t r = 0; r < 4; ++r) store(quads.rows[r], to + r * kLanes);
  }

  HWY_ALIGN float rows_[3][4 * kBatch];
};

#else

using ColumnTag = hn::Full128<float>;
using Column = hn::Vec<ColumnTag>;
inline constexpr ColumnTag kColumn;

/// An `Affine` with a column in each register. The fourth lane of each is spare.
struct Matrix {
  static constexpr bool kWhole = false;

  Column x, y, z, origin;

  HWY_INLINE static Matrix of(const Affine& m) {
    const auto* from = reinterpret_cast<const float*>(&m);
    return {hn::LoadU(kColumn, from), hn::LoadU(kColumn, from + 3), hn::LoadU(kColumn, from + 6),
            hn::Per4LaneBlockShuffle<3, 3, 2, 1>(hn::LoadU(kColumn, from + 8))};
  }

  /// Each store covers the spare lane of the one before, and the last ends where the matrix does.
  HWY_INLINE void write(Affine& m) const {
    auto* to = reinterpret_cast<float*>(&m);
    hn::StoreU(x, kColumn, to);
    hn::StoreU(y, kColumn, to + 3);
    hn::StoreU(z, kColumn, to + 6);
    hn::StoreU(hn::CombineShiftRightLanes<3>(kColumn, origin, hn::Broadcast<2>(z)), kColumn,
               to + 8);
  }

  /// Nothing is fused, so that it rounds as `operator*` does.
  [[nodiscard]] HWY_INLINE Matrix times(const Affine& other) const {
    const auto turned = [&](const Vec3& v) HWY_ATTR {
      return x * hn::Set(kColumn, v.x) + y * hn::Set(kColumn, v.y) + z * hn::Set(kColumn, v.z);
    };
    return {turned(other.linear.x), turned(other.linear.y), turned(other.linear.z),
            turned(other.origin) + origin};
  }
};

/// A batch's local matrices, with a plane for each of their numbers.
class Locals {
 public:
  HWY_INLINE void put(std::size_t first, const Matrices& m, const Vectors& offset) {
    put_column(m.x, columns_[0] + first);
    put_column(m.y, columns_[1] + first);
    put_column(m.z, columns_[2] + first);
    put_column(offset, columns_[3] + first);
  }

  /// `parent` times the local matrix of the batch's node `i`.
  [[nodiscard]] HWY_INLINE Matrix below(const Matrix& parent, std::size_t i) const {
    const auto carried = [&](std::size_t column, Column start) HWY_ATTR {
      const float* v = columns_[column] + i;
      const Column sum = hn::MulAdd(parent.x, hn::Set(kColumn, v[0]), start);
      return hn::MulAdd(parent.z, hn::Set(kColumn, v[2 * kBatch]),
                        hn::MulAdd(parent.y, hn::Set(kColumn, v[kBatch]), sum));
    };
    const Column zero = hn::Zero(kColumn);
    return {carried(0, zero), carried(1, zero), carried(2, zero), carried(3, parent.origin)};
  }

 private:
  HWY_INLINE static void put_column(const Vectors& v, float* to) {
    store(v.x, to);
    store(v.y, to + kBatch);
    store(v.z, to + 2 * kBatch);
  }

  HWY_ALIGN float columns_[4][3 * kBatch];
};

#endif

}  // namespace rigwright::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
