// `die`: a last start, a fall that gathers speed, a bounce, and stillness.
#include <algorithm>
#include <cmath>

#include "motion/limp.hpp"
#include "motion/timing.hpp"

namespace rigwright::motion {
namespace {

constexpr float kFallStart = 0.26F, kImpact = 0.6F;

float start_of(float t) { return beats(t, {{0, 0}, {0.07F, 1}, {0.16F, 0.8F}, {0.36F, 0}}); }

/// Accelerates from 0 to 1 at the impact, and rebounds once.
float fall_of(float t) {
  if (t < kImpact) return std::pow(std::max(t - kFallStart, 0.0F) / (kImpact - kFallStart), 2.2F);
  const float u = std::min((t - kImpact) / 0.15F, 1.0F);
  return 1 - 0.07F * 4 * u * (1 - u);
}

void startle(const Actor& actor, Posture& posture, float t) {
  const float start = start_of(t) * actor.energy;
  actor.bend(posture, BodyPart::spine, (actor.stance.upright ? 9 : 3) * start);
  actor.bend(posture, BodyPart::neck, 10 * start);
  actor.bend(posture, BodyPart::head, 12 * start_of(t - 0.02F) * actor.energy);
  for (const BodyPart part :
       {BodyPart::wing, BodyPart::fin, BodyPart::tentacle, BodyPart::limb, BodyPart::tail}) {
    actor.raise(posture, part, 25 * start);
  }
}

/// The turn, near a quarter, at which the trunk lies lowest.
float lying_angle(const Actor& actor) {
  const Puppet& puppet = actor.puppet;
  float best = kPi / 2, least = puppet.size;
  for (int angle = 74; angle <= 106; angle += 4) {
    Posture posture = actor.stance.posture;
    posture.turn(0, radians(static_cast<float>(angle)));
    const float height = posture.warp(0)(lerp(puppet.centre, puppet.pivot(0), 0.5F)).y -
                         lowest_of_trunk(puppet, posture, true);
    if (height < least) {
      least = height;
      best = radians(static_cast<float>(angle));
    }
  }
  return best;
}

/// The knees give, and it goes over backwards.
void topple(const Actor& actor, Posture& posture, float t, float angle) {
  const Stance& stance = actor.stance;
  const float fall = fall_of(t), length = stance.leg_length;
  const float buckle = beats(t, {{0.1F, 0}, {0.34F, 1}, {kImpact, 0.3F}, {0.8F, 0}});
  const float flail =
      beats(t, {{0, 0}, {0.09F, 0.5F}, {0.28F, 0.15F}, {0.56F, 1}, {0.72F, 0.1F}, {0.8F, 0}});
  const float height = std::max(stance.posture.at(0).y - stance.ground, 0.0F);
  startle(actor, posture, t);
  // The trunk curls forward as it goes, so the head lands last.
  const float curl =
      beats(t, {{0.2F, 0}, {0.5F, 1}, {kImpact, 0.8F}, {0.68F, -0.1F}, {0.76F, 0.1F}, {0.85F, 0}});
  actor.bend(posture, BodyPart::spine, -12 * curl);
  actor.bend(posture, BodyPart::head, -14 * curl);
  for (const Arm& arm : stance.arms) {
    // The arm that it falls on stays in.
    const float reach = arm.sense < 0 ? 10 : arm.is_busy ? 25 : 62;
    const float tuck =
        arm.sense < 0 ? std::max(degrees(arm.hang) - 8, 0.0F) * smooth_ramp(t, 0.3F, kImpact) : 0;
    actor.swing(posture, arm, reach * flail - tuck, 0.4F * reach * flail);
  }
  posture.turn(0, angle * fall + radians(6) * start_of(t));
  Posture lying = stance.posture;
  lying.turn(0, angle);
  const float drop = lowest_of_trunk(actor.puppet, lying, true) - stance.ground;
  const float back = 0.1F * length * smooth_ramp(t, 0, 0.12F) +
                     0.45F * height * smooth_ramp(t, 0.2F, kImpact + 0.06F);
  posture.shift(0, {-back, -drop * fall - 0.2F * length * buckle * (1 - fall)});
  posture.shift(0,
                {0, std::max(stance.ground - lowest_of_trunk(actor.puppet, posture, true), 0.0F)});

  const float loose = smooth_ramp(t, 0.36F, kImpact);
  const float kick = beats(t, {{0.45F, 0}, {0.64F, 1}, {0.78F, 0}, {0.83F, 0.08F}, {0.9F, 0}});
  for (const Leg& leg : stance.legs) {
    const Warp carry = posture.above(leg.thigh()) * stance.posture.above(leg.thigh()).inverse();
    const float roll = carry.angle() * loose * 0.9F;
    const bool is_far = leg.limb->side == BodySide::far || leg.limb->side == BodySide::left;
    const Vec2 hip = posture.at(leg.thigh());
    Vec2 ankle = lerp(hip, carry(leg.home), is_far && !actor.puppet.frontal ? 0.86F : 0.98F);
    const float low = stance.ground + (leg.foot ? leg.depth(roll) : leg.sole);
    if (stance.upright) {
      const float stacked = actor.puppet.frontal && is_far ? 0.25F * length : 0;
      ankle =
          hip + normalized(Vec2{ankle.x - hip.x, std::max(low + stacked - hip.y, -0.5F * length)}) *
                    distance(hip, ankle);
    }
    ankle.y += 0.3F * length * kick * (is_far ? 1 : 0.7F);
    ankle = lerp(leg.home, ankle, loose);
    ankle.y = std::max(ankle.y, lerp(leg.home.y, low, loose));
    const Posture before = posture;
    plant(posture, leg, {ankle, roll});
    // A stiff ankle may not have let the foot turn clear of the ground.
    const float sunk = stance.ground - posture.lowest(leg.limb->bones.back());
    if (sunk <= 0) continue;
    posture = before;
    plant(posture, leg, {ankle + Vec2{0, sunk * loose}, roll});
  }
  const float limp = smooth_ramp(t, kImpact - 0.02F, 0.78F);
  for (const Limb& limb : actor.puppet.limbs) {
    if (is_trunk_or_head(limb.part) || (limb.part == BodyPart::leg && actor.has_legs())) continue;
    sag(actor, posture, limb,
        limp * radians(limb.part == BodyPart::arm || limb.part == BodyPart::tail ? 50 : 20));
    clear_ground(actor, posture, limb);
  }
}

/// The fore legs give and then the hind, the belly meets the ground, and the head follows.
void collapse(const Actor& actor, Posture& posture, float t) {
  const Stance& stance = actor.stance;
  const float fall = fall_of(t);
  const float belly = lowest_of_trunk(actor.puppet, stance.posture, false) - stance.ground;
  const float pitch =
      beats(t, {{0, 0}, {0.08F, 6}, {0.2F, 3}, {0.42F, -9}, {kImpact, -2}, {0.7F, 0}});
  startle(actor, posture, t);
  actor.heave(posture,
              {-0.03F * actor.puppet.size * start_of(t),
               -belly * lerp(smooth_ramp(t, 0.18F, kImpact), fall, 0.7F)},
              actor.puppet.frontal ? 0 : pitch);
  actor.squash(
      posture, stance.ground,
      1 - 0.1F * beats(t, {{kImpact - 0.04F, 0}, {0.66F, 1.3F}, {0.76F, 0.6F}, {0.95F, 1}}));
  drop_head(actor, posture, fall_of(t - 0.09F), 95);
  const float middle = (stance.legs.front().hip.x + stance.legs.back().hip.x) / 2;
  for (const Leg& leg : stance.legs) {
    const bool has_pairs =
        stance.legs.size() > 2 || actor.puppet.plan == BodyPlan::quadruped || actor.puppet.frontal;
    const float way = has_pairs && leg.hip.x >= middle ? 1.0F : -1.0F;
    const float slide = smooth_ramp(t, way > 0 ? 0.22F : 0.32F, kImpact + 0.04F);
    const Vec2 hip = posture.at(leg.thigh());
    const float roll = leg.foot ? way * radians(70) * slide : 0;
    const float y = leg.floor() + (leg.foot ? leg.depth(roll) : leg.sole);
    const float out = std::sqrt(std::max(square(0.94F * leg.reach()) - square(hip.y - y), 0.0F));
    plant(posture, leg, {{lerp(leg.home.x, hip.x + way * out, slide), y}, roll});
  }
  for (const Limb& limb : actor.puppet.limbs) {
    if (is_trunk_or_head(limb.part) || limb.part == BodyPart::leg) continue;
    const float limp = smooth_ramp(t, 0.5F, 0.85F);
    if (limb.part == BodyPart::tail && !actor.puppet.frontal) lay_back(posture, limb, limp);
    sag(actor, posture, limb, limp * radians(limb.part == BodyPart::ear ? 45 : 80));
    clear_ground(actor, posture, limb);
  }
}

/// A fish thrashes, rolls belly up and drifts upwards.
void capsize(const Actor& actor, Posture& posture, float t) {
  const float thrash = beats(t, {{0, 0}, {0.08F, 1}, {0.5F, 0}}) * actor.energy;
  actor.ripple_all(posture, BodyPart::tail, 45 * thrash, 7 * t);
  actor.ripple_all(posture, BodyPart::fin, 40 * thrash, 7 * t);
  const float roll =
      beats(t, {{0, 0}, {0.08F, 12}, {0.22F, 8}, {0.72F, 186}, {0.88F, 177}, {1, 180}});
  const float drift = beats(t, {{0, 0}, {0.3F, -0.03F}, {0.85F, 0.07F}, {1, 0.065F}});
  actor.heave(posture, Vec2{-0.04F * smooth_ramp(t, 0, 0.1F), drift} * actor.puppet.size, roll);
}

/// What has no legs to fall from slumps where it is. Sprawling legs curl in, as a spider's do.
void slump(const Actor& actor, Posture& posture, float t) {
  const Puppet& puppet = actor.puppet;
  const float fall = fall_of(t), limp = smooth_ramp(t, 0.3F, 0.8F);
  startle(actor, posture, t);
  if (puppet.plan == BodyPlan::serpent) {
    drop_head(actor, posture, fall, 130);
  }
  const float twitch = 0.12F * rise(9 * t) * hump(smooth_ramp(t, 0.55F, 1));
  for (const Limb* leg : puppet.all(BodyPart::leg)) {
    float bend = 0;
    for (std::size_t i = 1; i < leg->bones.size(); ++i)
      bend += cross(normalized(leg->segment(i - 1)), normalized(leg->segment(i)));
    const float sense =
        std::abs(bend) > 0.15F ? std::copysign(1.0F, bend) : -lifting_sense(puppet, *leg);
    for (std::size_t i = 0; i < leg->bones.size(); ++i) {
      posture.turn(leg->bones[i],
                   sense * radians(i == 0 ? -12 : 62) * (limp + twitch - 0.3F * start_of(t)));
    }
  }
  const bool is_shelled = puppet.first(BodyPart::leg) != nullptr;
  const float flat = is_shelled ? 0.1F : puppet.plan == BodyPlan::serpent ? 0.16F : 0.38F;
  actor.squash(posture, actor.stance.ground, 1 + 0.08F * start_of(t) - flat * fall);
  if (actor.stance.support == Support::none) {
    actor.heave(posture, {}, -14 * fall);
    const float gap = lowest_of_trunk(puppet, posture, true) - actor.stance.ground;
    posture.shift(0, {0, -0.5F * gap * fall});
  }
  if (!is_shelled) go_limp(actor, posture, limp);
}

/// A plant shudders, wilts, and goes over like a felled tree.
void fell(const Actor& actor, Posture& posture, float t) {
  const Puppet& puppet = actor.puppet;
  const float fall = fall_of(t), wilt = smooth_ramp(t, 0.1F, 0.5F);
  actor.heave(posture, {0.02F * puppet.size * rise(8 * t) * start_of(t), 0}, 0);
  for (const Limb& limb : puppet.limbs) {
    if (!is_trunk_or_head(limb.part))
      posture.curl(limb, -lifting_sense(puppet, limb) * radians(22) * wilt);
  }
  actor.bend(posture, BodyPart::spine, 12 * (wilt - 0.7F * fall));
  posture.apply(0, Warp::turn({puppet.pivot(0).x, actor.stance.ground}, radians(84) * fall));
  actor.squash(posture, actor.stance.ground,
               1 - 0.14F * smooth_ramp(t, kImpact - 0.04F, kImpact + 0.1F));
  actor.rest_on_ground(posture);
}

/// What could not turn clear of the ground, such as a stiff tail or an arm, props the body up. An
/// ear is too weak to.
void prop_up(const Actor& actor, Posture& posture) {
  const Puppet& puppet = actor.puppet;
  float lowest = lowest_of_trunk(puppet, posture, true);
  for (const Limb& limb : puppet.limbs) {
    if (limb.part == BodyPart::ear) continue;
    for (const std::size_t bone : limb.bones) lowest = std::min(lowest, posture.lowest_own(bone));
  }
  // A tail may be drawn below the feet, and flesh gives a little.
  const float floor =
      std::min(actor.stance.ground, actor.stance.posture.lowest()) - 0.01F * puppet.size;
  posture.shift(0, {0, std::max(floor - lowest, 0.0F)});
}

}  // namespace

Act die(const Actor& actor) {
  const auto pose = [&actor, angle = lying_angle(actor)](Posture& posture, float t) {
    const BodyPlan plan = actor.puppet.plan;
    if (plan == BodyPlan::fish) {
      capsize(actor, posture, t);
    } else if (plan == BodyPlan::plant) {
      fell(actor, posture, t);
    } else if (actor.has_legs() && !actor.stance.upright) {
      collapse(actor, posture, t);
    } else if (actor.has_legs() || plan == BodyPlan::biped) {
      topple(actor, posture, t, angle);
    } else {
      slump(actor, posture, t);
    }
    if (plan != BodyPlan::fish) prop_up(actor, posture);
  };
  Act made{.seconds = 1.6F, .overlap = 0.6F, .pose = pose};
  if (actor.puppet.plan != BodyPlan::fish) made.events.push_back({kImpact, "land"});
  return made;
}

}  // namespace rigwright::motion
