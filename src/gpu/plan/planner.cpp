#include "gpu/plan/planner.hpp"

#include <algorithm>
#include <utility>

namespace rigwright::gpu {
namespace {

constexpr std::size_t kLongPlanDispatches = 512;
constexpr std::size_t kLongPlanWords = std::size_t{1} << 20;

template <class T>
std::uint32_t append_if_any(Words& words, std::span<const T> values) {
  return values.empty() ? kNone : append_all(words, values);
}

void append_flat(Words& words, const Affine& map) {
  append(words, xy(map.linear.x), xy(map.linear.y), xy(map.origin));
}

}  // namespace

Planner::Planner(std::shared_ptr<const Rig> rig, std::optional<Skinning> skinning,
                 Overflow overflow)
    : rig_(std::move(rig)), overflow_(std::move(overflow)), palettes_(*rig_, skinning) {
  for (const Surface& surface : rig_->surfaces) vertex_count_ += surface.vertex_count;
}

Result<std::unique_ptr<Planner>> Planner::make(std::shared_ptr<const Rig> rig,
                                               std::optional<Skinning> skinning,
                                               Overflow overflow) {
  std::unique_ptr<Planner> planner(new Planner(std::move(rig), skinning, std::move(overflow)));
  const Rig& own = *planner->rig_;
  Layout layout;
  const auto check_room = [&](std::size_t more) -> Result<> {
    if (std::max(layout.rig.size(), layout.state.size()) + more <= kMostBufferWords) return {};
    return fail("its {} vertices need more than the 128 MiB of a GPU buffer; use the CPU",
                planner->vertex_count_);
  };
  RW_TRY(check_room(std::size_t{kVertexWords} * planner->vertex_count_));
  layout.reserve(kVertexWords * planner->vertex_count_);
  for (std::size_t s = 0; s < own.surfaces.size(); ++s) {
    planner->skins_.push_back(
        lay_out_skin(own.skins.surfaces[s].mesh, own.surfaces[s].first_vertex, layout));
    RW_TRY(check_room(0));
  }
  for (const SoftSurface& soft : own.soft) {
    const Surface& surface = own.surfaces[soft.surface];
    RW_ASSIGN(const SoftParams params,
              within(in_quotes(own.names[surface.node]), lay_out_soft(soft, surface, layout)));
    planner->soft_.push_back(params);
    RW_TRY(check_room(0));
  }
  planner->plan_.buffers.push_back({Buffer::rig, layout.rig.size(), std::move(layout.rig)});
  planner->plan_.buffers.push_back({Buffer::state, layout.state.size(), std::move(layout.state)});
  return planner;
}

Plan Planner::take_plan() { return std::exchange(plan_, {}); }

void Planner::step(const Evaluation& now) {
  if (!now.physics || soft_.empty()) return;
  std::vector<Affine> world(now.world.begin(), now.world.end());
  for (Affine& transform : world) transform = now.placement * transform;
  for (const SoftSurface& soft : rig_->soft) skin(soft.surface, now.pose, world);
  soften(now.moment == Moment::start ? SoftTask::start : SoftTask::tick, now, world);
}

void Planner::show(const Evaluation& now, Frame& frame) {
  for (std::uint32_t s = 0; s < skins_.size(); ++s) skin(s, now.pose, frame.world);
  if (!now.physics) {
    soften(SoftTask::posed, now, frame.world);
  } else if (now.moment == Moment::between) {
    soften(SoftTask::between, now, frame.world);
  } else {
    give_all(SoftTask::last_tick);
  }
  for (DrawItem& item : frame.draw_list) item.mirrored = palettes_.mirrored(item.surface);
}

void Planner::teleport(const Affine& jump) {
  if (!is_finite(jump)) return;
  const std::uint32_t map = plan_.inputs.size();
  append_flat(plan_.inputs, jump);
  give_all(SoftTask::teleport, map);
}

void Planner::save() { give_all(SoftTask::save); }
void Planner::restore() { give_all(SoftTask::restore); }
void Planner::measure_seam() { give_all(SoftTask::measure_seam); }

void Planner::close_seam(float share, const Frame& frame) {
  for (std::size_t i = 0; i < soft_.size(); ++i) {
    SoftParams params = soft_[i];
    params.task = SoftTask::close_seam;
    params.mirrored = mirrors_plane(*rig_, rig_->soft[i].surface, frame.world);
    params.fraction = share;
    plan_soft_task(params, plan_);
  }
}

void Planner::skin(std::uint32_t surface, const PoseView& pose, std::span<const Affine> world) {
  if (plan_.dispatches.size() > kLongPlanDispatches || plan_.inputs.size() > kLongPlanWords) {
    overflow_(take_plan());
  }
  SkinParams params = skins_[surface];
  if (params.morphed != kNone) {
    const std::span<const float> weights =
        pose.values.subspan(pose.layout.morph_slot(rig_->first_morph[rig_->surfaces[surface].node]),
                            rig_->skins.surfaces[surface].mesh.morphs.size());
    if (std::ranges::all_of(weights, [](float weight) { return weight == 0; })) {
      params.morphed = kNone;
    } else {
      params.morph_weights = append_all(plan_.inputs, weights);
    }
  }
  const Palette palette = palettes_.palette(*rig_, surface, world);
  params.matrices = append_if_any(plan_.inputs, palette.matrices);
  params.normal_matrices = append_if_any(plan_.inputs, palette.normal_matrices);
  params.motions = append_if_any(plan_.inputs, palette.motions);

  const std::uint32_t at = plan_.add_params(params), workgroups = workgroups_for(params.count);
  if (params.morphed != kNone) plan_.dispatches.push_back({Kernel::morph, at, workgroups});
  plan_.dispatches.push_back({Kernel::skin, at, workgroups});
}

void Planner::soften(SoftTask task, const Evaluation& now, std::span<const Affine> world) {
  for (std::size_t i = 0; i < soft_.size(); ++i) {
    const SoftSurface& soft = rig_->soft[i];
    SoftParams params = soft_[i];
    params.task = task;
    params.mirrored = mirrors_plane(*rig_, soft.surface, world);
    params.fraction = task == SoftTask::between ? now.fraction : 1;
    params.time = soft::gust_time(now.time);
    params.maps = plan_.inputs.size();
    for (const RigPin& pin : soft.pins)
      append_flat(plan_.inputs, world[pin.node] * pin.inverse_bind);

    std::vector<soft::Obstacle> obstacles(soft.colliders.size());
    place_colliders(soft.colliders, now, obstacles);
    params.obstacles = plan_.inputs.size();
    for (const soft::Obstacle& each : obstacles) {
      append(plan_.inputs, xy(each.a), xy(each.b), each.radius, each.friction,
             each.is_ground ? 1.0F : 0.0F);
    }
    plan_soft_task(params, plan_);
  }
}

void Planner::give_all(SoftTask task, std::uint32_t maps) {
  for (SoftParams params : soft_) {
    params.task = task;
    params.maps = maps;
    plan_soft_task(params, plan_);
  }
}

}  // namespace rigwright::gpu
