// `attack` and `hit`. Both leave the stance and come back to it.
#include <algorithm>
#include <cmath>

#include "motion/act.hpp"
#include "motion/timing.hpp"

namespace rigwright::motion {
namespace {

constexpr float kStrike = 0.44F;

/// Draws back slowly to -1, snaps to 1 at the strike, hangs there, and recovers.
float drive(float t) {
  return beats(t, {{0, 0},
                   {0.26F, -0.92F},
                   {0.33F, -1},
                   {kStrike, 1},
                   {0.58F, 0.88F},
                   {0.86F, -0.03F},
                   {0.95F, 0}});
}

/// `back` when it is drawn back, `out` at the strike, and 0 in the stance.
float between(float d, float back, float out) {
  return d * lerp(-back, out, smooth_ramp(d, -0.5F, 0.5F));
}

/// Goes from `rest` to `back` and holds, snaps to `out` at the strike, hangs there, and returns.
float blow(float t, float rest, float back, float out) {
  return beats(t, {{0, rest},
                   {0.25F, lerp(rest, back, 0.94F)},
                   {0.33F, back},
                   {kStrike, out},
                   {0.6F, lerp(out, rest, 0.08F)},
                   {0.92F, rest}}) -
         rest;
}

/// A foot that steps `length` ahead to land with the strike, and back again.
Foothold stepped(const Leg& leg, float t, float length) {
  const auto arc = [&](float from, float to) {
    return hump(std::clamp((t - from) / (to - from), 0.0F, 1.0F));
  };
  return {leg.home + Vec2{length * (smooth_ramp(t, 0.29F, kStrike) - smooth_ramp(t, 0.66F, 0.87F)),
                          0.3F * std::abs(length) * (arc(0.24F, 0.47F) + arc(0.62F, 0.91F))}};
}

/// The arm that holds a weapon, or else the one that is freest and whose shoulder leads. Null if
/// there is none that is long enough to fight with.
const Arm* striking_arm(const Actor& actor) {
  const auto fitness = [&](const Arm& arm) {
    const Freedom freedom = actor.stance.posture.freedom(arm.limb->bones[0]);
    return std::min(freedom.high - freedom.low, 3.0F) +
           (4 * length(arm.weapon) + 2 * arm.limb->joints[0].x) / actor.stance.leg_length +
           (arm.limb->side == BodySide::near ? 0.4F : 0.0F);
  };
  const std::vector<Arm>& arms = actor.stance.arms;
  if (arms.empty() || !actor.stance.upright) return nullptr;
  const Arm& arm = *std::ranges::max_element(arms, {}, fitness);
  return arm.limb->length < 0.16F * actor.puppet.size ? nullptr : &arm;
}

/// Raises a weapon behind the head, and brings it down to point at the foe, however it is gripped.
void slash(const Actor& actor, Posture& posture, float t, const Arm& arm) {
  constexpr float kMostWrist = 50;
  const float hang = degrees(arm.hang), elbow = degrees(arm.elbow);
  const float turned = wrap_angle(heading(arm.weapon) - heading(arm.limb->segment(1)));
  const float grip = std::remainder(degrees(arm.sense * turned) - 90, 360.0F) + 90;
  // The forearm's angles from straight down.
  const float raised = std::clamp(215 - grip, 80.0F, 200.0F);
  const float struck = std::clamp(85 + kMostWrist - grip, 30.0F, 76.0F);
  actor.swing(posture, arm, blow(t, hang, raised - 50, struck + 10), blow(t - 0.01F, elbow, 50, 8));
  const float wrist = std::clamp(85 - struck - grip, -kMostWrist, kMostWrist);
  posture.turn(arm.limb->bones[2], arm.sense * radians(blow(t - 0.015F, 0, 20, wrist)));
}

void punch(const Actor& actor, Posture& posture, float t, const Arm& fist) {
  const float way = fist.sense, e = actor.energy, length = actor.stance.leg_length;
  // The hips lead, and the shoulder and then the hand follow.
  const float hips = drive(t + 0.02F * smooth_ramp(t, 0, 0.1F)), d = drive(t);
  actor.heave(posture,
              {way * actor.stride * length * between(hips, -0.12F, 0.28F),
               length * e * between(hips, -0.05F, -0.11F)},
              way * e * between(hips, 5, -7));
  actor.bend(posture, BodyPart::spine, way * e * between(d, 7, -10));
  actor.steady_head(posture, 0.65F);
  const float hang = degrees(fist.hang), elbow = degrees(fist.elbow);
  if (fist.weapon != Vec2{}) {
    slash(actor, posture, t, fist);
  } else if (actor.puppet.frontal) {
    // From the front a punch would not show, so the arm is raised and chops outwards.
    actor.swing(posture, fist, blow(t, hang, 135, 106), blow(t - 0.01F, elbow, 45, -4));
  } else {
    actor.swing(posture, fist, blow(t, hang, -58, 104), blow(t - 0.012F, elbow, 105, 2));
  }
  for (const Arm& arm : actor.stance.arms) {
    if (&arm == &fist) continue;
    const float guard =
        smooth_ramp(t, 0, 0.25F) * smooth_ramp(t, 0.95F, 0.6F) * (arm.is_busy ? 0.2F : 1);
    if (actor.puppet.frontal) {
      actor.swing(posture, arm, between(d, 8, 28), -35 * guard);
    } else {
      actor.swing(posture, arm, between(d, 30, -40) * (arm.is_busy ? 0.4F : 1), 55 * guard);
    }
  }
  actor.stand(posture, [&](const Leg& leg) {
    const auto lead = [way](const Leg& each) { return way * each.home.x; };
    if (&leg != &*std::ranges::max_element(actor.stance.legs, {}, lead)) return Foothold{leg.home};
    const float ahead = way * (leg.home.x - actor.stance.posture.at(leg.thigh()).x);
    return stepped(leg, t,
                   way * std::max(0.5F * length * std::min(actor.stride, 1.3F) - ahead, 0.0F));
  });
}

bool pounces(const Actor& actor) {
  const std::vector<Leg>& legs = actor.stance.legs;
  const auto has = [&](Girdle girdle) {
    return std::ranges::contains(legs, girdle, [](const Leg& leg) { return leg.limb->girdle; });
  };
  return !actor.puppet.frontal && has(Girdle::fore) && has(Girdle::hind);
}

/// A beast rears on its hind legs, and comes down on the foe with both fore feet.
void pounce(const Actor& actor, Posture& posture, float t) {
  const Stance& stance = actor.stance;
  const auto rear = [&](float lag) {
    return beats(t - lag, {{0, 0},
                           {0.08F, -0.1F},
                           {0.28F, 0.95F},
                           {0.35F, 1},
                           {0.46F, -0.12F},
                           {0.6F, -0.1F},
                           {0.72F, 0.1F},
                           {0.88F, 0}});
  };
  const float wheelbase =
      std::max(stance.legs.back().hip.x - stance.legs.front().hip.x, 0.5F * stance.leg_length);
  const float pitch = std::min(0.75F * stance.leg_length / wheelbase, radians(24));
  posture.apply(0, Warp::turn(posture.at(stance.legs.front().thigh()),
                              pitch * std::min(actor.energy, 1.4F) * rear(0)));
  actor.stand(posture, [&](const Leg& leg) {
    if (leg.limb->girdle != Girdle::fore) return Foothold{leg.home};
    const bool is_far = leg.limb->side == BodySide::far;
    const float now = t - (is_far ? 0.02F : 0), up = std::max(rear(t - now), 0.0F);
    const float out =
        beats(now, {{0.12F, 0}, {0.3F, 0.2F}, {0.41F, 1.1F}, {0.46F, 1}, {0.64F, 1}, {0.82F, 0}});
    const float risen = posture.at(leg.thigh()).y - stance.posture.at(leg.thigh()).y;
    const Vec2 move{out * (is_far ? 0.62F : 0.85F) * std::min(actor.stride, 1.2F), 0.4F * up};
    Foothold hold{leg.home + move * leg.reach() + Vec2{0, std::max(risen, 0.0F)},
                  radians(-35) * up};
    if (leg.foot) hold.ankle.y = std::max(hold.ankle.y, leg.floor() + leg.depth(hold.roll));
    return hold;
  });
}

/// Rears back, then throws its head and all that it has at the foe.
void lunge(const Actor& actor, Posture& posture, float t) {
  const Puppet& puppet = actor.puppet;
  const float d = drive(t), late = drive(t - 0.025F), e = actor.energy;
  const float reach = actor.stride * (actor.has_legs() ? std::min(0.42F * actor.stance.leg_length,
                                                                  0.12F * puppet.size)
                                                       : 0.17F * puppet.size);
  const float tilt = actor.stance.support == Support::none ? 7
                     : actor.stance.legs.size() > 2        ? 3.5F
                                                           : 12;
  const float sink = actor.stance.support == Support::none ? 0 : reach * between(d, -0.25F, -0.1F);
  actor.heave(posture, {reach * between(d, -0.5F, 1), sink}, e * tilt * between(d, 0.9F, -1));
  const float spine = puppet.plan == BodyPlan::fish        ? 0
                      : puppet.plan == BodyPlan::quadruped ? 0.4F
                      : puppet.plan == BodyPlan::serpent   ? 2.4F
                                                           : 1;
  for (const Limb* limb : puppet.all(BodyPart::spine)) {
    if (limb->span().y > -0.3F * limb->length)
      posture.curl(*limb, radians(e * spine * between(d, 10, -15)));
  }
  actor.bend(posture, BodyPart::neck, e * between(d, 16, -30));
  const bool has_neck = puppet.first(BodyPart::neck) != nullptr;
  actor.bend(posture, BodyPart::head,
             e * between(late, puppet.plan == BodyPlan::serpent ? -12 : 8,
                         has_neck || puppet.plan == BodyPlan::serpent ? 18 : -6));
  actor.raise(posture, BodyPart::tail, e * between(late, -16, 24));
  actor.raise(posture, BodyPart::wing, e * between(d, 28, -38));
  actor.raise(posture, BodyPart::fin, e * between(d, 20, -20));
  for (const BodyPart part :
       {BodyPart::tentacle, BodyPart::limb, BodyPart::branch, BodyPart::arm, BodyPart::leg}) {
    if (part == BodyPart::leg && actor.has_legs()) continue;
    for (const Limb* limb : puppet.all(part)) {
      // Limbs on the side of the foe rise and lash down; the others brace.
      const float sense = lifting_sense(puppet, *limb);
      const float lash = (part == BodyPart::branch ? 0.5F : 1) * (sense > 0 ? 1 : 0.4F);
      for (std::size_t i = 0; i < limb->bones.size(); ++i) {
        const float now = drive(t - 0.012F * static_cast<float>(std::min<std::size_t>(i, 4)));
        posture.turn(limb->bones[i], radians(e * between(now, 55, -40)) * lash * sense /
                                         static_cast<float>(limb->bones.size()));
      }
    }
  }
  if (pounces(actor)) {
    pounce(actor, posture, t);
  } else {
    actor.stand(posture);
  }
}

}  // namespace

Act attack(const Actor& actor) {
  const auto pose = [&actor, fist = striking_arm(actor)](Posture& posture, float t) {
    if (fist != nullptr) {
      punch(actor, posture, t, *fist);
    } else {
      lunge(actor, posture, t);
    }
  };
  return {.seconds = 0.9F, .events = {{kStrike, "strike"}}, .overlap = 0.8F, .pose = pose};
}

Act hit(const Actor& actor) {
  const auto pose = [&actor](Posture& posture, float t) {
    // A blow gives no warning: all is thrown at once, and the ends follow.
    const auto jolt = [&](float lag) {
      return beats(t - lag, {{-0.001F, 0},
                             {0.04F, 0.55F},
                             {0.14F, 1},
                             {0.3F, 0.82F},
                             {0.66F, -0.14F},
                             {0.92F, 0}}) *
             smooth_ramp(t, 0, 0.03F);
    };
    const Puppet& puppet = actor.puppet;
    const float e = actor.energy;
    const float reach = actor.has_legs()
                            ? std::min(0.24F * actor.stance.leg_length, 0.08F * puppet.size)
                            : 0.09F * puppet.size;
    const float tilt = actor.stance.legs.size() > 2 ? 4 : 10;
    actor.heave(posture, Vec2{-actor.stride, -0.4F * e} * (reach * jolt(0)),
                tilt * e * jolt(0.01F));
    if (actor.stance.support == Support::none) {
      posture.apply(0, Warp::stretch(posture.warp(0)(puppet.centre), {1, 0},
                                     1 - 0.12F * e * jolt(0), 1 + 0.07F * e * jolt(0)));
    }
    actor.bend(posture, BodyPart::spine, (actor.stance.upright ? 11 : 4) * e * jolt(0.02F));
    actor.bend(posture, BodyPart::neck, 11 * e * jolt(0.04F));
    actor.bend(posture, BodyPart::head, 12 * e * jolt(0.06F));
    for (const Arm& arm : actor.stance.arms) {
      const float fling =
          e * (arm.is_busy ? 0.5F : 1) * (arm.limb->side == BodySide::far ? 1.3F : 1);
      actor.swing(posture, arm, 30 * fling * jolt(0.04F), 28 * fling * jolt(0.07F));
    }
    for (const BodyPart part :
         {BodyPart::wing, BodyPart::fin, BodyPart::tentacle, BodyPart::limb, BodyPart::tail}) {
      actor.raise(posture, part, 26 * e * jolt(0.05F));
    }
    if (!actor.has_legs()) actor.raise(posture, BodyPart::leg, -24 * e * jolt(0.04F));
    actor.stand(posture);
  };
  return {.seconds = 0.55F, .pose = pose};
}

}  // namespace rigwright::motion
