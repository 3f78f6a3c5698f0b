#include <algorithm>

#include "compile/size.hpp"
#include "edit/commands/commands.hpp"
#include "edit/tracks.hpp"

namespace rigwright {
namespace {

struct SetClip {
  std::string clip;
  std::optional<std::string> copy;
  std::optional<float> speed;
  std::optional<bool> loop;
  std::optional<float> length;
  std::optional<float> ground_speed;
  std::optional<std::string> name;
  std::optional<std::uint32_t> index;

  static constexpr std::string_view kName = "clip";
  static constexpr std::string_view kHelp = "Changes a clip, which it makes if need be.";
  static constexpr std::string_view kExample = R"({"do":"clip","clip":"walk","loop":true})";
  static constexpr auto fields() {
    using C = SetClip;
    return std::tuple{
        field("clip", &C::clip, "The clip's name.").required(),
        field("copy", &C::copy, "Makes it as a copy of this clip."),
        field("speed", &C::speed, "Retimes it: 2 is twice as fast.").between(0.001, 1000),
        field("loop", &C::loop, "Whether it repeats."),
        field("length", &C::length, "The least that it lasts, in seconds.").at_least(0),
        field("ground_speed", &C::ground_speed,
              "How far the character should travel in a second of it.")
            .at_least(0),
        field("name", &C::name, "Renames it."),
        field("index", &C::index, "Moves it to this place among the clips, counting from 0.")};
  }

  Result<> apply(Edit& edit) const {
    std::vector<Clip>& clips = edit.document.clips;
    if (copy) {
      RW_TRY(check_free(edit, clip));
      RW_ASSIGN(const Clip* source, edit.clip_named(*copy));
      clips.emplace_back(Clip(*source)).name = clip;
      RW_TRY(check_size(edit.document, edit.host.limits));
    }
    const bool needs_old = name || speed;
    RW_ASSIGN(Clip * changed, needs_old ? edit.clip_named(clip) : edit.clip_or_new(clip));
    if (speed) retime(*changed, *speed);
    changed->loop = loop.value_or(changed->loop);
    changed->length = length.value_or(changed->length);
    changed->ground_speed = ground_speed.value_or(changed->ground_speed);
    if (name && *name != clip) {
      RW_TRY(check_free(edit, *name));
      changed->name = *name;
    }
    if (!index) return {};
    if (*index >= clips.size()) return fail("index: give a number below {}", clips.size());
    Clip moved = std::move(*changed);
    clips.erase(clips.begin() + (changed - clips.data()));
    clips.insert(clips.begin() + *index, std::move(moved));
    return {};
  }

  static Result<> check_free(const Edit& edit, const std::string& wanted) {
    if (wanted.empty()) return fail("a clip's name cannot be empty; give it one");
    if (!edit.document.find_clip(wanted)) return {};
    return fail("there is already a clip {}; choose another name", in_quotes(wanted));
  }

  static void retime(Clip& changed, float factor) {
    changed.length /= factor;
    changed.ground_speed *= factor;
    for (Event& event : changed.events) event.time /= factor;
    for (Track& track : changed.tracks) {
      for (Key& key : track.keys.edit()) {
        key.time /= factor;
        for (float& slope : key.in) slope *= factor;
        for (float& slope : key.out) slope *= factor;
      }
    }
  }
};

struct RemoveClip {
  std::string clip;

  static constexpr std::string_view kName = "remove_clip";
  static constexpr std::string_view kHelp = "Removes a clip.";
  static constexpr std::string_view kExample = R"({"do":"remove_clip","clip":"walk"})";
  static constexpr auto fields() {
    return std::tuple{field("clip", &RemoveClip::clip, "The clip's name.").required()};
  }

  Result<> apply(Edit& edit) const {
    RW_TRY(edit.clip_named(clip));
    std::erase_if(edit.document.clips, [&](const Clip& each) { return each.name == clip; });
    return {};
  }
};

struct AddEvent {
  std::string clip;
  std::string name;
  float time = 0;

  static constexpr std::string_view kName = "event";
  static constexpr std::string_view kHelp =
      "Names a moment of a clip, for the game to act on. It makes the clip if need be.";
  static constexpr std::string_view kExample =
      R"({"do":"event","clip":"walk","name":"step","time":0.5})";
  static constexpr auto fields() {
    return std::tuple{
        field("clip", &AddEvent::clip, "The clip's name.").required(),
        field("name", &AddEvent::name, "What the game is told.").required(),
        field("time", &AddEvent::time, "Seconds from the start.").at_least(0).required()};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Clip * changed, edit.clip_or_new(clip));
    std::vector<Event>& events = changed->events;
    const Event event{time, name};
    if (std::ranges::contains(events, event)) return {};
    events.insert(std::ranges::find_if(events, [&](const Event& e) { return e.time > time; }),
                  event);
    return {};
  }
};

struct RemoveEvent {
  std::string clip;
  std::string name;
  std::optional<float> time;

  static constexpr std::string_view kName = "remove_event";
  static constexpr std::string_view kHelp = "Removes one event of that name from a clip, or all.";
  static constexpr std::string_view kExample =
      R"({"do":"remove_event","clip":"walk","name":"step"})";
  static constexpr auto fields() {
    return std::tuple{field("clip", &RemoveEvent::clip, "The clip's name.").required(),
                      field("name", &RemoveEvent::name, "The event's name.").required(),
                      field("time", &RemoveEvent::time, "Where it is. Left out, all go.")};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Clip * changed, edit.clip_named(clip));
    const std::size_t removed = std::erase_if(changed->events, [&](const Event& event) {
      return event.name == name && (!time || std::abs(event.time - *time) < kSameMoment);
    });
    if (removed > 0) return {};
    return fail("clip {} has no event {}{}", in_quotes(clip), in_quotes(name),
                time ? text(" at {} s", *time) : "");
  }
};

}  // namespace

void add_clip_commands(Registry& registry) {
  registry.add<SetClip>();
  registry.add<RemoveClip>();
  registry.add<AddEvent>();
  registry.add<RemoveEvent>();
}

}  // namespace rigwright
