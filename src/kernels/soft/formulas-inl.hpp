// The formulas of formulas.hpp on registers of any width `V`, operation for operation. Included
// once for each instruction set, as Highway requires.
#if defined(RIGWRIGHT_SOFT_FORMULAS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGWRIGHT_SOFT_FORMULAS_INL
#undef RIGWRIGHT_SOFT_FORMULAS_INL
#else
#define RIGWRIGHT_SOFT_FORMULAS_INL
#endif

#include <hwy/highway.h>

#include "kernels/soft/formulas.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::soft::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class V>
HWY_INLINE V filled(float value) {
  return hn::Set(hn::DFromV<V>(), value);
}

template <class V>
struct Points {
  V x, y;

  [[nodiscard]] HWY_INLINE Points plus(const Points& b) const { return {x + b.x, y + b.y}; }
  [[nodiscard]] HWY_INLINE Points minus(const Points& b) const { return {x - b.x, y - b.y}; }
  [[nodiscard]] HWY_INLINE Points times(V factor) const { return {x * factor, y * factor}; }
  [[nodiscard]] HWY_INLINE V squared() const { return x * x + y * y; }
  [[nodiscard]] HWY_INLINE V taxicab() const { return hn::Abs(x) + hn::Abs(y); }
};

/// Two ends, and how readily each moves.
template <class V>
struct EdgeLanes {
  Points<V> a, b;
  V weight_a, weight_b;

  /// `relax_edge`. Returns the new multiplier.
  HWY_INLINE V relax(V rest_length, V compliance, V lambda) {
    const Points<V> along = a.minus(b);
    const V size = hn::Sqrt(along.squared() + filled<V>(kTiny));
    const V wanted = rest_length - size - compliance * lambda;
    const V per_length = wanted / ((weight_a + weight_b + compliance) * size);
    a = a.plus(along.times(per_length * weight_a));
    b = b.minus(along.times(per_length * weight_b));
    return lambda + per_length * size;
  }
};

/// `AreaGradient`.
template <class V>
struct TriangleLanes {
  Points<V> a, b, c;
  V weight_a, weight_b, weight_c;
  Points<V> across_a, across_b, across_c;
  V area;

  HWY_INLINE static TriangleLanes of(Points<V> p, Points<V> q, Points<V> r, V wp, V wq, V wr) {
    const Points<V> u = p.minus(r), v = q.minus(p);
    return {p, q, r, wp, wq, wr, r.minus(q), u, v, u.x * v.y - u.y * v.x};
  }

  [[nodiscard]] HWY_INLINE V slope() const {
    return weight_a * across_a.squared() + weight_b * across_b.squared() +
           weight_c * across_c.squared() + filled<V>(kTiny);
  }

  [[nodiscard]] HWY_INLINE V least_slope(V wanted_area) const {
    return filled<V>(kLeastSlope) * (weight_a + weight_b + weight_c) * hn::Abs(wanted_area);
  }

  HWY_INLINE void push(V amount) {
    a = pushed(a, across_a, amount * weight_a);
    b = pushed(b, across_b, amount * weight_b);
    c = pushed(c, across_c, amount * weight_c);
  }

  /// `relax_area`. Returns the new multiplier.
  HWY_INLINE V relax(V rest, V base_compliance, V min_area, V lambda) {
    const V compliance = base_compliance * hn::Abs(rest), steepness = slope();
    const V elastic = (rest - area - compliance * lambda) / (steepness + compliance);
    const V least = min_area * rest;
    const V rigid = (least - area) / (steepness + least_slope(least));
    const V sign = hn::CopySign(filled<V>(1), rest);
    push(hn::IfThenElse(sign * rigid > hn::Max(sign * elastic, filled<V>(0)), rigid, elastic));
    return lambda + elastic;
  }

  HWY_INLINE static Points<V> pushed(const Points<V>& corner, const Points<V>& side, V amount) {
    return {corner.x - side.y * amount, corner.y + side.x * amount};
  }
};

}  // namespace rigwright::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
