#include <bit>
#include <cstring>

#include "kernels/soft/formulas.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/soft/passes_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/soft/formulas-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::soft::HWY_NAMESPACE {
namespace {

// A point moves as one double, by a broadcast and a blend, which beats both shuffles and hardware
// gathers. These are the points of every second index.
template <class D>
HWY_INLINE hn::Vec<D> load_pairs(D d, const Vec2* points, const std::uint32_t* index) {
  const hn::Repartition<double, D> pairs;
  const auto two = [&](std::size_t i) HWY_ATTR {
    return hn::OddEven(hn::Set(pairs, std::bit_cast<double>(points[index[i + 2]])),
                       hn::Set(pairs, std::bit_cast<double>(points[index[i]])));
  };
  if constexpr (HWY_MAX_LANES_D(D) == 4) {
    return hn::BitCast(d, two(0));
  } else {
    return hn::BitCast(d, hn::ConcatUpperLower(pairs, two(4), two(0)));
  }
}

/// Each 128 bits go to the first two of four indices.
template <class D>
HWY_INLINE void store_pairs(D /*d*/, hn::Vec<D> pairs, Vec2* points, const std::uint32_t* index) {
  if constexpr (HWY_MAX_LANES_D(D) == 4) {
    const auto both = hn::BitCast(hn::Full128<double>(), pairs);
    const double first = hn::GetLane(both), second = hn::ExtractLane(both, 1);
    std::memcpy(static_cast<void*>(points + index[0]), &first, sizeof(Vec2));
    std::memcpy(static_cast<void*>(points + index[1]), &second, sizeof(Vec2));
  } else {
    const hn::Half<D> half;
    store_pairs(half, hn::LowerHalf(half, pairs), points, index);
    store_pairs(half, hn::UpperHalf(half, pairs), points, index + 4);
  }
}

/// The passes, at one width. A small cage's colours seldom fill a wide register, so what is left of
/// each goes to the next narrower one.
template <class Tag>
struct Wide {
  using Lanes = hn::Vec<Tag>;
  static constexpr Tag kTag{};
  static constexpr std::size_t kLanes = hn::MaxLanes(kTag);

  static HWY_INLINE Lanes splat(float value) { return hn::Set(kTag, value); }
  static HWY_INLINE Lanes load(const float* values) { return hn::LoadU(kTag, values); }

  static HWY_INLINE Points<Lanes> gather(const Vec2* points, const std::uint32_t* index) {
    const Lanes even = load_pairs(kTag, points, index), odd = load_pairs(kTag, points, index + 1);
    return {hn::InterleaveEven(kTag, even, odd), hn::InterleaveOdd(kTag, even, odd)};
  }

  static HWY_INLINE void scatter(const Points<Lanes>& p, Vec2* points, const std::uint32_t* index) {
    store_pairs(kTag, hn::InterleaveLower(kTag, p.x, p.y), points, index);
    store_pairs(kTag, hn::InterleaveUpper(kTag, p.x, p.y), points, index + 2);
  }

  static HWY_INLINE TriangleLanes<Lanes> gather(const Triangles& triangles, std::size_t i,
                                                const Vec2* points) {
    const auto& [corners, weights, starts] = triangles;
    return TriangleLanes<Lanes>::of(gather(points, &corners[0][i]), gather(points, &corners[1][i]),
                                    gather(points, &corners[2][i]), load(&weights[0][i]),
                                    load(&weights[1][i]), load(&weights[2][i]));
  }

  static HWY_INLINE void scatter(const TriangleLanes<Lanes>& t, const Triangles& triangles,
                                 std::size_t i, Vec2* points) {
    scatter(t.a, points, &triangles.corners[0][i]);
    scatter(t.b, points, &triangles.corners[1][i]);
    scatter(t.c, points, &triangles.corners[2][i]);
  }

  static HWY_INLINE void relax_edges(const EdgePass& pass, std::size_t i, std::size_t end,
                                     std::span<Vec2> positions) {
    const Edges& edges = pass.edges;
    const std::uint32_t *from = edges.corners[0].data(), *to = edges.corners[1].data();
    const float *from_weights = edges.weights[0].data(), *to_weights = edges.weights[1].data();
    const float *rest_lengths = pass.rest_lengths.data(), *slacks = pass.slacks.data();
    float* lambdas = pass.lambdas.data();
    const Lanes base_compliance = splat(pass.compliance);
    for (; i + kLanes <= end; i += kLanes) {
      EdgeLanes<Lanes> edge{gather(positions.data(), from + i), gather(positions.data(), to + i),
                            load(from_weights + i), load(to_weights + i)};
      const Lanes compliance = base_compliance * load(slacks + i);
      hn::StoreU(edge.relax(load(rest_lengths + i), compliance, load(lambdas + i)), kTag,
                 lambdas + i);
      scatter(edge.a, positions.data(), from + i);
      scatter(edge.b, positions.data(), to + i);
    }
    if constexpr (kLanes > 4) {
      Wide<hn::Half<Tag>>::relax_edges(pass, i, end, positions);
    } else {
      for (; i < end; ++i) relax_edge(pass, i, positions);
    }
  }

  static HWY_INLINE void relax_areas(const AreaPass& pass, std::size_t i, std::size_t end,
                                     std::span<Vec2> positions) {
    for (; i + kLanes <= end; i += kLanes) {
      TriangleLanes<Lanes> t = gather(pass.triangles, i, positions.data());
      const Lanes lambda = t.relax(load(&pass.rest_areas[i]), splat(pass.compliance),
                                   splat(pass.min_area), load(&pass.lambdas[i]));
      hn::StoreU(lambda, kTag, &pass.lambdas[i]);
      scatter(t, pass.triangles, i, positions.data());
    }
    if constexpr (kLanes > 4) {
      Wide<hn::Half<Tag>>::relax_areas(pass, i, end, positions);
    } else {
      for (; i < end; ++i) relax_area(pass, i, positions);
    }
  }

  static HWY_INLINE bool lift_areas(const Floors& floors, std::size_t i, std::size_t end,
                                    std::span<Vec2> positions) {
    const Lanes sign = splat(floors.sign);
    bool any = false;
    for (; i + kLanes <= end; i += kLanes) {
      TriangleLanes<Lanes> t = gather(floors.triangles, i, positions.data());
      const Lanes floor = load(&floors.areas[i]);
      const Lanes shortfall = floor - sign * t.area;
      const auto under = shortfall > splat(0);
      if (hn::AllFalse(kTag, under)) continue;
      any = true;
      const Lanes growth = splat(kLiftOvershoot) * shortfall + splat(kLiftMargin) * hn::Abs(floor);
      const Lanes amount = sign * growth / (t.slope() + t.least_slope(floor));
      t.push(hn::IfThenElseZero(under, amount));
      scatter(t, floors.triangles, i, positions.data());
    }
    if constexpr (kLanes > 4) {
      any |= Wide<hn::Half<Tag>>::lift_areas(floors, i, end, positions);
    } else {
      for (; i < end; ++i) any |= lift_area(floors, i, positions);
    }
    return any;
  }

  static HWY_INLINE bool any_folded(const Floors& floors, FoldTest test,
                                    std::span<const Vec2> positions) {
    const std::size_t end = floors.triangles.size();
    std::size_t i = 0;
    for (; i + kLanes <= end; i += kLanes) {
      const TriangleLanes<Lanes> t = gather(floors.triangles, i, positions.data());
      const Lanes perimeter = t.across_a.taxicab() + t.across_b.taxicab() + t.across_c.taxicab();
      const Lanes least =
          splat(test.share) * load(&floors.areas[i]) + splat(test.rounding) * perimeter;
      if (!hn::AllTrue(kTag, splat(floors.sign) * t.area > least)) return true;
    }
    for (; i < end; ++i) {
      if (is_folded(floors, test, i, positions)) return true;
    }
    return false;
  }

  static HWY_INLINE void measure_areas(const Triangles& triangles, std::span<const Vec2> positions,
                                       std::span<float> areas) {
    std::size_t i = 0;
    for (; i + kLanes <= triangles.size(); i += kLanes) {
      hn::StoreU(gather(triangles, i, positions.data()).area, kTag, &areas[i]);
    }
    for (; i < triangles.size(); ++i) areas[i] = AreaGradient(triangles, i, positions).area;
  }
};

/// Sixteen lanes are slower than eight: moving their points takes more shuffles than they save.
using Widest = Wide<hn::CappedTag<float, 8>>;

void relax_edges_wide(const EdgePass& pass, std::span<Vec2> positions) {
  const std::vector<std::uint32_t>& starts = pass.edges.starts;
  for (std::size_t c = 1; c < starts.size(); ++c)
    Widest::relax_edges(pass, starts[c - 1], starts[c], positions);
}

void relax_areas_wide(const AreaPass& pass, std::span<Vec2> positions) {
  const std::vector<std::uint32_t>& starts = pass.triangles.starts;
  for (std::size_t c = 1; c < starts.size(); ++c)
    Widest::relax_areas(pass, starts[c - 1], starts[c], positions);
}

bool lift_areas_wide(const Floors& floors, std::span<Vec2> positions) {
  const std::vector<std::uint32_t>& starts = floors.triangles.starts;
  bool any = false;
  for (std::size_t c = 1; c < starts.size(); ++c)
    any |= Widest::lift_areas(floors, starts[c - 1], starts[c], positions);
  return any;
}

bool any_folded_wide(const Floors& floors, FoldTest test, std::span<const Vec2> positions) {
  return Widest::any_folded(floors, test, positions);
}

void measure_areas_wide(const Triangles& triangles, std::span<const Vec2> positions,
                        std::span<float> areas) {
  Widest::measure_areas(triangles, positions, areas);
}

}  // namespace
}  // namespace rigwright::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigwright::soft {

HWY_EXPORT(relax_edges_wide);
HWY_EXPORT(relax_areas_wide);
HWY_EXPORT(lift_areas_wide);
HWY_EXPORT(any_folded_wide);
HWY_EXPORT(measure_areas_wide);

void relax_edges(const EdgePass& pass, std::span<Vec2> positions) {
  HWY_DYNAMIC_DISPATCH(relax_edges_wide)(pass, positions);
}

void relax_areas(const AreaPass& pass, std::span<Vec2> positions) {
  HWY_DYNAMIC_DISPATCH(relax_areas_wide)(pass, positions);
}

bool lift_areas(const Floors& floors, std::span<Vec2> positions) {
  return HWY_DYNAMIC_DISPATCH(lift_areas_wide)(floors, positions);
}

bool any_folded(const Floors& floors, FoldTest test, std::span<const Vec2> positions) {
  return HWY_DYNAMIC_DISPATCH(any_folded_wide)(floors, test, positions);
}

void measure_areas(const Triangles& triangles, std::span<const Vec2> positions,
                   std::span<float> areas) {
  HWY_DYNAMIC_DISPATCH(measure_areas_wide)(triangles, positions, areas);
}

}  // namespace rigwright::soft
#endif
