#include "gpu/plan/soft_layout.hpp"

#include <algorithm>

namespace rigwright::gpu {
namespace {

/// Lavapipe leaves every loop once an invocation has been round them 65,535 times in all.
constexpr std::size_t kLoopBudget = 60'000;

/// Floors; lifts and their tests; two fits, sweeps and tests; and growing from least to most.
constexpr std::uint32_t kMostRepairSteps =
    1 + soft::kLiftRounds * (soft::kLiftPasses + 1) + 2 * (1 + soft::kSweeps + 1) + 2 * 91;
constexpr std::size_t kObstacleWords = 7;

ColouredList begin_list(std::span<const std::uint32_t> starts, Words& rig) {
  const std::uint32_t table = append_all(rig, starts);
  return {static_cast<std::uint32_t>(rig.size()), starts.back(), table,
          static_cast<std::uint32_t>(starts.size() - 1)};
}

template <std::size_t N>
ColouredList add_list(const soft::Coloured<N>& list, Words& rig,
                      std::span<const float> extras = {}) {
  const ColouredList placed = begin_list(list.starts, rig);
  for (std::size_t i = 0; i < list.size(); ++i) {
    for (const auto& plane : list.corners) append(rig, plane[i]);
    for (const auto& plane : list.weights) append(rig, plane[i]);
    if (!extras.empty()) append(rig, extras[i]);
  }
  return placed;
}

void add_model(const soft::Model& model, const Surface& surface, SoftParams& params, Words& rig) {
  const soft::Body& body = model.body;
  const soft::GuardedMesh& drawn = model.drawn;
  params.edges = add_list(body.edges, rig, body.slacks);
  params.areas = add_list(body.triangles, rig);
  params.cage = add_list(model.cage, rig);
  params.triangles = add_list(drawn.triangles, rig);
  params.order = begin_list(drawn.order_starts, rig);
  append_all<std::uint32_t>(rig, drawn.order);
  params.rest_areas = append_all<float>(rig, drawn.rest_areas);

  const std::uint32_t stars = append_all<std::uint32_t>(rig, drawn.stars);
  params.star_starts = rig.size();
  for (const std::uint32_t start : drawn.star_starts) rig.push_back(stars + start);

  params.particles = rig.size();
  for (std::size_t p = 0; p < model.particles.size(); ++p) {
    append(rig, model.particles[p], body.rest[p], body.inverse_masses[p], body.tethers[p],
           model.pin_shares.empty() ? soft::PinShares{} : model.pin_shares[p]);
  }
  Words pin_of(drawn.rest.size(), kNone);
  for (std::uint32_t pin = 0; pin < model.pins.size(); ++pin) {
    for (const std::uint32_t v : model.pins[pin]) pin_of[v] = pin;
  }
  params.carriers = rig.size();
  for (std::size_t v = 0; v < pin_of.size(); ++v) {
    append(rig, model.carriers[v], pin_of[v], surface.engine_index[v]);
  }
}

/// At rest, as a new `SoftMesh` is.
void add_kept_state(const soft::Model& model, SoftParams& params, Layout& layout) {
  Words& state = layout.state;
  const std::span<const Vec2> rest = model.body.rest;
  params.kept = layout.reserve(2);
  append_all(state, rest);
  layout.reserve(2 * rest.size());
  append_all(state, rest);
  append_all(state, rest);
  layout.reserve(kObstacleWords * params.obstacle_count);
  params.solver_words = state.size() - params.kept;

  params.shown = append_all<Vec2>(state, model.drawn.rest);
  params.last_shape = append_all(state, rest);
  params.strides = layout.reserve(2 * rest.size());
  params.last_pins = state.size();
  for (std::size_t pin = 0; pin < params.pin_count; ++pin) {
    append(state, Vec2{1, 0}, Vec2{0, 1}, Vec2{});
  }
  params.last_mirrored = layout.reserve(1);
  params.kept_words = state.size() - params.kept;
}

void reserve_room(SoftParams& params, Layout& layout) {
  params.checkpoint = layout.reserve(params.kept_words);
  params.progress = layout.reserve(4);
  params.notes = layout.reserve(3);
  params.preview = layout.reserve(params.solver_words);
  params.pins = layout.reserve(6 * params.pin_count);
  for (std::uint32_t* list : {&params.shape, &params.targets, &params.lifted}) {
    *list = layout.reserve(2 * params.particle_count);
  }
  params.forces = layout.reserve(6 * params.particle_count);
  params.edge_room = layout.reserve(3 * params.edges.count);
  params.area_room = layout.reserve(3 * params.areas.count);
  params.floors = layout.reserve(std::max(params.cage.count, params.triangles.count));
  for (std::uint32_t* list : {&params.gaps, &params.posed, &params.drawn, &params.wanted}) {
    *list = layout.reserve(2 * params.vertex_count);
  }
}

/// The most times that a lane goes round a loop over a list; leaving it counts as one.
std::size_t turns(std::size_t count) { return (count + kLanes - 1) / kLanes + 1; }
std::size_t turns(const ColouredList& list) { return turns(list.count) + 3 * list.colours; }

std::size_t sweep_turns(const soft::GuardedMesh& mesh) {
  std::size_t sum = 1;
  for (std::size_t colour = 0; colour + 1 < mesh.order_starts.size(); ++colour) {
    const std::uint32_t end = mesh.order_starts[colour + 1];
    for (std::uint32_t first = mesh.order_starts[colour]; first < end; first += kLanes) {
      std::uint32_t widest = 0;
      for (std::uint32_t i = first; i < std::min(first + kLanes, end); ++i) {
        const std::uint32_t v = mesh.order[i];
        widest = std::max(widest, mesh.star_starts[v + 1] - mesh.star_starts[v]);
      }
      sum += widest + 2;
    }
    sum += 3;
  }
  return sum;
}

/// Returns whether every pass fits at least one step into a dispatch.
bool share_out_steps(const soft::Model& model, SoftParams& params) {
  const std::size_t particles = turns(params.particle_count), vertices = turns(params.vertex_count);
  const std::size_t obstacles = turns(params.obstacle_count);
  const std::size_t solver = 3 * turns(params.edges) + 5 * turns(params.areas) + 3 * obstacles +
                             (12 + params.obstacle_count) * particles;
  const std::size_t carrying = 2 * particles + 5 * vertices;
  const std::size_t repair =
      std::max(sweep_turns(model.drawn), 2 * turns(params.triangles) + 4 * vertices) + 1;
  const std::size_t ends = turns(params.kept_words) + 20 * particles + turns(params.cage);
  if (std::max({solver, carrying + turns(params.cage) + 1, repair, ends}) > kLoopBudget)
    return false;
  params.solver_steps = kLoopBudget / solver;
  params.cage_steps = (kLoopBudget - carrying) / (turns(params.cage) + 1);
  params.repair_steps = kLoopBudget / repair;
  return true;
}

}  // namespace

Result<SoftParams> lay_out_soft(const SoftSurface& soft, const Surface& surface, Layout& layout) {
  const soft::Model& model = *soft.model;
  const soft::Body& body = model.body;
  const soft::Settings& settings = body.settings;
  SoftParams params{.particle_count = static_cast<std::uint32_t>(model.particles.size()),
                    .vertex_count = static_cast<std::uint32_t>(model.drawn.rest.size()),
                    .pin_count = static_cast<std::uint32_t>(soft.pins.size()),
                    .obstacle_count = static_cast<std::uint32_t>(soft.colliders.size()),
                    .size = body.size,
                    .cage_area = model.cage_area,
                    .total_area = model.drawn.total_area,
                    .stiffness = settings.stiffness,
                    .frequency = settings.frequency,
                    .damping = settings.damping,
                    .gravity = settings.gravity,
                    .wind = settings.wind,
                    .min_area = settings.min_area,
                    .substeps = settings.substeps,
                    .iterations = settings.iterations,
                    .settling_ticks = is_anchored(body) ? soft::kMostSettlingTicks : 0U,
                    .vertices = kVertexWords * surface.first_vertex};
  add_model(model, surface, params, layout.rig);
  add_kept_state(model, params, layout);
  params.rest = append_all<Vec2>(layout.state, model.drawn.rest);
  reserve_room(params, layout);
  if (!share_out_steps(model, params)) {
    return fail(
        "a soft mesh of {} vertices, {} particles and {} colliders is too much for the GPU; "
        "use fewer, or the CPU",
        params.vertex_count, params.particle_count, params.obstacle_count);
  }
  return params;
}

void plan_soft_task(const SoftParams& params, Plan& plan) {
  const std::uint32_t at = plan.add_params(params);
  const auto run = [&](Kernel kernel, std::uint32_t steps = 1, std::uint32_t at_once = 1) {
    if (steps > 0) plan.dispatches.push_back({kernel, at, 1, (steps + at_once - 1) / at_once});
  };
  const auto draw_after = [&](std::uint32_t ticks) {
    run(Kernel::read_pose);
    run(Kernel::simulate, ticks * params.substeps * params.iterations, params.solver_steps);
    run(Kernel::lift_cage, soft::kCageLiftPasses, params.cage_steps);
  };
  switch (params.task) {
    case SoftTask::save:
    case SoftTask::restore:
    case SoftTask::measure_seam: run(Kernel::close_loop); return;
    case SoftTask::last_tick: run(Kernel::show); return;
    case SoftTask::close_seam: run(Kernel::close_loop); break;
    case SoftTask::teleport: run(Kernel::teleport); break;
    case SoftTask::start: draw_after(params.settling_ticks); break;
    case SoftTask::tick:
    case SoftTask::between: draw_after(1); break;
    case SoftTask::posed: draw_after(0); break;
  }
  run(Kernel::repair, kMostRepairSteps, params.repair_steps);
  run(Kernel::show);
}

}  // namespace rigwright::gpu
