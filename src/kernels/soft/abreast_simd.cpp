#include "kernels/soft/abreast.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/soft/abreast_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/lanes/lanes-inl.hpp"
#include "kernels/soft/formulas-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::soft::HWY_NAMESPACE {
namespace {

using namespace simd::HWY_NAMESPACE;

/// The lanes of every row that one register holds.
struct Column {
  std::size_t first;

  [[nodiscard]] HWY_INLINE Lanes of(const Row& row) const { return load(&row.lanes[first]); }
  [[nodiscard]] HWY_INLINE Points<Lanes> of(const PointRow& row) const {
    return {of(row.x), of(row.y)};
  }
  HWY_INLINE void put(Lanes value, Row& row) const { store(value, &row.lanes[first]); }
  HWY_INLINE void put(const Points<Lanes>& points, PointRow& row) const {
    put(points.x, row.x);
    put(points.y, row.y);
  }
};

/// Calls `work(i, column)` for each of `count` rows. A row is a cache line, so it is done whole.
template <class Work>
HWY_INLINE void each_row(std::size_t count, std::size_t copies, const Work& work) {
  for (std::size_t i = 0; i < count; ++i) {
    std::size_t first = 0;
    do {
      work(i, Column{first});
      first += kLanes;
    } while (kLanes < kAbreast && first < copies);
  }
}

HWY_INLINE Points<Lanes> between(const Points<Lanes>& from, const Points<Lanes>& to, Lanes t) {
  return from.plus(to.minus(from).times(t));
}

void predict(const Body& body, const SubstepRow& substep, MotionRows& rows) {
  each_row(body.rest.size(), rows.copies, [&](std::size_t v, Column c) HWY_ATTR {
    const auto position = c.of(rows.positions[v]);
    c.put(position, rows.previous[v]);
    const auto target = between(c.of(rows.next_targets[v]), c.of(rows.last_targets[v]),
                                splat(1) - c.of(substep.to));
    if (body.inverse_masses[v] == 0) return c.put(target, rows.positions[v]);
    const Lanes seconds = c.of(substep.seconds);
    const auto velocity =
        between(c.of(rows.target_velocities[v]), c.of(rows.velocities[v]), c.of(substep.kept));
    const auto coasted =
        position.plus(velocity.plus(c.of(rows.accelerations[v]).times(seconds)).times(seconds));
    const Lanes pull = splat(body.tethers[v]) * (seconds * seconds);
    c.put(between(coasted, target, pull / (splat(1) + pull)), rows.positions[v]);
  });
}

void blend(std::size_t count, std::size_t copies, const Row* from, const Row* to, const Row& t,
           Row* out, Row* lambdas) {
  each_row(count, copies, [&](std::size_t i, Column c) HWY_ATTR {
    c.put(c.of(from[i]) + (c.of(to[i]) - c.of(from[i])) * c.of(t), out[i]);
    c.put(splat(0), lambdas[i]);
  });
}

void begin_rows(const Body& body, const SubstepRow& substep, MotionRows& rows) {
  predict(body, substep, rows);
  blend(body.edges.size(), rows.copies, rows.last_lengths.data(), rows.next_lengths.data(),
        substep.to, rows.lengths.data(), rows.edge_lambdas.data());
  blend(body.triangles.size(), rows.copies, rows.last_areas.data(), rows.next_areas.data(),
        substep.to, rows.areas.data(), rows.area_lambdas.data());
}

void relax_edge_rows(const Body& body, const SubstepRow& substep, MotionRows& rows) {
  const auto& [corners, weights, starts] = body.edges;
  const std::uint32_t *from = corners[0].data(), *to = corners[1].data();
  const float *from_weights = weights[0].data(), *to_weights = weights[1].data();
  const float* slacks = body.slacks.data();
  PointRow* points = rows.positions.data();
  Row *lengths = rows.lengths.data(), *lambdas = rows.edge_lambdas.data();
  each_row(starts.back(), rows.copies, [&](std::size_t i, Column c) HWY_ATTR {
    PointRow &a = points[from[i]], &b = points[to[i]];
    EdgeLanes<Lanes> edge{c.of(a), c.of(b), splat(from_weights[i]), splat(to_weights[i])};
    const Lanes compliance = c.of(substep.compliance) * splat(slacks[i]);
    c.put(edge.relax(c.of(lengths[i]), compliance, c.of(lambdas[i])), lambdas[i]);
    c.put(edge.a, a);
    c.put(edge.b, b);
  });
}

void relax_area_rows(const Body& body, const SubstepRow& substep, MotionRows& rows) {
  const Triangles& triangles = body.triangles;
  const Lanes min_area = splat(body.settings.min_area);
  PointRow* points = rows.positions.data();
  Row *areas = rows.areas.data(), *lambdas = rows.area_lambdas.data();
  each_row(triangles.size(), rows.copies, [&](std::size_t i, Column c) HWY_ATTR {
    PointRow &p = points[triangles.corners[0][i]], &q = points[triangles.corners[1][i]],
             &r = points[triangles.corners[2][i]];
    auto t =
        TriangleLanes<Lanes>::of(c.of(p), c.of(q), c.of(r), splat(triangles.weights[0][i]),
                                 splat(triangles.weights[1][i]), splat(triangles.weights[2][i]));
    c.put(t.relax(c.of(areas[i]), c.of(substep.compliance), min_area, c.of(lambdas[i])),
          lambdas[i]);
    c.put(t.a, p);
    c.put(t.b, q);
    c.put(t.c, r);
  });
}

void end_rows(const Body& body, const SubstepRow& substep, MotionRows& rows) {
  Row rates;
  for (std::size_t lane = 0; lane < kAbreast; ++lane) {
    rates.lanes[lane] = 1 / substep.seconds.lanes[lane];
  }
  each_row(body.rest.size(), rows.copies, [&](std::size_t v, Column c) HWY_ATTR {
    const auto moved = c.of(rows.positions[v]).minus(c.of(rows.previous[v]));
    c.put(moved.times(c.of(rates)), rows.velocities[v]);
  });
}

std::size_t whole_registers(std::size_t copies) { return hwy::RoundUpTo(copies, kLanes); }

}  // namespace
}  // namespace rigwright::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigwright::soft {

HWY_EXPORT(begin_rows);
HWY_EXPORT(relax_edge_rows);
HWY_EXPORT(relax_area_rows);
HWY_EXPORT(end_rows);
HWY_EXPORT(whole_registers);

void begin_substep(const Body& body, const SubstepRow& substep, MotionRows& rows) {
  HWY_DYNAMIC_DISPATCH(begin_rows)(body, substep, rows);
}

void relax_edges(const Body& body, const SubstepRow& substep, MotionRows& rows) {
  HWY_DYNAMIC_DISPATCH(relax_edge_rows)(body, substep, rows);
}

void relax_areas(const Body& body, const SubstepRow& substep, MotionRows& rows) {
  HWY_DYNAMIC_DISPATCH(relax_area_rows)(body, substep, rows);
}

void end_substep(const Body& body, const SubstepRow& substep, MotionRows& rows) {
  HWY_DYNAMIC_DISPATCH(end_rows)(body, substep, rows);
}

std::size_t lanes_for(std::size_t copies) { return HWY_DYNAMIC_DISPATCH(whole_registers)(copies); }

}  // namespace rigwright::soft
#endif
