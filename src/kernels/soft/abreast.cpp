#include "kernels/soft/abreast.hpp"

#include <algorithm>

namespace rigwright::soft {
namespace {

using Motions = std::span<Motion* const>;

void put(float value, std::size_t lane, Row& row) { row.lanes[lane] = value; }

void put(Vec2 point, std::size_t lane, PointRow& row) {
  row.x.lanes[lane] = point.x;
  row.y.lanes[lane] = point.y;
}

/// Spare lanes repeat the last motion, so that they hold no number that is slow to work on.
template <class Rows, class List>
void deal(Motions motions, std::size_t lanes, Rows& rows, const List& list_of) {
  std::array<decltype(list_of(*motions[0]).data()), kAbreast> lists{};
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    lists[lane] = list_of(*motions[std::min(lane, motions.size() - 1)]).data();
  }
  const std::size_t count = list_of(*motions[0]).size();
  for (std::size_t first = 0; first < lanes; first += 4) {
    for (std::size_t i = 0; i < count; ++i) {
      put(lists[first][i], first, rows[i]);
      put(lists[first + 1][i], first + 1, rows[i]);
      put(lists[first + 2][i], first + 2, rows[i]);
      put(lists[first + 3][i], first + 3, rows[i]);
    }
  }
}

void deal_all(Motions motions, MotionRows& rows) {
  rows.copies = motions.size();
  const std::size_t lanes = lanes_for(rows.copies);
  deal(motions, lanes, rows.positions, [](Motion& m) { return std::span(m.positions); });
  deal(motions, lanes, rows.velocities, [](Motion& m) { return std::span(m.velocities); });
  deal(motions, lanes, rows.last_targets, [](Motion& m) { return std::span(m.last.targets); });
  deal(motions, lanes, rows.next_targets, [](Motion& m) { return std::span(m.next.targets); });
  deal(motions, lanes, rows.accelerations, [](Motion& m) { return std::span(m.accelerations); });
  deal(motions, lanes, rows.target_velocities,
       [](Motion& m) { return std::span(m.target_velocities); });
  deal(motions, lanes, rows.last_lengths, [](Motion& m) { return std::span(m.last.lengths); });
  deal(motions, lanes, rows.next_lengths, [](Motion& m) { return std::span(m.next.lengths); });
  deal(motions, lanes, rows.last_areas, [](Motion& m) { return std::span(m.last.areas); });
  deal(motions, lanes, rows.next_areas, [](Motion& m) { return std::span(m.next.areas); });
}

void take_lane(std::span<const PointRow> rows, std::size_t lane, std::span<Vec2> points) {
  for (std::size_t v = 0; v < points.size(); ++v) {
    points[v] = {rows[v].x.lanes[lane], rows[v].y.lanes[lane]};
  }
}

/// Few vertices touch an obstacle, and seldom the same ones in two copies, so lanes gain nothing.
void collide_lane(const Body& body, const Substep& substep, std::size_t lane, Motion& motion,
                  MotionRows& rows) {
  take_lane(rows.positions, lane, motion.positions);
  take_lane(rows.previous, lane, motion.previous);
  collide(body, substep, motion);
  for (std::size_t v = 0; v < motion.positions.size(); ++v) {
    put(motion.positions[v], lane, rows.positions[v]);
  }
}

/// A lane whose step is over repeats its last substep, after its result has been taken.
SubstepRow substep_row(const Settings& settings, Motions motions, std::uint32_t done) {
  SubstepRow row;
  for (std::size_t lane = 0; lane < kAbreast; ++lane) {
    const Motion& motion = *motions[std::min(lane, motions.size() - 1)];
    const Substep own(settings, motion.fraction, std::min(done, substeps_of(settings, motion) - 1));
    row.to.lanes[lane] = own.to;
    row.seconds.lanes[lane] = own.seconds;
    row.kept.lanes[lane] = own.kept;
    row.compliance.lanes[lane] = own.compliance;
  }
  return row;
}

void run_abreast(const Body& body, Motions motions, std::uint32_t substeps, MotionRows& rows) {
  const Settings& settings = body.settings;
  deal_all(motions, rows);
  for (std::uint32_t done = 0; done < substeps; ++done) {
    const SubstepRow substep = substep_row(settings, motions, done);
    begin_substep(body, substep, rows);
    for (std::uint32_t pass = 0; pass < settings.iterations; ++pass) {
      relax_edges(body, substep, rows);
      relax_areas(body, substep, rows);
    }
    for (std::size_t lane = 0; lane < motions.size(); ++lane) {
      Motion& motion = *motions[lane];
      if (motion.next.obstacles.empty() || done >= substeps_of(settings, motion)) continue;
      collide_lane(body, Substep(settings, motion.fraction, done), lane, motion, rows);
    }
    end_substep(body, substep, rows);
    for (std::size_t lane = 0; lane < motions.size(); ++lane) {
      Motion& motion = *motions[lane];
      if (done + 1 != substeps_of(settings, motion)) continue;
      take_lane(rows.positions, lane, motion.positions);
      take_lane(rows.velocities, lane, motion.velocities);
    }
  }
}

}  // namespace

void MotionRows::make_room(const Body& body) {
  for (auto* list : {&positions, &velocities, &last_targets, &next_targets, &accelerations,
                     &target_velocities, &previous}) {
    list->resize(std::max(list->size(), body.rest.size()));
  }
  for (auto* list : {&last_lengths, &next_lengths, &lengths, &edge_lambdas}) {
    list->resize(std::max(list->size(), body.edges.size()));
  }
  for (auto* list : {&last_areas, &next_areas, &areas, &area_lambdas}) {
    list->resize(std::max(list->size(), body.triangles.size()));
  }
}

void run_substeps(const Body& body, std::span<Motion* const> motions, MotionRows* room) {
  std::uint32_t most = 0, total = 0;
  for (const Motion* motion : motions) {
    most = std::max(most, substeps_of(body.settings, *motion));
    total += substeps_of(body.settings, *motion);
  }
  // A lane's substep costs half of one alone, and dealing costs about one more.
  if (room != nullptr && lanes_for(motions.size()) * (most + 1) < std::size_t{2} * total) {
    run_abreast(body, motions, most, *room);
  } else {
    for (Motion* motion : motions) run_substeps(body, *motion);
  }
}

}  // namespace rigwright::soft
