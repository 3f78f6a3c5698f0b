#include "motion/act.hpp"

#include <algorithm>
#include <cmath>

#include "motion/timing.hpp"

namespace rigwright::motion {

float lifting_sense(const Puppet& puppet, const Limb& limb) {
  const Vec2 span = limb.span();
  if (std::abs(span.x) > 0.25F * std::abs(span.y) && !puppet.frontal) return span.x < 0 ? -1 : 1;
  return limb.joints.back().x < puppet.centre.x ? -1 : 1;
}

void Actor::heave(Posture& posture, Vec2 by, float tilt) const {
  if (stance.support != Support::base) {
    const Vec2 pivot = has_legs() ? posture.at(0) : posture.warp(0)(puppet.centre);
    posture.apply(0, Warp::shift(by) * Warp::turn(pivot, radians(tilt)));
    return;
  }
  const float height = std::max(puppet.high.y - stance.ground, 0.4F * puppet.size);
  const float lean = by.x / height - 0.6F * radians(tilt);
  squash(posture, stance.ground, std::clamp(1 + 1.3F * by.y / height, 0.55F, 1.5F));
  posture.apply(0, Warp::about({0, stance.ground}, {1, 0}, {lean, 1}));
}

void Actor::squash(Posture& posture, float base, float factor) const {
  posture.apply(0, Warp::stretch({puppet.centre.x, base}, {0, 1}, factor, 1 / std::sqrt(factor)));
}

void Actor::bend(Posture& posture, BodyPart part, float angle) const {
  for (const Limb& limb : puppet.limbs) {
    if (limb.part == part) posture.curl(limb, radians(angle));
  }
}

void Actor::raise(Posture& posture, BodyPart part, float angle) const {
  for (const Limb& limb : puppet.limbs) {
    if (limb.part == part) posture.curl(limb, radians(angle) * lifting_sense(puppet, limb));
  }
}

void Actor::steady_head(Posture& posture, float share) const {
  for (const Limb& limb : puppet.limbs) {
    if (limb.part != BodyPart::neck && limb.part != BodyPart::head) continue;
    const std::size_t bone = limb.bones[0];
    const float turned = posture.above(bone).angle() - stance.posture.above(bone).angle();
    posture.curl(limb, -wrap_angle(turned) * share * (limb.part == BodyPart::neck ? 0.5F : 1));
  }
}

void Actor::ripple(Posture& posture, const Limb& limb, float angle, float phase, float lag) const {
  const float suppleness = std::clamp(limb.slenderness / 3.5F, 0.5F, 1.0F);
  const float reach = std::min(1.0F, 0.35F * puppet.size / limb.length);
  const float each = radians(angle) * suppleness * reach / static_cast<float>(limb.bones.size());
  for (const std::size_t bone : limb.bones) {
    posture.turn(bone, each * rise(phase));
    phase -= lag;
  }
}

void Actor::ripple_all(Posture& posture, BodyPart part, float angle, float phase) const {
  for (const Limb& limb : puppet.limbs) {
    if (limb.part != part) continue;
    ripple(posture, limb, angle, phase);
    phase += kPhaseStep;
  }
}

void Actor::swing(Posture& posture, const Arm& arm, float shoulder, float elbow) const {
  const std::vector<std::size_t>& bones = arm.limb->bones;
  posture.turn(bones[0], arm.sense * radians(shoulder));
  if (bones.size() > 1) posture.turn(bones[1], arm.sense * radians(elbow));
}

void Actor::stand(Posture& posture) const {
  stand(posture, [](const Leg& leg) { return Foothold{leg.home}; });
}

void Actor::stand(Posture& posture, const std::function<Foothold(const Leg&)>& hold_of) const {
  float drop = 0;
  std::vector<Foothold> holds;
  for (const Leg& leg : stance.legs) {
    holds.push_back(hold_of(leg));
    const Vec2 gap = posture.at(leg.thigh()) - holds.back().ankle;
    const float reach = 1.04F * std::max(leg.reach(), leg.ease);
    drop = std::max(drop, gap.y - std::sqrt(std::max(square(reach) - square(gap.x), 0.0F)));
  }
  posture.shift(0, {0, -std::min(drop, 0.3F * stance.leg_length)});
  for (std::size_t i = 0; i < holds.size(); ++i) plant(posture, stance.legs[i], holds[i]);
}

void Actor::rest_on_ground(Posture& posture) const {
  posture.shift(0, {0, stance.ground - posture.lowest()});
}

}  // namespace rigwright::motion
