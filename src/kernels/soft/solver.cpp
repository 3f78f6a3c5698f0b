#include "kernels/soft/solver.hpp"

#include <algorithm>
#include <utility>

#include "kernels/soft/passes.hpp"
#include "kernels/soft/untwist.hpp"

namespace rigwright::soft {
namespace {

/// In sizes a tick.
constexpr float kSettledSpeed = 2e-6F;

/// Gusts pass downwind as two waves of 7 and 19 swings in ten seconds, one of them blowing across.
/// `downwind` is in sizes.
Vec2 gusting(Vec2 wind, float downwind, float time) {
  const float along = 1 + 0.5F * std::sin(2 * kPi * (0.7F * time - 0.5F * downwind));
  const float across = 0.6F * std::sin(2 * kPi * (1.9F * time - downwind));
  return wind * along + perpendicular(wind) * across;
}

}  // namespace

float gust_time(double seconds) {
  return static_cast<float>(seconds - 10 * std::floor(seconds / 10));
}

Solver::Solver(std::shared_ptr<const Body> body, std::size_t obstacles) : body_(std::move(body)) {
  const std::vector<Vec2> still(body_->rest.size());
  const std::vector<float> edges(body_->edges.size()), triangles(body_->triangles.size());
  Aim rest{body_->rest, body_->rest, edges, triangles, std::vector<Obstacle>(obstacles)};
  measure(rest);
  motion_ = {.positions = body_->rest,
             .velocities = still,
             .last = rest,
             .next = rest,
             .accelerations = still,
             .target_velocities = still,
             .previous = still,
             .lengths = edges,
             .areas = triangles,
             .edge_lambdas = edges,
             .area_lambdas = triangles};
}

Result<> Solver::restart(const Goal& goal) {
  RW_TRY(check_goal(goal));
  origin_ = centroid_of(goal.targets);
  take_aim(goal, motion_.last);
  motion_.positions = motion_.last.targets;
  std::ranges::fill(motion_.velocities, Vec2{});
  return {};
}

// Kinetic damping (Cundall 1976): all motion is stopped each time that it peaks.
Result<> Solver::settle(const Goal& goal) {
  RW_TRY(restart(goal));
  if (!is_anchored(*body_)) return {};
  const float still = square(kSettledSpeed * body_->size * goal.scale / kTick);
  float energy_before = 0;
  for (int tick = 0; tick < kMostSettlingTicks; ++tick) {
    RW_TRY(step(goal));
    float energy = 0;
    for (const Vec2 v : motion_.velocities) energy += dot(v, v) / motion_.velocities.size();
    const bool peaked = energy < energy_before;
    if (energy <= still && !peaked) break;
    if (peaked) std::ranges::fill(motion_.velocities, Vec2{});
    energy_before = peaked ? 0 : energy;
  }
  std::ranges::fill(motion_.velocities, Vec2{});
  return {};
}

Result<> Solver::step(const Goal& goal, float fraction) {
  RW_ASSIGN(Motion * motion, begin_step(goal, fraction));
  if (motion == nullptr) return {};
  run_substeps(*body_, *motion);
  return end_step(goal);
}

Result<Motion*> Solver::begin_step(const Goal& goal, float fraction) {
  RW_TRY(check_goal(goal));
  if (!(fraction > 0)) return nullptr;
  motion_.fraction = std::min(fraction, 1.0F);
  move_origin(centroid_of(goal.targets));
  take_aim(goal, motion_.next);
  set_forces(goal, kTick * fraction);
  if (is_anchored(*body_)) {
    untwist(body_->triangles, motion_.last.areas, motion_.last.targets, motion_.fraction,
            motion_.positions);
  }
  return &motion_;
}

Result<> Solver::end_step(const Goal& goal) {
  std::swap(motion_.last, motion_.next);
  if (!std::ranges::all_of(motion_.positions, is_usable)) return restart(goal);
  return {};
}

void Solver::teleport(const Affine& jump) {
  const Affine turn{jump.linear, {}};
  origin_ = carried(jump, origin_);
  for (std::vector<Vec2>* list :
       {&motion_.positions, &motion_.velocities, &motion_.last.targets, &motion_.last.shape}) {
    for (Vec2& p : *list) p = carried(turn, p);
  }
  for (Obstacle& obstacle : motion_.last.obstacles) obstacle = transformed(turn, obstacle);
  measure(motion_.last);
}

Result<> Solver::check_goal(const Goal& goal) const {
  const std::size_t count = motion_.positions.size();
  if (goal.targets.size() != count || (!goal.shape.empty() && goal.shape.size() != count) ||
      goal.obstacles.size() != motion_.last.obstacles.size()) {
    return fail("a goal needs {} targets and {} obstacles", count, motion_.last.obstacles.size());
  }
  for (std::size_t v = 0; v < count; ++v) {
    if (!is_usable(goal.targets[v]) || (!goal.shape.empty() && !is_usable(goal.shape[v]))) {
      return fail("the target of vertex {} is not finite, or is too far away", v);
    }
  }
  return {};
}

void Solver::take_aim(const Goal& goal, Aim& aim) const {
  const std::span<const Vec2> shape = goal.shape.empty() ? std::span(body_->rest) : goal.shape;
  for (std::size_t v = 0; v < motion_.positions.size(); ++v) {
    aim.targets[v] = goal.targets[v] - origin_;
    aim.shape[v] = shape[v] - shape[0];
  }
  for (std::size_t i = 0; i < aim.obstacles.size(); ++i) {
    aim.obstacles[i] = transformed(translation(xyz(-origin_)), goal.obstacles[i]);
  }
  measure(aim);
}

void Solver::measure(Aim& aim) const {
  const auto& [from, to] = body_->edges.corners;
  for (std::size_t i = 0; i < from.size(); ++i) {
    aim.lengths[i] = distance(aim.shape[from[i]], aim.shape[to[i]]);
  }
  measure_areas(body_->triangles, aim.shape, aim.areas);
}

void Solver::move_origin(Vec2 origin) {
  const Vec2 shift = std::exchange(origin_, origin) - origin;
  for (Vec2& p : motion_.positions) p += shift;
  for (Vec2& p : motion_.last.targets) p += shift;
  for (Obstacle& each : motion_.last.obstacles) each = transformed(translation(xyz(shift)), each);
}

void Solver::set_forces(const Goal& goal, float seconds) {
  const Settings& settings = body_->settings;
  const float size = body_->size * goal.scale;
  const bool windy = settings.wind != Vec2{} && size > 0;
  const Vec2 downwind = windy ? normalized(settings.wind) / size : Vec2{};
  for (std::size_t v = 0; v < motion_.positions.size(); ++v) {
    const Vec2 wind =
        windy ? gusting(settings.wind, dot(motion_.positions[v], downwind), goal.time) : Vec2{};
    motion_.accelerations[v] = (settings.gravity + wind) * size;
    motion_.target_velocities[v] = (motion_.next.targets[v] - motion_.last.targets[v]) / seconds;
  }
  // Inertia alone would not make a tail trail when it sways slowly.
  if (settings.frequency > 0) {
    std::ranges::fill(motion_.target_velocities, centroid_of(motion_.target_velocities));
  }
}

}  // namespace rigwright::soft
