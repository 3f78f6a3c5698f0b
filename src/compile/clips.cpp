#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "base/fields.hpp"
#include "compile/passes.hpp"
#include "compile/slots.hpp"

namespace rigwright {
namespace {

/// The one key of the track that marks a control point as placed by its clip.
constexpr std::array kHeldThroughout{Key{.value = {1}}};

bool all_finite(const Value& value) {
  return std::isfinite(value[0]) && std::isfinite(value[1]) && std::isfinite(value[2]) &&
         std::isfinite(value[3]);
}

bool is_moment(float time) { return std::isfinite(time) && time >= 0; }

Result<> check_clip_key(const Key& key, const Key* previous, Interpolation interpolation) {
  if (!is_moment(key.time)) return fail("its time is {}; give 0 seconds or more", key.time);
  if (previous && key.time <= previous->time) {
    return fail("its time, {}, is not after the {} of the key before; put the keys in order",
                key.time, previous->time);
  }
  if (!all_finite(key.value)) return fail("its value is not finite; give ordinary numbers");
  if (!all_finite(key.in) || !all_finite(key.out)) {
    return fail("a slope is not finite; give ordinary numbers");
  }
  if (interpolation == Interpolation::rotation) {
    const float squared = dot(as_quat(key.value), as_quat(key.value));
    if (squared < 1e-12F || squared > 1e12F) {
      return fail("its value is not a rotation; give a quaternion of length 1");
    }
  }
  const Ease& ease = key.ease;
  if (key.curve == Curve::bezier &&
      (!all_finite(ease) || std::min(ease[0], ease[2]) < 0 || std::max(ease[0], ease[2]) > 1)) {
    return fail("its ease is {} {} {} {}; give x1 y1 x2 y2, with x1 and x2 from 0 to 1", ease[0],
                ease[1], ease[2], ease[3]);
  }
  return {};
}

Result<> check_clip_track(const Track& track, const Node& node) {
  const Channel& channel = track.channel;
  if (!node.has(channel.property, channel.index)) {
    return fail("this {} has no such property; remove the track", name_of(node.kind()));
  }
  const std::vector<Key>& keys = *track.keys;
  const Interpolation interpolation = info_of(channel.property).interpolation;
  for (std::size_t k = 0; k < keys.size(); ++k) {
    if (const Result<> sound =
            check_clip_key(keys[k], k > 0 ? &keys[k - 1] : nullptr, interpolation);
        !sound) {
      return fail("key {}: {}", k, sound.error().message);
    }
  }
  return {};
}

Result<std::vector<TrackView>> track_views(const Context& context, const Rig& rig,
                                           const Clip& clip) {
  std::vector<TrackView> views;
  std::unordered_set<std::uint32_t> taken;
  for (const Track& track : clip.tracks) {
    const Channel& channel = track.channel;
    const PropertyInfo& info = info_of(channel.property);
    const Result<std::uint32_t> number = context.number_of(channel.node);
    if (!number) return fail("a track of {} {}", info.name(), number.error().message);
    const Node& node = *context.nodes[*number];
    const auto name = [&] {
      return in_quotes(channel_name(node, channel.property, channel.index));
    };
    if (const Result<> sound = check_clip_track(track, node); !sound) {
      return fail("{}: {}", name(), sound.error().message);
    }
    const std::uint32_t slot = slot_of(rig, *number, channel.property, channel.index);
    if (!taken.insert(slot).second) return fail("{} has two tracks; remove one", name());
    if (track.keys->empty()) continue;

    views.push_back({*track.keys, info.interpolation, slot, info.components});
    if (node.kind() == NodeKind::point && channel.property == Property::offset) {
      views.push_back(
          {kHeldThroughout, Interpolation::held, rig.layout.slot(Plane::held, *number)});
    }
  }
  return views;
}

Result<RigClip> compile_one_clip(const Context& context, const Rig& rig, const Clip& clip) {
  if (!is_moment(clip.length)) return fail("its length is {}; give 0 seconds or more", clip.length);
  if (!std::isfinite(clip.ground_speed)) {
    return fail("its ground speed is too large for a float; give a smaller one");
  }
  for (const Event& event : clip.events) {
    if (!is_moment(event.time)) {
      return fail("event {}: its time is {}; give 0 seconds or more", in_quotes(event.name),
                  event.time);
    }
  }
  RW_ASSIGN(const std::vector<TrackView> views, track_views(context, rig, clip));
  RigClip compiled{.name = clip.name,
                   .duration = clip.duration(),
                   .loop = clip.loop,
                   .ground_speed = clip.ground_speed,
                   .events = clip.events,
                   .tracks = pack_clip(views, rig.layout)};
  std::ranges::stable_sort(compiled.events, {}, &Event::time);
  return compiled;
}

}  // namespace

Result<> compile_clips(const Context& context, Rig& rig) {
  std::unordered_set<std::string_view> names;
  for (const Clip& clip : context.document.clips) {
    if (clip.name.empty()) return fail("clip {} has no name; give it one", rig.clips.size());
    if (!names.insert(clip.name).second) {
      return fail("two clips are named {}; rename one", in_quotes(clip.name));
    }
    RW_ASSIGN(RigClip compiled,
              within(text("clip {}", in_quotes(clip.name)), compile_one_clip(context, rig, clip)));
    rig.clips.push_back(std::move(compiled));
  }
  return {};
}

}  // namespace rigwright
