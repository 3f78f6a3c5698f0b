// `jump`, and the `hop` that does for a walk where there are no legs.
#include <algorithm>
#include <cmath>

#include "motion/act.hpp"
#include "motion/timing.hpp"

namespace rigwright::motion {
namespace {

constexpr float kTakeOff = 0.3F, kLanding = 0.7F;

/// A parabola from 0 at `from` through 1 to 0 at `to`, and 0 outside.
float flight(float t, float from, float to) {
  const float u = std::clamp((t - from) / (to - from), 0.0F, 1.0F);
  return 4 * u * (1 - u);
}

/// -1 in a full crouch, and a little over 0 at full stretch.
float spring_of(float t) {
  return beats(t, {{0, 0},
                   {0.19F, -1},
                   {0.22F, -0.97F},
                   {kTakeOff + 0.02F, 0.25F},
                   {0.5F, 0},
                   {kLanding - 0.02F, 0.12F},
                   {0.78F, -0.9F},
                   {0.93F, 0.04F},
                   {1, 0}});
}

void throw_arms(const Actor& actor, Posture& posture, float t) {
  const float up = beats(t, {{0, 0},
                             {0.2F, -0.38F},
                             {0.4F, 1},
                             {0.52F, 0.9F},
                             {0.7F, 0.62F},
                             {0.82F, 0.12F},
                             {1, 0}}) *
                   std::min(actor.energy, 1.2F);
  const float flex =
      beats(t, {{0, 0}, {0.2F, 0.1F}, {0.3F, 1}, {0.42F, 0.5F}, {0.8F, 0.7F}, {1, 0}});
  for (const Arm& arm : actor.stance.arms) {
    // The near arm stays below the face.
    const float height = arm.limb->side == BodySide::far ? 120 : 80;
    if (arm.is_busy) {
      actor.swing(posture, arm, 30 * std::abs(up), 18 * flex);
    } else if (actor.puppet.frontal) {
      actor.swing(posture, arm, (125 - degrees(arm.hang)) * (up < 0 ? 0.2F * up : up),
                  30 * flex * up);
    } else {
      actor.swing(posture, arm, (height - degrees(arm.hang)) * up, 28 * flex);
    }
  }
  for (const BodyPart part : {BodyPart::wing, BodyPart::tentacle, BodyPart::limb, BodyPart::fin}) {
    actor.raise(posture, part,
                -32 * spring_of(t - 0.02F) - 25 * hump(smooth_ramp(t, 0.25F, 0.6F), 0.3F));
  }
}

void leap(const Actor& actor, Posture& posture, float t, float height) {
  const Stance& stance = actor.stance;
  const float spring = spring_of(t), e = actor.energy, air = height * flight(t, kTakeOff, kLanding);
  const float depth = 0.27F * stance.leg_length * lerp(0.5F, 1, std::min(e, 1.4F));
  const float crouch = std::max(-spring, 0.0F);
  float tilt = 0;
  if (!actor.puppet.frontal) {
    // A person folds over the knees; a beast goes up nose first and comes down on its fore legs.
    tilt = stance.upright ? -16 * crouch + 4 * flight(t, kTakeOff, kLanding)
                          : beats(t, {{0, 0},
                                      {0.18F, -3},
                                      {0.35F, 15},
                                      {0.5F, 2},
                                      {0.67F, -11},
                                      {0.8F, -2},
                                      {0.95F, 0}});
  }
  const float back = stance.upright && !actor.puppet.frontal ? -0.3F * depth * crouch : 0;
  actor.heave(posture, {back, depth * spring + air}, tilt * e);
  if (!actor.puppet.frontal)
    actor.bend(posture, BodyPart::spine, (stance.upright ? 12 : 4) * e * spring);
  actor.steady_head(posture, 0.6F);
  if (!actor.puppet.frontal) actor.bend(posture, BodyPart::neck, 9 * e * spring_of(t - 0.03F));
  throw_arms(actor, posture, t);

  const float aloft = smooth_ramp(t, kTakeOff - 0.02F, kTakeOff + 0.06F) *
                      smooth_ramp(t, kLanding, kLanding - 0.06F);
  const float tuck = hump(std::clamp((t - kTakeOff) / (kLanding - kTakeOff), 0.0F, 1.0F), 0.55F);
  for (const Leg& leg : stance.legs) {
    const Vec2 hip = posture.at(leg.thigh());
    const Vec2 carried =
        (posture.above(leg.thigh()) * stance.posture.above(leg.thigh()).inverse())(leg.home);
    const float lead = leg.limb->side == BodySide::far ? 0.7F : 1;
    Foothold hold{lerp(leg.home + Vec2{0, air}, lerp(carried, hip, 0.36F * tuck * lead), aloft)};
    if (!actor.puppet.frontal) {
      const float girdle = leg.limb->girdle == Girdle::fore   ? 1.0F
                           : leg.limb->girdle == Girdle::hind ? -1.0F
                                                              : lead - 1;
      hold.ankle.x += 0.3F * leg.reach() * girdle * lead * tuck;
      hold.roll =
          radians(-38) * aloft * smooth_ramp(t, kLanding, 0.5F) * lerp(0.4F, 1, leg.pliancy);
    }
    // A leg that can no longer reach leaves the ground early, as the fore legs do.
    const float excess = distance(hip, hold.ankle) - 1.04F * leg.reach();
    if (excess > 0) hold.ankle.y += excess;
    hold.ankle.y =
        std::max(hold.ankle.y, leg.floor() + (leg.foot ? leg.depth(hold.roll) : leg.sole));
    plant(posture, leg, hold);
  }
}

/// With no legs to bend, the whole body squashes and stretches.
void bound(const Actor& actor, Posture& posture, float t, float height) {
  const float spring = spring_of(t);
  throw_arms(actor, posture, t);
  actor.squash(posture, actor.stance.ground,
               1 + actor.energy * spring * (spring < 0 ? 0.2F : 0.55F));
  posture.shift(0, {0, height * flight(t, kTakeOff, kLanding)});
}

}  // namespace

Act jump(const Actor& actor) {
  const float size = actor.puppet.size;
  const float height =
      actor.stride * std::clamp(0.7F * actor.stance.leg_length, 0.18F * size, 0.26F * size);
  const auto pose = [&actor, height](Posture& posture, float t) {
    (actor.has_legs() ? leap : bound)(actor, posture, t, height);
  };
  return {.seconds = 1.2F, .events = {{kTakeOff, "takeoff"}, {kLanding, "land"}}, .pose = pose};
}

Act hop(const Actor& actor) {
  const auto pose = [&actor](Posture& posture, float t) {
    const float spring =
        beats(t, {{0, 0}, {0.12F, -1}, {0.32F, 0.6F}, {0.6F, 0}, {0.88F, 0.4F}, {1, 0}});
    const float air = flight(t, 0.26F, 1);
    actor.squash(posture, actor.stance.ground, 1 + 0.17F * actor.energy * spring);
    posture.turn(0, radians(5) * actor.energy * air * rise(t));
    posture.shift(0, {0, 0.12F * actor.puppet.size * actor.stride * air});
  };
  return {.seconds = 0.7F,
          .loop = true,
          .travel = 0.25F * actor.puppet.size * actor.stride,
          .events = {{0, "footstep"}},
          .pose = pose};
}

}  // namespace rigwright::motion
