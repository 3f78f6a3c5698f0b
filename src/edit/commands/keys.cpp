#include <algorithm>

#include "edit/commands/arguments.hpp"
#include "edit/commands/commands.hpp"
#include "edit/tracks.hpp"
#include "edit/values.hpp"

namespace rigwright {
namespace {

auto find_moment(std::vector<Key>& list, float time) {
  const auto gap = [&](const Key& each) { return std::abs(each.time - time); };
  auto near = std::ranges::lower_bound(list, time, {}, &Key::time);
  if (near != list.begin() && (near == list.end() || gap(near[-1]) < gap(*near))) --near;
  return near != list.end() && gap(*near) < kSameMoment ? near : list.end();
}

/// Replaces any key at that time.
void put_key(std::vector<Key>& keys, const Key& key) {
  if (const auto old = find_moment(keys, key.time); old != keys.end()) keys.erase(old);
  keys.insert(std::ranges::upper_bound(keys, key.time, {}, &Key::time), key);
}

Result<Track*> track_in(Edit& edit, Clip& clip, const std::string& property) {
  RW_ASSIGN(const Channel channel, edit.channel_named(property));
  const auto track = std::ranges::find(clip.tracks, channel, &Track::channel);
  if (track != clip.tracks.end()) return &*track;
  return fail("clip {} has no keys on {}", in_quotes(clip.name), in_quotes(property));
}

Result<Key> take_key(Track& track, float time) {
  std::vector<Key>& keys = track.keys.edit();
  const auto found = find_moment(keys, time);
  if (found == keys.end()) return fail("there is no key at {} s; check the time", time);
  const Key key = *found;
  keys.erase(found);
  return key;
}

struct SetKey {
  std::string clip;
  std::string property;
  float time = 0;
  PropertyValue value;
  std::optional<Curve> curve;
  std::optional<Ease> ease;
  std::optional<Numbers> in;
  std::optional<Numbers> out;

  static constexpr std::string_view kName = "key";
  static constexpr std::string_view kHelp =
      "Keys a [property](#properties), in place of any key at that time. It makes the clip if need "
      "be.";
  static constexpr std::string_view kExample =
      R"({"do":"key","clip":"walk","property":"body.rotate","time":0.5,"value":90,"curve":"bezier"})";
  static constexpr auto fields() {
    using K = SetKey;
    return std::tuple{
        field("clip", &K::clip, "The clip's name.").required(),
        field("property", &K::property, "Such as `body.rotate`.").required(),
        field("time", &K::time, "Seconds from the start.").at_least(0).required(),
        field("value", &K::value, "Left out, the value at rest."),
        field("curve", &K::curve,
              "How it travels to the next key: linear, unless `ease` or `out` is given."),
        field("ease", &K::ease,
              "For `bezier`: the control points `x1 y1 x2 y2`, as in CSS. It eases in and out."),
        field("in", &K::in, "For `cubic`: the slope on arriving, in units a second."),
        field("out", &K::out, "For `cubic`: the slope on leaving.")};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(const Channel channel, edit.channel_named(property));
    const Curve implied = ease ? Curve::bezier : out ? Curve::cubic : Curve::linear;
    Key key{.time = time,
            .value = edit.node(channel.node).get(channel.property, channel.index),
            .curve = curve.value_or(implied),
            .ease = ease.value_or(kEaseInOut)};
    if (ease && key.curve != Curve::bezier) return fail("ease is for the curve \"bezier\" alone");
    if (value) {
      RW_ASSIGN(key.value, read_value(edit, channel, *value.json));
    }
    RW_ASSIGN(key.in, slope(in, channel.property));
    RW_ASSIGN(key.out, slope(out, channel.property));

    RW_ASSIGN(Clip * keyed, edit.clip_or_new(clip));
    put_key(keys_to_edit(*keyed, channel), key);
    return {};
  }

  static Result<Value> slope(const std::optional<Numbers>& given, Property of) {
    const std::uint32_t wanted = info_of(of).components;
    if (!given) return Value{};
    if (given->count == wanted || (given->count == 2 && wanted == 3)) return given->values;
    return fail("a slope of {} has {} numbers, not {}", info_of(of).name(), wanted, given->count);
  }
};

struct MoveKey {
  std::string clip;
  std::string property;
  float time = 0;
  float to = 0;

  static constexpr std::string_view kName = "move_key";
  static constexpr std::string_view kHelp = "Moves a key in time, in place of any key there.";
  static constexpr std::string_view kExample =
      R"({"do":"move_key","clip":"walk","property":"body.rotate","time":1,"to":0.8})";
  static constexpr auto fields() {
    return std::tuple{field("clip", &MoveKey::clip, "The clip's name.").required(),
                      field("property", &MoveKey::property, "Such as `body.rotate`.").required(),
                      field("time", &MoveKey::time, "Where the key is.").required(),
                      field("to", &MoveKey::to, "Where it goes.").at_least(0).required()};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Clip * keyed, edit.clip_named(clip));
    RW_ASSIGN(Track * track, track_in(edit, *keyed, property));
    RW_ASSIGN(Key key, take_key(*track, time));
    key.time = to;
    put_key(track->keys.edit(), key);
    return {};
  }
};

struct RemoveKey {
  std::string clip;
  std::string property;
  std::optional<float> time;

  static constexpr std::string_view kName = "remove_key";
  static constexpr std::string_view kHelp = "Removes one key of a property from a clip, or all.";
  static constexpr std::string_view kExample =
      R"({"do":"remove_key","clip":"walk","property":"body.rotate","time":1})";
  static constexpr auto fields() {
    return std::tuple{field("clip", &RemoveKey::clip, "The clip's name.").required(),
                      field("property", &RemoveKey::property, "Such as `body.rotate`.").required(),
                      field("time", &RemoveKey::time, "Where the key is. Left out, all go.")};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Clip * keyed, edit.clip_named(clip));
    RW_ASSIGN(Track * track, track_in(edit, *keyed, property));
    if (time) RW_TRY(take_key(*track, *time));
    if (!time || track->keys->empty()) {
      keyed->tracks.erase(keyed->tracks.begin() + (track - keyed->tracks.data()));
    }
    return {};
  }
};

}  // namespace

void add_key_commands(Registry& registry) {
  registry.add<SetKey>();
  registry.add<MoveKey>();
  registry.add<RemoveKey>();
}

}  // namespace rigwright
