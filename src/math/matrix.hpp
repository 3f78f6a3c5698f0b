#pragma once

#include <array>
#include <optional>

#include "math/quat.hpp"
#include "math/vec.hpp"

namespace rigwright {

/// A linear map, as the three columns that the axes land on.
struct Mat3 {
  Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};

  friend constexpr bool operator==(const Mat3&, const Mat3&) = default;
};

constexpr Vec3 operator*(const Mat3& m, Vec3 v) { return m.x * v.x + m.y * v.y + m.z * v.z; }
constexpr Mat3 operator*(const Mat3& a, const Mat3& b) { return {a * b.x, a * b.y, a * b.z}; }

[[nodiscard]] constexpr float determinant(const Mat3& m) { return dot(m.x, cross(m.y, m.z)); }

[[nodiscard]] constexpr Mat3 transpose(const Mat3& m) {
  return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

/// The inverse transpose times the determinant: what carries normals, even when `m` is singular.
[[nodiscard]] constexpr Mat3 cofactors(const Mat3& m) {
  return {cross(m.y, m.z), cross(m.z, m.x), cross(m.x, m.y)};
}

/// Nothing when `m` flattens space, to within a float's precision. Being small is not being flat.
[[nodiscard]] std::optional<Mat3> inverse(const Mat3& m);

[[nodiscard]] constexpr Mat3 to_matrix(Quat q) {
  const float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
  const float xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
  const float wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
  return {{1 - 2 * (yy + zz), 2 * (xy + wz), 2 * (xz - wy)},
          {2 * (xy - wz), 1 - 2 * (xx + zz), 2 * (yz + wx)},
          {2 * (xz + wy), 2 * (yz - wx), 1 - 2 * (xx + yy)}};
}

/// The quaternion of a pure rotation, with `w >= 0`.
[[nodiscard]] Quat to_quat(const Mat3& rotation);

/// A 4×4 matrix whose last row is `0 0 0 1`, stored as twelve floats, column by column.
struct Affine {
  Mat3 linear;
  Vec3 origin;

  friend constexpr bool operator==(const Affine&, const Affine&) = default;
};

/// Carries a point. `m.linear * v` carries a direction.
constexpr Vec3 operator*(const Affine& m, Vec3 point) { return m.linear * point + m.origin; }
constexpr Affine operator*(const Affine& a, const Affine& b) {
  return {a.linear * b.linear, a * b.origin};
}

/// One term of a linear blend of matrices.
constexpr void add_weighted(Affine& sum, const Affine& m, float weight) {
  sum.linear.x += m.linear.x * weight;
  sum.linear.y += m.linear.y * weight;
  sum.linear.z += m.linear.z * weight;
  sum.origin += m.origin * weight;
}

[[nodiscard]] constexpr Affine translation(Vec3 offset) { return {Mat3{}, offset}; }
[[nodiscard]] std::optional<Affine> inverse(const Affine& m);
[[nodiscard]] bool is_finite(const Affine& m);

/// A general 4×4 matrix, column by column: row `r` of column `c` is `m[4 * c + r]`.
struct Mat4 {
  std::array<float, 16> m{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

  friend constexpr bool operator==(const Mat4&, const Mat4&) = default;
};

Vec4 operator*(const Mat4& a, Vec4 v);
Mat4 operator*(const Mat4& a, const Mat4& b);

[[nodiscard]] Mat4 to_mat4(const Affine& a);

/// Drops the last row.
[[nodiscard]] Affine to_affine(const Mat4& a);

}  // namespace rigwright
