#include "wasm/studio/session.hpp"

#include "formats/rig/rig.hpp"
#include "kernels/clip/curve.hpp"
#include "motion/motions.hpp"
#include "pipeline/repaint.hpp"
#include "studio/completion.hpp"
#include "wasm/studio/host.hpp"

namespace rigwright::wasm {
namespace {

Result<> open_document(Session& session, Result<Document> document) {
  RW_TRY(document);
  RW_ASSIGN(Editor editor, Editor::open(*document, session.host));
  session.stage = studio::Stage(std::move(editor));
  session.saved = *std::move(document);
  session.outliner = {};
  session.viewpoint.suit(Rig{});
  session.viewpoint.suit(*session.stage.rig());
  return {};
}

Result<Document> unpack(const val& rigz) { return read_rigz(bytes_from(rigz), "the rig"); }

val pack(const Session& session) {
  return outcome_of(write_rigz(session.stage.document()).transform([](const Bytes& file) {
    return object({{"rigz", bytes_to_js(file)}});
  }));
}

val replace(Session& session, const val& rigz) {
  return refusal_of(unpack(rigz).and_then(
      [&](Document document) { return session.stage.replace(std::move(document)); }));
}

val try_script(const Session& session, const std::string& script) {
  const Edited now{session.stage.document(), session.stage.rig()};
  return refusal_of(run_script(now, script, "command", session.host).transform([](auto&&) {}));
}

void hold(Session& session, const std::string& name, const val& numbers) {
  const std::optional<Channel> channel = session.stage.channel_named(name);
  if (!channel) return;
  // Components that are left out stay as they are posed.
  Value value = session.stage.poser_at_start().value(*channel);
  for (std::size_t i = 0; i < value.size() && !numbers[i].isUndefined(); ++i) {
    value[i] = numbers[i].as<float>();
  }
  session.stage.hold({*channel, value});
}

val sample_track(const Session& session, const std::string& clip_name, const std::string& name,
                 const val& times) {
  const Clip* clip = session.stage.document().find_clip(clip_name);
  const std::optional<Channel> channel = session.stage.channel_named(name);
  if (clip == nullptr || !channel) return val::array();
  const auto track = std::ranges::find(clip->tracks, *channel, &Track::channel);
  if (track == clip->tracks.end()) return val::array();
  const Interpolation way = info_of(channel->property).interpolation;
  return array_of(from_js<float>(times), [&](float time) {
    return value_to_js(sample(*track->keys, time, way), channel->property);
  });
}

val complete_expression(const Session& session, const std::string& name, const std::string& typed) {
  const Document& document = session.stage.document();
  const std::optional<Channel> channel = session.stage.channel_named(name);
  const studio::Completions found =
      channel ? studio::complete(document, *document.find(channel->node), typed)
              : studio::Completions{};
  const auto describe = [](const studio::Completion& item) {
    return object({{"text", item.text}, {"kind", item.kind}, {"help", item.help}});
  };
  return object({{"stem", found.stem}, {"items", array_of(found.items, describe)}});
}

void show_clip(Session& session, const std::string& name, bool physics) {
  const std::optional<std::uint32_t> before = session.stage.playhead().clip();
  session.stage.show(name, physics);
  const std::optional<std::uint32_t> clip = session.stage.playhead().clip();
  if (clip != before) session.viewpoint.keep_in_view(studio::reach_of(session.stage.rig(), clip));
}

void bind_documents(const SessionClass& session) {
  using S = Session;
  using Text = const std::string&;
  session.function(
      "open", +[](S& s, const val& rigz) { return refusal_of(open_document(s, unpack(rigz))); });
  session.function(
      "openEmpty", +[](S& s, bool solid) {
        std::ignore = open_document(s, Document{.space = solid ? Space::solid : Space::flat});
      });
  session.function("pack", &pack);
  session.function("isSaved", +[](S& s) { return s.stage.document() == s.saved; });
  session.function("markSaved", +[](S& s) { s.saved = s.stage.document(); });
  session.function(
      "outline", +[](S& s) {
        s.viewpoint.suit(*s.stage.rig());
        return s.outliner.outline(s.stage.document(), *s.stage.rig());
      });
  session.function("tracks", +[](S& s, Text clip) { return s.outliner.tracks(clip); });
  session.function(
      "signatureClip", +[](S& s) { return or_null(signature_clip(s.stage.document())); });
  session.function(
      "looksLikeRepaint",
      +[](S& s, Text file) { return looks_like_repaint(s.stage.document(), file); });
  session.function("sample", &sample_track);
  session.function("complete", &complete_expression);
  session.function(
      "unusedName", +[](S& s, Text stem) { return unused_name(s.stage.document(), stem); });
}

void bind_editing(const SessionClass& session) {
  using S = Session;
  using Text = const std::string&;
  session.function("run", +[](S& s, Text script) { return refusal_of(s.stage.run(script)); });
  session.function("revise", +[](S& s, Text script) { return refusal_of(s.stage.revise(script)); });
  session.function("check", &try_script);
  session.function("replace", &replace);
  session.function("beginGesture", +[](S& s) { s.stage.begin_gesture(); });
  session.function("endGesture", +[](S& s) { s.stage.end_gesture(); });
  session.function("cancelGesture", +[](S& s) { s.stage.cancel_gesture(); });
  session.function("undo", +[](S& s) { s.stage.undo(); });
  session.function("redo", +[](S& s) { s.stage.redo(); });
  session.function("stepsToUndo", +[](S& s) { return s.stage.editor().steps_to_undo(); });
  session.function("hold", &hold);
  session.function("held", +[](S& s) { return changes_to_js(s.stage.held(), s.stage.document()); });
  session.function(
      "writeHeld", +[](S& s, Text script) { return refusal_of(s.stage.write_held(script)); });
  session.function("takeHindrance", +[](S& s) { return std::exchange(s.hindrance, {}); });
}

void bind_playback(const SessionClass& session) {
  using S = Session;
  session.function("show", &show_clip);
  session.function("time", +[](S& s) { return s.stage.playhead().time(); });
  session.function("seek", +[](S& s, double time) { s.stage.seek(time); });
  session.function(
      "play", +[](S& s, double seconds, bool repeat) { return s.stage.play(seconds, repeat); });
  session.function("wait", +[](S& s, double seconds) { return s.stage.wait(seconds); });
  session.function(
      "shake", +[](S& s, const val& by) {
        s.stage.playhead().shake(by.isNull() ? std::nullopt : std::optional(by.as<Vec3>()));
      });
}

}  // namespace

Session::Session(const val& find_file)
    : host(browser_edit_host(files_from(find_file, "add it to the studio first"))),
      stage(Editor::open({}, host).value()),
      gallery(host.decode_image) {}

std::optional<std::uint32_t> Session::number_of(const std::string& node) const {
  const std::uint32_t number = stage.rig()->number_of(node);
  return number < stage.rig()->names.size() ? std::optional(number) : std::nullopt;
}

studio::Sight Session::sight() {
  return {*stage.rig(), stage.playhead().frame(), viewpoint.camera()};
}

val changes_to_js(const PoseChanges& changes, const Document& document) {
  return array_of(changes, [&](const PoseChange& change) {
    const auto [node, property, index] = change.channel;
    return object({{"channel", channel_name(*document.find(node), property, index)},
                   {"value", value_to_js(change.value, property)}});
  });
}

EMSCRIPTEN_BINDINGS(session) {
  const SessionClass session("Session");
  session.constructor<const val&>();
  bind_documents(session);
  bind_editing(session);
  bind_playback(session);
  bind_scene(session);
  bind_drawing(session);
}

}  // namespace rigwright::wasm
