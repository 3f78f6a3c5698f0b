#include "studio/stage.hpp"

#include <algorithm>

#include "compile/slots.hpp"
#include "document/range_systems.hpp"

namespace rigwright::studio {

Stage::Stage(Editor editor) : editor_(std::move(editor)) { reload(); }

Result<> Stage::run(std::string_view script) {
  RW_TRY(editor_.run(script));
  reload_if_edited();
  return {};
}

Result<> Stage::revise(std::string_view script) {
  RW_TRY(editor_.revise(script));
  reload_if_edited();
  return {};
}

Result<> Stage::replace(Document document) {
  RW_TRY(editor_.replace(std::move(document)));
  reload_if_edited();
  return {};
}

void Stage::begin_gesture() {
  editor_.begin_gesture();
  const Poser now = poser();
  start_ = {{document(), rig()},
            {now.pose.values.begin(), now.pose.values.end()},
            {now.world.begin(), now.world.end()},
            held_};
}

void Stage::end_gesture() {
  editor_.end_gesture();
  start_.reset();
}

void Stage::cancel_gesture() {
  if (!start_) return;
  editor_.cancel_gesture();
  const bool changed = loaded_ != rig() || held_ != start_->held;
  held_ = std::move(start_->held);
  start_.reset();
  if (changed) reload();
}

void Stage::undo() {
  end_gesture();
  held_.clear();
  editor_.undo();
  reload();
}

void Stage::redo() {
  end_gesture();
  held_.clear();
  editor_.redo();
  reload();
}

void Stage::show(const std::string& clip, bool physics) {
  if (clip == clip_ && physics == physics_) return;
  if (clip != clip_) held_.clear();
  clip_ = clip;
  physics_ = physics;
  reload();
}

void Stage::seek(double time) {
  held_.clear();
  playhead_.seek(time, start_.has_value());
}

bool Stage::play(double seconds, bool repeat) {
  held_.clear();
  return playhead_.play(seconds, repeat);
}

bool Stage::wait(double seconds) { return playhead_.wait(seconds, start_.has_value()); }

void Stage::hold(const PoseChange& change) {
  held_[change.channel] = change.value;
  pose(change.channel, change.value);
}

PoseChanges Stage::held() {
  std::map<Channel, Value> values = held_;
  const Poser now = poser();
  const auto is_held = [&](NodeId point) { return held_.contains({point, Property::offset}); };
  for (const RangeSystem& system : range_systems(document())) {
    if (std::ranges::none_of(system.points, is_held)) continue;
    for (const NodeId point : system.points) {
      const Channel offset{point, Property::offset};
      const bool follows = !playhead_.clip() && !document().find(point)->is_driven(offset.property);
      if (is_held(point) || follows) values[offset] = now.value(offset);
    }
  }
  PoseChanges changes;
  for (const auto& [channel, value] : values) changes.push_back({channel, value});
  return changes;
}

Result<> Stage::write_held(std::string_view script) {
  held_.clear();
  const Result<> outcome = editor_.run(script);
  if (outcome) {
    playhead_.load_posed(loaded_ = rig());
  } else {
    playhead_.let_go();
  }
  return outcome;
}

std::optional<Channel> Stage::channel_named(std::string_view name) const {
  for (std::size_t dot = name.rfind('.'); dot != std::string_view::npos && dot > 0;
       dot = name.rfind('.', dot - 1)) {
    if (const Node* node = document().find(name.substr(0, dot))) {
      return channel_of(*node, name.substr(dot + 1));
    }
  }
  return std::nullopt;
}

Poser Stage::poser() { return {document(), *rig(), playhead_.pose(), playhead_.frame().world}; }

Poser Stage::poser_at_start() {
  if (!start_) return poser();
  const auto& [document, rig] = start_->edited;
  return {document, *rig, {start_->pose, rig->layout}, start_->world};
}

void Stage::reload() {
  loaded_ = rig();
  const Clip* clip = document().find_clip(clip_);
  playhead_.load(loaded_,
                 clip ? std::optional<std::uint32_t>(clip - document().clips.data()) : std::nullopt,
                 physics_);
  std::erase_if(held_, [&](const auto& each) {
    const Node* node = document().find(each.first.node);
    return node == nullptr || !node->has(each.first.property, each.first.index);
  });
  for (const auto& [channel, value] : held_) pose(channel, value);
}

void Stage::reload_if_edited() {
  if (loaded_ != rig()) reload();
}

void Stage::pose(Channel channel, const Value& value) {
  const Node& node = *document().find(channel.node);
  const std::uint32_t number = rig()->number_of(node.name);
  Instance& instance = playhead_.hold();
  if (channel.property == Property::offset) {
    instance.move(number, Vec3{value[0], value[1], value[2]});
    return;
  }
  const std::uint32_t first = slot_of(*rig(), number, channel.property, channel.index);
  for (std::uint32_t i = 0; i < info_of(channel.property).components; ++i) {
    instance.set(first + i * rig()->layout.stride(), value[i]);
  }
}

}  // namespace rigwright::studio
