#pragma once

#include "compile/rigs.hpp"
#include "scripts.hpp"

namespace rigwright::ik_rigs {

using rigs::playing;

inline constexpr std::array<std::string_view, 6> kSolvers{"auto",      "fabrik",        "ccd",
                                                          "transpose", "pseudoinverse", "damped"};

/// Bones `b0`, `b1`… of 40 along x under `stage`, the points `goal` and `pole`, and the IK `arm`
/// with any further `fields`.
inline Document chain(int bones, std::string_view solver, std::string_view fields = "") {
  std::string script = R"({"do":"add","kind":"group","name":"stage"}
{"do":"add","kind":"point","name":"goal","offset":[40,40]}
{"do":"add","kind":"point","name":"pole","offset":[0,100]}
{"do":"add","kind":"bone","name":"b0","parent":"stage"})";
  for (int i = 1; i <= bones; ++i)
    script += text(
        "\n"
        R"({{"do":"add","kind":"bone","name":"b{}","parent":"b{}","offset":[40,0]}})",
        i, i - 1);
  return edited(
      script +
      text("\n"
           R"({{"do":"ik","name":"arm","root":"b0","tip":"b{}","target":"goal","solver":"{}"{}}})",
           bones, solver, fields));
}

inline Vec3 place_of(Instance& instance, std::string_view node) {
  return rigs::world(instance, node).origin;
}

/// Puts a node at `offset` and plays one tick.
inline void lead(Instance& instance, std::string_view node, Vec3 offset) {
  instance.move(instance.rig().number_of(node), offset);
  instance.advance(1.0 / 60);
}

/// The furthest that any bone moves in one tick, while `goal` follows `path` from 0 to 1.
inline float widest_step(Instance& instance, int ticks, const std::function<Vec3(float)>& path) {
  instance.move(instance.rig().number_of("goal"), path(0));
  std::vector<Affine> last = instance.show().world;
  float widest = 0;
  for (int tick = 1; tick <= ticks; ++tick) {
    lead(instance, "goal", path(static_cast<float>(tick) / ticks));
    const auto& world = instance.show().world;
    for (std::size_t n = 0; n < world.size(); ++n) {
      if (instance.rig().kinds[n] == NodeKind::bone)
        widest = std::max(widest, distance(world[n].origin, last[n].origin));
    }
    last = world;
  }
  return widest;
}

}  // namespace rigwright::ik_rigs
