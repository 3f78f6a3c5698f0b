#include "motion/limp.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright::motion {

float lowest_of_trunk(const Puppet& puppet, const Posture& posture, bool with_head) {
  float least = std::min(posture.lowest_own(0), posture.at(0).y);
  for (const Limb& limb : puppet.limbs) {
    if (with_head ? !is_trunk_or_head(limb.part) : limb.part != BodyPart::spine) continue;
    for (const std::size_t bone : limb.bones) least = std::min(least, posture.lowest_own(bone));
  }
  return least;
}

void clear_ground(const Actor& actor, Posture& posture, const Limb& limb) {
  // What sticks out sideways and is rolled over keeps to its side, or it would whip across.
  // What hangs, like a plait, is past that already.
  const bool sticks_out =
      std::abs(limb.span().x) > 0.5F * limb.length && limb.span().y > -0.3F * limb.length;
  const bool keeps_side = limb.part == BodyPart::tail || (limb.part != BodyPart::arm && sticks_out);
  for (std::size_t i = 0; i < limb.bones.size(); ++i) {
    const std::size_t bone = limb.bones[i];
    for (int pass = 0; pass < 3; ++pass) {
      const Vec2 along = posture.along(limb, i);
      const float depth = actor.stance.ground - posture.lowest_own(bone);
      if (depth <= 0) break;
      const float lever = std::max(length(along), 0.3F * actor.puppet.links[bone].lever);

      const float sense = keeps_side ? lifting_sense(actor.puppet, limb)
                                     : std::clamp(4 * normalized(along).x, -1.0F, 1.0F);
      posture.turn(bone, sense * std::min(0.6F * depth / lever, 0.3F));
    }
  }
}

void sag(const Actor& actor, Posture& posture, const Limb& limb, float most) {
  const float each = most / static_cast<float>(limb.bones.size());
  for (std::size_t i = 0; i < limb.bones.size(); ++i) {
    const std::size_t bone = limb.bones[i];
    const Vec2 rest = posture.tip(limb) - posture.at(bone);
    const float room = std::max(posture.lowest(bone) - actor.stance.ground, 0.0F);
    const float lever = std::max(actor.puppet.links[bone].lever, 0.01F * limb.length);
    // Past the vertical a limb falls whichever way it leans; about it, it hardly falls at all.
    const float sense = -std::clamp(3 * normalized(rest).x, -1.0F, 1.0F);
    posture.turn(bone, sense * std::min(each, room / lever));
  }
}

void go_limp(const Actor& actor, Posture& posture, float share) {
  for (const Limb& limb : actor.puppet.limbs) {
    if (is_trunk_or_head(limb.part)) continue;
    const bool is_stiff =
        limb.part == BodyPart::branch || limb.part == BodyPart::ear || limb.part == BodyPart::fin;
    sag(actor, posture, limb, share * radians(is_stiff ? 25 : 80));
    clear_ground(actor, posture, limb);
  }
}

void drop_head(const Actor& actor, Posture& posture, float share, float most) {
  const Puppet& puppet = actor.puppet;
  std::vector<std::pair<std::size_t, Vec2>> bones;
  for (const Limb& limb : puppet.limbs) {
    for (std::size_t i = 0; i < limb.bones.size() && is_trunk_or_head(limb.part); ++i) {
      const std::size_t bone = limb.bones[i];
      const bool has_legs = std::ranges::any_of(actor.stance.legs, [&](const Leg& leg) {
        return leg.thigh() > bone && leg.thigh() < puppet.links[bone].end;
      });
      const bool rises = normalized(limb.segment(i)).y > 0.5F && !has_legs;
      if (limb.part != BodyPart::spine || rises) bones.emplace_back(bone, limb.segment(i));
    }
  }
  const float each = std::min(radians(most) / static_cast<float>(bones.size()), radians(45));
  for (const auto& [bone, along] : bones) {
    // The chin stays out, and is not tucked into the chest.
    const float slack = wrap_angle(heading(posture.warp(bone).vector(along)) + radians(35));
    if (slack < 0) {
      if (!puppet.frontal) posture.turn(bone, std::min(-slack, radians(45)) * share);
      continue;
    }
    // What is already near the ground comes no nearer, so the turn is found by trying it.
    const float floor = std::min(actor.stance.ground, posture.lowest(bone)) - 0.02F * puppet.size;
    float low = 0, high = std::min(each, slack);
    for (int halving = 0; halving < 7; ++halving) {
      const float tried = (low + high) / 2;
      posture.turn(bone, -tried);
      (posture.lowest(bone) < floor ? high : low) = tried;
      posture.turn(bone, tried);
    }
    posture.turn(bone, -low * share);
  }
}

void lay_back(Posture& posture, const Limb& tail, float share) {
  for (std::size_t i = 0; i < tail.bones.size(); ++i) {
    const float off = -wrap_angle(heading(-posture.along(tail, i)));
    posture.turn(tail.bones[i], share * std::clamp(off, -radians(40), radians(40)));
  }
}

}  // namespace rigwright::motion
