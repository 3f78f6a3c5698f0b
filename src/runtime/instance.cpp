#include "runtime/instance.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "kernels/pose/world.hpp"
#include "runtime/deformer.hpp"
#include "runtime/mirroring.hpp"
#include "runtime/prefetch.hpp"

namespace rigwright {
namespace {

constexpr double kLongestAdvance = 0.25;

double time_after(const Instance& instance, double seconds) {
  return instance.time() + std::clamp(seconds, 0.0, kLongestAdvance);
}

Affine placement_between(const Affine& from, const Affine& to, float t) {
  if (t >= 1) return to;
  if (from.linear == to.linear) return {from.linear, lerp(from.origin, to.origin, t)};
  const Transform a = decompose(from);
  const Transform b = decompose(to);
  return to_affine(Transform{lerp(a.offset, b.offset, t), slerp(a.rotation, b.rotation, t),
                             lerp(a.scale, b.scale, t), lerp(a.shear, b.shear, t)});
}

}  // namespace

Instance::RoomyFrame::RoomyFrame(const Rig& rig) {
  world.resize(rig.parents.size());
  draw_list.reserve(rig.surfaces.size());
}

Instance::RoomyFrame& Instance::RoomyFrame::operator=(const RoomyFrame& other) {
  draw_list.reserve(other.draw_list.capacity());
  Frame::operator=(other);
  return *this;
}

Instance::Instance(std::shared_ptr<const Rig> rig, InstanceOptions options)
    : rig_(std::move(rig)),
      physics_(options.physics),
      deformer_(options.deformer),
      pose_(rig_->rest.begin(), rig_->rest.end()),
      world_(rig_->parents.size()),
      frame_(*rig_),
      mixer_(*rig_),
      overrides_(pose_.size()),
      schedule_(rig_->schedule),
      skin_(*rig_, options.skinning, frame_),
      soft_(*rig_),
      draw_order_(*rig_) {}

bool Instance::has_history() const {
  return rig_->schedule.has_history || (physics_ && !soft_paused_ && !rig_->soft.empty());
}

void Instance::advance(double seconds) { advance_to(time_after(*this, seconds)); }

void Instance::advance_to(double time) {
  Stride stride = begin_stride(time);
  while (const std::optional<Evaluation> now = take_tick(stride)) step_meshes(*now);
  end_stride(stride.end);
}

void Instance::step_abreast(std::span<Instance* const> members, double seconds,
                            soft::MotionRows* room) {
  const Rig& rig = members[0]->rig();
  std::array<Stride, soft::kAbreast> strides;
  std::array<SoftStage::Member, soft::kAbreast> soft;
  for (std::size_t i = 0; i < members.size(); ++i) {
    strides[i] = members[i]->begin_stride(time_after(*members[i], seconds));
  }
  for (std::size_t ticking = members.size(); ticking > 0;) {
    ticking = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
      const std::optional<Evaluation> now = members[i]->take_tick(strides[i]);
      if (now) soft[ticking++] = members[i]->soft_member(*now);
    }
    SoftStage::step(rig, {soft.data(), ticking}, room);
  }
  for (std::size_t i = 0; i < members.size(); ++i) {
    Instance& member = *members[i];
    member.end_stride(strides[i].end);
    member.show_nodes();
    member.skin_.run(rig, member.pose(), member.frame_);
    member.mark_mirrored();
    soft[i] = member.soft_member(member.shown_moment());
  }
  SoftStage::show(rig, {soft.data(), members.size()}, room);
}

Instance::Stride Instance::begin_stride(double time) {
  const Flicks end = std::max(clock_, to_flicks(time));
  if (!has_history()) return {.next_tick = std::numeric_limits<Flicks>::max(), .end = end};
  start_once();
  return {(clock_ / kFlicksPerTick + 1) * kFlicksPerTick, end, placement_};
}

std::optional<Evaluation> Instance::take_tick(Stride& stride) {
  const Flicks tick = stride.next_tick;
  if (tick > stride.end) return std::nullopt;
  stride.next_tick += kFlicksPerTick;
  const float share = static_cast<float>(tick - clock_) / static_cast<float>(stride.end - clock_);
  placement_ = placement_between(stride.origin, destination_, share);
  return evaluate(Moment::tick, tick);
}

void Instance::end_stride(Flicks end) {
  if (has_history()) {
    on_tick_ =
        on_tick_ && placement_ == destination_ && (end == clock_ || end % kFlicksPerTick == 0);
  }
  clock_ = end;
  placement_ = destination_;
  mixer_.set_clock(to_seconds(clock_));
}

void Instance::show_nodes() {
  if (!has_history()) reset();
  start_once();
  if (!on_tick_) evaluate(Moment::between, clock_);

  if (placement_ == Affine{}) {
    std::ranges::copy(world_, frame_.world.begin());
  } else {
    place_all(placement_, world_, frame_.world);
  }
  draw_order_.list(*rig_, pose(), frame_.draw_list);
}

const Frame& Instance::mark_mirrored() {
  for (DrawItem& item : frame_.draw_list) item.mirrored = skin_.mirrored(item.surface);
  return frame_;
}

const Frame& Instance::show() {
  show_nodes();
  if (deformer_ != nullptr) {
    deformer_->show(shown_moment(), frame_);
    return frame_;
  }
  skin_.run(*rig_, pose(), frame_);
  if (!rig_->soft.empty()) SoftStage::show(*rig_, std::array{soft_member(shown_moment())}, nullptr);
  return mark_mirrored();
}

const Frame& Instance::show_into(const VertexBuffer& out) {
  if (rig_->soft.empty() && deformer_ == nullptr) {
    show_nodes();
    skin_.run(*rig_, pose(), frame_.world, out);
    return mark_mirrored();
  }
  show();
  copy_vertices(out);
  return frame_;
}

void Instance::copy_vertices(const VertexBuffer& out) const {
  const Vec3Planes &p = frame_.positions, &n = frame_.normals;
  const std::array planes{p.x.data(), p.y.data(), p.z.data(), n.x.data(), n.y.data(), n.z.data()};
  if (out.order == VertexOrder::engine) return fill_vertex_buffer(planes.data(), out);
  float* to = out.floats.data();
  for (const Surface& surface : rig_->surfaces) {
    for (const std::uint32_t v : surface.engine_index) {
      for (std::size_t k = 0; k < out.width; ++k) *to++ = planes[k][surface.first_vertex + v];
    }
  }
}

const Frame& Instance::show_joints(std::span<float> matrices) {
  show_nodes();
  skin_.write_matrices(*rig_, frame_.world, matrices);
  return mark_mirrored();
}

void Instance::pause_soft_meshes(bool paused) {
  if (std::exchange(soft_paused_, paused) && !paused && physics_ && !rig_->soft.empty()) reset();
}

void Instance::trade_room(Instance& other, bool vertices) {
  mixer_.trade_room(other.mixer_);
  skin_.trade_room(other.skin_);
  std::swap(draw_order_, other.draw_order_);
  // With a history, the last tick's pose may be shown again.
  if (!has_history() && !other.has_history()) {
    pose_.swap(other.pose_);
    world_.swap(other.world_);
  }
  if (!vertices) return;
  std::swap(frame_.positions, other.frame_.positions);
  std::swap(frame_.normals, other.frame_.normals);
  std::swap(frame_.tangents, other.frame_.tangents);
}

void Instance::prefetch() const {
  prefetch_between(this, &mixer_);
  mixer_.prefetch();
  prefetch_between(&overrides_, this + 1);
}

void Instance::place(const Affine& placement) {
  if (!is_finite(placement)) return;
  if (!started_) {
    teleport(placement);
  } else if (is_mirrored(placement, rig_->space) != is_mirrored(placement_, rig_->space)) {
    teleport({placement.linear, placement_.origin});
  }
  destination_ = placement;
}

void Instance::teleport(const Affine& placement) {
  if (!is_finite(placement)) return;
  if (const auto back = inverse(placement_); back && started_) {
    schedule_.teleport(placement * *back);
    if (deformer_ != nullptr) {
      deformer_->teleport(placement * *back);
    } else {
      soft_.teleport(placement * *back);
    }
  } else {
    reset();
  }
  placement_ = destination_ = placement;
}

void Instance::set(std::uint32_t slot, std::optional<float> value) {
  overrides_.set(slot, value.value_or(NAN));
  on_tick_ = false;
}

void Instance::move(std::uint32_t node, std::optional<Vec3> offset) {
  const PoseLayout& layout = rig_->layout;
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    set(layout.slot(Plane::offset_x, node) + axis * layout.stride(),
        offset.transform([&](Vec3 v) { return v[axis]; }));
  }
  set(layout.slot(Plane::held, node), offset ? std::optional(1.0F) : std::nullopt);
}

Evaluation Instance::evaluation(Moment moment, Flicks time) {
  return {.moment = moment,
          .fraction = moment == Moment::between
                          ? static_cast<float>(time % kFlicksPerTick) / kFlicksPerTick
                          : 0,
          .physics = physics_,
          .time = to_seconds(time),
          .pose = pose(),
          .world = world_,
          .placement = placement_};
}

Evaluation Instance::evaluate(Moment moment, Flicks time) {
  const Evaluation now = evaluation(moment, time);
  std::ranges::copy(rig_->rest, pose_.begin());
  mixer_.sample(to_seconds(time), now.pose);
  overrides_.apply(pose_);
  schedule_.run(rig_->schedule, rig_->parents, now, world_);
  if (retouch_) {
    retouch_(to_seconds(time), now.pose);
    local_to_world(now.pose, rig_->parents, 0, world_.size(), world_);
  }
  on_tick_ = moment != Moment::between;
  return now;
}

void Instance::step_meshes(const Evaluation& now) {
  if (deformer_ != nullptr) {
    deformer_->step(now);
  } else if (!soft_paused_) {
    SoftStage::step(*rig_, std::array{soft_member(now)}, nullptr);
  }
}

SoftStage::Member Instance::soft_member(const Evaluation& now) {
  return {&soft_, now, &skin_, &frame_};
}

Evaluation Instance::shown_moment() {
  return evaluation(on_tick_ ? Moment::tick : Moment::between, clock_);
}

void Instance::start_once() {
  if (!std::exchange(started_, true)) step_meshes(evaluate(Moment::start, clock_));
}

}  // namespace rigwright
