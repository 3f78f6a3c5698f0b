#include "wasm/bridge/plans.hpp"
#include "wasm/studio/session.hpp"

namespace rigwright::wasm {
namespace {

/// `look` is the `Look` of web/engine/src/studio.
studio::Shot shot_of(Session& session, const val& look) {
  studio::Playhead& playhead = session.stage.playhead();
  const studio::Shot shot{session.stage.rig(),
                          playhead.frame(),
                          session.viewpoint.camera(look["density"].as<float>()),
                          {.mesh = look["mesh"].as<bool>(), .weights = look["weights"].as<bool>()}};
  const val onion = look["onion"];
  const std::optional<std::uint32_t> clip = playhead.clip();
  if (onion.isNull() || !clip) return shot;
  return session.onion.around(shot, *clip, playhead.time(),
                              {onion["before"].as<std::uint32_t>(),
                               onion["after"].as<std::uint32_t>(), onion["step"].as<double>()});
}

val paint_view(Session& session, const val& look) {
  const studio::Shot shot = shot_of(session, look);
  const auto [image, left, top] = session.painter.paint(shot);
  const ByteView pixels(reinterpret_cast<const std::uint8_t*>(image.cells.data()),
                        sizeof(Rgba) * image.cells.size());
  return object({{"width", shot.camera.width},
                 {"height", shot.camera.height},
                 {"left", left},
                 {"top", top},
                 {"columns", image.width},
                 {"pixels", bytes_to_js(pixels)}});
}

val plan_view(Session& session, const val& look) {
  return outcome_of(session.painter.plan(shot_of(session, look)).transform(describe_plan));
}

void frame_nodes(Session& session, const val& names) {
  std::vector<std::uint32_t> nodes;
  for (const std::string& name : from_js<std::string>(names)) {
    if (const auto number = session.number_of(name)) nodes.push_back(*number);
  }
  if (nodes.empty()) {
    session.viewpoint.fit_whole(
        studio::reach_of(session.stage.rig(), session.stage.playhead().clip()));
    return;
  }
  const studio::Sight sight = session.sight();
  session.viewpoint.fit(studio::bounds_of(sight.rig, sight.frame, nodes));
}

}  // namespace

void bind_drawing(const SessionClass& session) {
  using S = Session;
  session.function("paint", &paint_view);
  session.function("plan", &plan_view);
  session.function("forgetDevice", +[](S& s) { s.painter.forget_device(); });
  session.function(
      "takeWarnings", +[](S& s) { return to_js(std::exchange(s.gallery.warnings, {})); });

  session.function(
      "resize", +[](S& s, int width, int height) { s.viewpoint.resize(width, height); });
  session.function("pan", +[](S& s, float x, float y) { s.viewpoint.pan({x, y}); });
  session.function("zoom", +[](S& s, float by, Vec2 about) { s.viewpoint.magnify(by, about); });
  session.function(
      "orbit",
      +[](S& s, float yaw, float pitch) { s.viewpoint.orbit(radians(yaw), radians(pitch)); });
  session.function(
      "lookFrom",
      +[](S& s, float yaw, float pitch) { s.viewpoint.look_from(radians(yaw), radians(pitch)); });
  session.function("frame", &frame_nodes);
}

}  // namespace rigwright::wasm
