// Motions on the spot: `idle`, `sway` and `wave`.
#include <algorithm>
#include <cmath>

#include "motion/act.hpp"
#include "motion/timing.hpp"

namespace rigwright::motion {
namespace {

/// The chest swells; what hangs from it is carried, but keeps its size.
void breathe(const Actor& actor, Posture& posture, float depth) {
  const Limb* spine = actor.puppet.first(BodyPart::spine);
  const auto swell = [&](std::size_t link) {
    posture.reshape(link, Warp::stretch(posture.at(link), {1, 0}, 1 + depth, 1 + depth));
  };
  if (spine == nullptr || !actor.stance.upright) swell(0);
  if (spine != nullptr) std::ranges::for_each(spine->bones, swell);
}

void fidget(const Actor& actor, Posture& posture, float t) {
  const float e = actor.energy;
  actor.bend(posture, BodyPart::neck, 3 * e * rise(t - 0.3F));
  actor.bend(posture, BodyPart::head, 3 * e * rise(t - 0.42F));
  actor.ripple_all(posture, BodyPart::ear, 9 * e, 2 * t);
  actor.ripple_all(posture, BodyPart::fin, 20 * e, 2 * t);
  actor.ripple_all(posture, BodyPart::tail, 24 * e, (actor.has_legs() ? 2 : 1) * t - 0.2F);
  actor.ripple_all(posture, BodyPart::tentacle, 36 * e, t);
  actor.ripple_all(posture, BodyPart::branch, 9 * e, t);
  actor.ripple_all(posture, BodyPart::limb, 22 * e, t + 0.2F);
  if (!actor.has_legs()) actor.ripple_all(posture, BodyPart::leg, 14 * e, t);
  for (const Limb* wing : actor.puppet.all(BodyPart::wing)) {
    actor.ripple(posture, *wing, 14 * e * lifting_sense(actor.puppet, *wing), t - 0.15F);
  }
}

/// The arm that is drawn highest, unless it is busy and another is not.
const Arm* waving_arm(const Actor& actor) {
  const auto fitness = [&](const Arm& arm) {
    const Freedom freedom = actor.stance.posture.freedom(arm.limb->bones[0]);
    const float free = std::min(arm.sense > 0 ? freedom.high : -freedom.low, 2.0F);
    return arm.limb->span().y / arm.limb->length + free - (arm.is_busy ? 3.0F : 0.0F) +
           (arm.limb->side == BodySide::near ? 2.0F : 0.0F);
  };
  const std::vector<Arm>& arms = actor.stance.arms;
  return arms.empty() ? nullptr : &*std::ranges::max_element(arms, {}, fitness);
}

}  // namespace

Act idle(const Actor& actor) {
  const auto pose = [&actor](Posture& posture, float t) {
    const float e = actor.energy, size = actor.puppet.size;
    switch (actor.stance.support) {
      case Support::legs: {
        const float sink = std::min(0.016F * actor.stance.leg_length, 0.007F * size);
        actor.heave(posture, Vec2{0.007F * size * rise(t - 0.25F), sink * (rise(t) - 1)} * e,
                    (actor.stance.upright ? 1.3F : 0.8F) * e * rise(t - 0.1F));
        breathe(actor, posture, 0.016F * e * rise(t - 0.05F));
        break;
      }
      case Support::base:
        actor.heave(posture, Vec2{0.018F * rise(t - 0.3F), 0.015F * rise(t)} * (e * size), 0);
        break;
      case Support::none:
        actor.heave(posture, Vec2{0.006F * rise(t - 0.3F), 0.016F * rise(t)} * (e * size),
                    2.2F * e * rise(t - 0.25F));
        breathe(actor, posture, 0.016F * e * rise(t));
        break;
    }
    actor.bend(posture, BodyPart::spine, 1.5F * e * rise(t - 0.2F));
    fidget(actor, posture, t);
    float phase = t - 0.2F;
    for (const Arm& arm : actor.stance.arms) {
      actor.swing(posture, arm, 4 * e * rise(phase), 5 * e * rise(phase - 0.12F));
      phase -= 0.17F;
    }
    actor.stand(posture);
  };
  return {.seconds = 2.4F, .loop = true, .overlap = 0, .pose = pose};
}

Act sway(const Actor& actor) {
  const auto pose = [&actor](Posture& posture, float t) {
    const Puppet& puppet = actor.puppet;
    // A steady wind with a gust in it.
    const auto wind = [&](float lag) {
      return actor.stride * (rise(t - lag) + 0.3F * rise(2 * (t - lag) + 0.15F));
    };
    actor.heave(posture, {0.035F * puppet.size * wind(0), 0}, 0);
    float flutter = 0;
    for (const Limb& limb : puppet.limbs) {
      if (limb.part == BodyPart::leg && actor.has_legs()) continue;
      flutter += kPhaseStep;
      const float whole = radians(limb.part == BodyPart::spine ? 11 : 13);
      for (std::size_t i = 0; i < limb.bones.size(); ++i) {
        const float far = distance(limb.joints[i], {puppet.centre.x, actor.stance.ground});
        const float exposure = normalized(limb.segment(i)).y;
        if (limb.joints[i + 1].y < puppet.pivot(0).y && limb.part == BodyPart::spine) continue;
        const float push = -exposure * wind(0.04F + 0.2F * far / puppet.size) +
                           0.3F * actor.energy * rise(3 * t + flutter - far / puppet.size) *
                               (limb.part == BodyPart::spine ? 0.0F : 1.0F);
        posture.turn(limb.bones[i], whole * push / static_cast<float>(limb.bones.size()));
      }
    }
    actor.stand(posture);
  };
  return {.seconds = 3, .loop = true, .overlap = 0, .pose = pose};
}

Act wave(const Actor& actor) {
  const auto pose = [&actor, arm = waving_arm(actor)](Posture& posture, float t) {
    const auto up = [&](float lag) {
      return beats(t - lag,
                   {{0, 0}, {0.05F, -0.05F}, {0.2F, 1.05F}, {0.27F, 1}, {0.76F, 1}, {0.95F, 0}});
    };
    const auto shake = [&](float lag) {
      return actor.stride * rise(5 * (t - 0.2F - lag)) * smooth_ramp(t, 0.14F, 0.26F) *
             smooth_ramp(t, 0.86F, 0.72F);
    };
    const float sense = arm != nullptr ? arm->sense : 1, e = actor.energy;
    actor.heave(posture, {0.008F * actor.puppet.size * sense * e * up(0), 0},
                2 * sense * e * up(0));
    actor.bend(posture, BodyPart::spine, sense * e * (3 * up(0.01F) + 0.8F * shake(0.02F)));
    actor.bend(posture, BodyPart::head, sense * e * (4 * up(0.04F) - 1.5F * shake(0.04F)));
    if (arm == nullptr) {
      for (const BodyPart part : {BodyPart::wing, BodyPart::fin, BodyPart::tentacle,
                                  BodyPart::branch, BodyPart::tail, BodyPart::limb}) {
        actor.raise(posture, part, 15 * up(0) + 20 * shake(0));
      }
    } else {
      const bool jointed = arm->limb->bones.size() > 1;
      // A weapon is brandished lower, where it leaves the face clear.
      const float lower = arm->weapon != Vec2{} ? 25.0F : 0.0F;
      const float shoulder = (!jointed ? 140.0F : actor.puppet.frontal ? 112.0F : 95.0F) - lower;
      const float elbow = (actor.puppet.frontal ? 40.0F : 36.0F) - lower;
      actor.swing(posture, *arm, (shoulder - degrees(arm->hang)) * up(0) + 7 * shake(-0.01F),
                  (elbow - degrees(arm->elbow)) * up(0.02F) + 24 * shake(0));
      if (arm->limb->bones.size() > 2) {
        posture.turn(arm->limb->bones[2], arm->sense * radians(16) * shake(0.03F));
      }
    }
    actor.stand(posture);
  };
  return {.seconds = 2, .loop = true, .overlap = 0.5F, .pose = pose};
}

}  // namespace rigwright::motion
