#pragma once

#include <functional>
#include <vector>

#include "document/recipe.hpp"
#include "motion/stance.hpp"

namespace rigwright::motion {

/// A motion before it has keys.
struct Act {
  /// At a speed of 1.
  float seconds = 1;
  bool loop = false;
  /// How far the ground passes under it in that time.
  float travel = 0;
  /// Their times are shares of the whole.
  std::vector<Event> events;
  /// Scales how far loose parts trail behind.
  float overlap = 1;
  /// Poses the stance for a share of the time passed. A loop's repeats with period 1.
  std::function<void(Posture&, float)> pose;
};

/// Who is moving and how, with the gestures that motions share. Angles are in degrees, and
/// anticlockwise on the stage unless it is said otherwise.
struct Actor {
  const Puppet& puppet;
  const Stance& stance;
  float stride = 1;
  float energy = 1;
  /// A figure that faces the viewer travels to the right.
  bool sideways = false;

  [[nodiscard]] bool has_legs() const { return stance.support == Support::legs; }

  /// Moves and tilts the body as its support allows: one on a base leans and squashes about it.
  void heave(Posture& posture, Vec2 by, float tilt) const;
  /// Stretches all upwards from the height `base` and keeps its area; a factor below 1 squashes.
  void squash(Posture& posture, float base, float factor) const;
  /// Shares a turn among the bones of each such limb.
  void bend(Posture& posture, BodyPart part, float angle) const;
  /// As `bend`, but a positive angle lifts each limb whichever way it points.
  void raise(Posture& posture, BodyPart part, float angle) const;
  /// Turns the neck and head so as to undo that share of what the trunk has turned since the
  /// stance.
  void steady_head(Posture& posture, float share) const;
  /// Sends a wave down a limb, each bone `lag` cycles behind the one before. `angle` is for the
  /// whole of a slender limb; a stub or a very long one takes less.
  void ripple(Posture& posture, const Limb& limb, float angle, float phase,
              float lag = 0.11F) const;
  /// Ripples each such limb in a phase of its own.
  void ripple_all(Posture& posture, BodyPart part, float angle, float phase) const;
  /// Swings an arm and flexes its elbow from the stance, by the arm's own sense.
  void swing(Posture& posture, const Arm& arm, float shoulder, float elbow) const;
  /// Lowers the body if any leg would not reach, and plants each foot at home.
  void stand(Posture& posture) const;
  /// The same, with each foot where `hold_of` puts it.
  void stand(Posture& posture, const std::function<Foothold(const Leg&)>& hold_of) const;
  /// Lifts or lowers all so that the lowest art is on the ground.
  void rest_on_ground(Posture& posture) const;
};

/// 1 if an anticlockwise turn lifts a limb, and otherwise -1.
[[nodiscard]] float lifting_sense(const Puppet& puppet, const Limb& limb);

// Each makes what it can of any creature. The actor must outlast the act.
[[nodiscard]] Act idle(const Actor& actor);
[[nodiscard]] Act sway(const Actor& actor);
[[nodiscard]] Act wave(const Actor& actor);
[[nodiscard]] Act walk(const Actor& actor);
[[nodiscard]] Act run(const Actor& actor);
[[nodiscard]] Act jump(const Actor& actor);
[[nodiscard]] Act hop(const Actor& actor);
[[nodiscard]] Act fly(const Actor& actor);
[[nodiscard]] Act swim(const Actor& actor);
[[nodiscard]] Act slither(const Actor& actor);
[[nodiscard]] Act crawl(const Actor& actor);
[[nodiscard]] Act attack(const Actor& actor);
[[nodiscard]] Act hit(const Actor& actor);
[[nodiscard]] Act die(const Actor& actor);

}  // namespace rigwright::motion
