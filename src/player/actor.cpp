#include "player/actor.hpp"

#include <utility>

#include "runtime/mirroring.hpp"
#include "runtime/prefetch.hpp"

namespace rigwright::player {
namespace {

constexpr std::size_t kMostEvents = 256;

rw_event_kind kind_of(Cue::Kind kind) {
  if (kind == Cue::Kind::event) return RW_EVENT_NAMED;
  return kind == Cue::Kind::loop ? RW_EVENT_LOOPED : RW_EVENT_ENDED;
}

}  // namespace

Actor::Actor(std::shared_ptr<const LoadedRig> loaded, bool physics)
    : loaded_(std::move(loaded)), instance_(loaded_->rig, {.physics = physics}) {
  if (physics) loaded_->rooms.expect_member(rig());
  draws_.reserve(rig().surfaces.size());
  events_.reserve(kMostEvents);
  place();
  frame_ = &instance_.show();
  list_draws();
}

void Actor::hold(std::uint32_t node, std::optional<Vec3> position) {
  std::erase_if(held_, [&](const Held& held) { return held.node == node; });
  if (position) {
    held_.push_back({node, *position});
  } else {
    instance_.move(node, std::nullopt);
  }
}

void Actor::prefetch() const {
  prefetch_between(this, &instance_);
  instance_.prefetch();
  prefetch_between(&stepped_, this + 1);
}

void Actor::begin_step() {
  place();
  stepped_ = true;
}

void Actor::end_step(CrowdOutput output) {
  has_vertices_ = output == CrowdOutput::frames;
  events_.clear();
  while (const std::optional<Cue> cue = instance_.mixer().next_cue()) {
    if (events_.size() == kMostEvents) break;
    // An event's name is the whole of a string that the Rig owns.
    events_.push_back({kind_of(cue->kind), cue->layer, rig().clips[cue->clip].name.c_str(),
                       cue->name.empty() ? "" : &cue->name.front()});
  }
  const Affine to_game = standing();
  root_motion_ =
      to_game * instance_.mixer().root_motion() * Affine{to_game.linear, loaded_->origin};
  list_draws();
}

Affine Actor::standing() const {
  const Mat3 turn{.x = {mirrored ? -1.0F : 1.0F, 0, 0}};
  return {turn, turn * -loaded_->origin};
}

void Actor::place() {
  const Affine placement = transform * standing();
  if (const std::optional<Affine> back = held_.empty() ? std::nullopt : inverse(placement_)) {
    for (const auto& [node, position] : held_) {
      const std::int32_t parent = rig().parents[node];
      const auto to_parent =
          inverse(parent == kNoParent ? placement : placement * *back * frame_->world[parent]);
      if (to_parent) instance_.move(node, *to_parent * position);
    }
  }
  // A character starts settled in whatever it was first told to do.
  if (!stepped_) instance_.reset();
  if (std::exchange(teleporting, false) || !stepped_) {
    instance_.teleport(placement);
  } else if (is_mirrored(placement, rig().space) != is_mirrored(placement_, rig().space)) {
    const Vec3 origin = loaded_->origin;
    instance_.teleport({placement.linear, placement_ * origin - placement.linear * origin});
  }
  instance_.place(placement);
  placement_ = placement;
}

void Actor::list_draws() {
  draws_.clear();
  for (const DrawItem& item : frame_->draw_list) {
    const Vec4 own = item.tint;
    draws_.push_back({item.surface,
                      {own.x * tint.x, own.y * tint.y, own.z * tint.z, own.w * tint.w},
                      item.mirrored});
  }
}

}  // namespace rigwright::player
