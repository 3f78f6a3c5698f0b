#include "edit/posed.hpp"

#include <algorithm>

#include "compile/compile.hpp"
#include "edit/tracks.hpp"
#include "runtime/instance.hpp"

namespace rigwright {
namespace {

bool same_moment(float a, float b) { return std::abs(a - b) < kSameMoment; }

/// A new key travels as the one before it does, but a spline's slopes are not its to guess.
void put_value(std::vector<Key>& keys, float time, const Value& value) {
  const auto next = std::ranges::lower_bound(keys, time - kSameMoment, {}, &Key::time);
  if (next != keys.end() && same_moment(next->time, time)) {
    next->value = value;
    return;
  }
  Key key{.time = time, .value = value, .curve = Curve::bezier};
  if (next != keys.begin() && next[-1].curve != Curve::cubic) key.curve = next[-1].curve;
  keys.insert(next, key);
}

}  // namespace

Result<> MomentArguments::write(Edit& edit, const PoseChange& change) const {
  const auto& [channel, value] = change;
  Node& node = edit.node(channel.node);
  if (!clip) {
    node.set(channel.property, channel.index, value);
    return {};
  }
  RW_ASSIGN(Clip * keyed, edit.clip_or_new(*clip));
  const float end = keyed->loop ? keyed->duration() : 0;
  std::vector<Key>& keys = keys_to_edit(*keyed, channel);
  if (keys.empty()) {
    put_value(keys, 0, node.get(channel.property, channel.index));
    if (time < end + kSameMoment) put_value(keys, end, keys.front().value);
  }
  const bool closed = same_moment(keys.front().time, 0) && same_moment(keys.back().time, end) &&
                      keys.front().value == keys.back().value;
  if (closed && (same_moment(time, 0) || same_moment(time, end)))
    keys.front().value = keys.back().value = value;
  put_value(keys, time, value);
  return {};
}

Result<Posed> Posed::of(Document document, const MomentArguments& moment, const Limits& limits,
                        NodeId mesh) {
  std::erase_if(document.clips, [&](const Clip& clip) { return clip.name != moment.clip; });
  for (Node& node : document.nodes) {
    Mesh* role = node.as<Mesh>();
    if (role == nullptr) continue;
    role->soft.reset();
    if (node.id != mesh) *role = {.morphs = role->morphs};
  }
  RW_ASSIGN(auto rig, compile(document, limits));
  Posed posed;
  posed.instance_ = std::make_shared<Instance>(std::move(rig), InstanceOptions{.physics = false});
  Instance& instance = *posed.instance_;
  if (!document.clips.empty()) {
    // Replaying a history would cost a tick for each sixtieth of a second, on each move of a drag.
    const double skipped = instance.has_history() ? moment.time : 0;
    instance.mixer().play(0, {.start = skipped, .loop = false});
    instance.advance_to(moment.time - skipped);
  }
  return posed;
}

Poser Posed::poser(const Document& document) const {
  const std::span<const Affine> world = instance_->show().world;
  return {document, instance_->rig(), instance_->pose(), world};
}

std::vector<Vec3> Posed::vertices(const Node& mesh) const {
  const Rig& rig = instance_->rig();
  const Frame& frame = instance_->show();
  const std::uint32_t number = rig.number_of(mesh.name);
  std::vector<Vec3> found;
  for (const Surface& surface : rig.surfaces) {
    if (surface.node != number) continue;
    for (const std::uint32_t index : surface.engine_index)
      found.push_back(frame.positions[surface.first_vertex + index]);
  }
  return found;
}

void Posed::pull(const Node& point, Vec3 offset) {
  instance_->show();
  instance_->move(instance_->rig().number_of(point.name), offset);
}

}  // namespace rigwright
