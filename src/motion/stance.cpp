#include "motion/stance.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright::motion {
namespace {

/// The share of its reach at which a leg stands when the picture does not show it standing.
constexpr float kEasyReach = 0.988F;
/// Standing still, no hand or foot is further from where it is drawn than this share of the size.
constexpr float kMostChange = 0.275F;
constexpr float kMostPitch = radians(16);

float bottom_of(const Posture& drawn, const Limb& limb) {
  return std::min(drawn.lowest(limb.bones[0]), limb.joints.back().y);
}

/// Legs that sprawl to all sides, as a spider's do from above, are not stood on.
void find_legs(const Puppet& puppet, std::span<const Freedom> freedoms, Stance& stance) {
  const bool walks = puppet.plan != BodyPlan::fish && puppet.plan != BodyPlan::plant &&
                     puppet.plan != BodyPlan::serpent;
  const std::vector<const Limb*> limbs = puppet.all(BodyPart::leg);
  if (!walks || limbs.empty()) return;
  float ground = puppet.high.y;
  for (const Limb* limb : limbs) ground = std::min(ground, bottom_of(stance.posture, *limb));
  for (const Limb* limb : limbs) {
    const bool is_down = bottom_of(stance.posture, *limb) - ground < 0.3F * limb->length;
    if (puppet.plan == BodyPlan::radial && !is_down) {
      stance.legs.clear();
      return;
    }
    if (std::optional<Leg> leg = measure_leg(puppet, freedoms, *limb, ground)) {
      stance.legs.push_back(*std::move(leg));
    }
  }
  if (stance.legs.empty()) return;
  std::ranges::stable_sort(stance.legs, {}, [](const Leg& leg) { return leg.hip.x; });
  stance.support = Support::legs;
  stance.ground = ground;
  stance.leg_length = 0;
  for (const Leg& leg : stance.legs) {
    stance.leg_length += leg.reach() / static_cast<float>(stance.legs.size());
  }
}

/// How far the hips of one girdle must rise for its legs to stand, and where they are.
struct Rise {
  float x = 0, height = 0;
  bool found = false;
};

/// How far ahead of its hip a foot is put. Of the drawn stride, `spread` of the leg's reach is
/// kept.
float step_of(const Leg& leg, float spread) {
  return std::clamp(leg.ankle.x - leg.hip.x, -spread * leg.reach(), spread * leg.reach());
}

/// The furthest that a limb's end is from where it is drawn.
float change_of(const Puppet& puppet, const Posture& posture, const Limb& limb) {
  float most = distance(posture.tip(limb), limb.joints.back());
  for (const Vec2 place : puppet.links[limb.bones.back()].hull) {
    most = std::max(most, distance(posture.warp(limb.bones.back())(place), place));
  }
  return most;
}

Rise rise_of(const Stance& stance, Girdle girdle, float spread) {
  Rise rise;
  float count = 0, standing = 0;
  for (const Leg& leg : stance.legs) {
    if ((leg.limb->girdle == Girdle::fore) != (girdle == Girdle::fore)) continue;
    ++count;
    standing += leg.stands ? 1 : 0;
    rise.x += leg.hip.x;
    rise.height += stance.ground + leg.sole +
                   std::sqrt(square(kEasyReach * leg.reach()) - square(step_of(leg, spread))) -
                   leg.hip.y;
  }
  if (count == 0) return rise;
  return {rise.x / count, standing > 0 ? 0 : rise.height / count, true};
}

void level_body(const Puppet& puppet, Stance& stance, float spread) {
  const Rise hind = rise_of(stance, Girdle::hind, spread),
             fore = rise_of(stance, Girdle::fore, spread);
  if (hind.found && fore.found && fore.x - hind.x > 0.1F * puppet.size) {
    const float pitch = std::atan2(fore.height - hind.height, fore.x - hind.x);
    const Vec2 middle{(fore.x + hind.x) / 2, stance.legs[0].hip.y};
    stance.posture.apply(0, Warp::turn(middle, std::clamp(pitch, -kMostPitch, kMostPitch)));
    stance.posture.shift(0, {0, (fore.height + hind.height) / 2});
    return;
  }
  // A figure caught running leans into its stride.
  const Limb* head = puppet.first(BodyPart::head);
  if (stance.upright && head != nullptr && !std::ranges::all_of(stance.legs, &Leg::stands)) {
    const float lean = kPi / 2 - heading(head->joints[0] - puppet.pivot(0));
    stance.posture.turn(0, 0.7F * lean);
    stance.posture.turn(head->bones[0], -0.4F * lean);
  }
  stance.posture.shift(0, {0, hind.found ? hind.height : fore.height});
}

void place_feet(Stance& stance, float spread) {
  for (Leg& leg : stance.legs) {
    const Vec2 hip = stance.posture.at(leg.thigh());
    if (leg.stands) {
      leg.home = leg.ankle;
      if (leg.foot) leg.home.y += leg.sole - leg.depth(-leg.level);
    } else {
      leg.home = {hip.x + step_of(leg, spread), stance.ground + leg.sole};
      const float fit = distance(hip, leg.home) / (kEasyReach * leg.reach());
      leg.scale = std::clamp(fit, 0.9F, 1.3F);
    }
    leg.ease = std::min(distance(hip, leg.home), leg.reach());
    plant(stance.posture, leg, {leg.home});
  }
}

/// From the wrist to the end of the hand's art, if that is as far out as a staff's or a sword's.
Vec2 weapon_of(const Puppet& puppet, const Limb& arm) {
  const std::vector<Vec2>& hull = puppet.links[arm.bones.back()].hull;
  if (arm.bones.size() < 3 || hull.empty()) return {};
  const auto reach = [&](Vec2 place) { return distance(place, arm.joints.back()); };
  const Vec2 end = std::ranges::max(hull, {}, reach);
  return reach(end) > 0.75F * arm.length ? end - arm.joints.end()[-2] : Vec2{};
}

/// Whether the hand's art is as broad as a shield.
bool is_laden(const Puppet& puppet, const Limb& arm) {
  const std::vector<Vec2>& hull = puppet.links[arm.bones.back()].hull;
  return arm.bones.size() > 2 && std::ranges::any_of(hull, [&](Vec2 a) {
           return std::ranges::any_of(hull,
                                      [&](Vec2 b) { return distance(a, b) > 0.8F * arm.length; });
         });
}

float sense_of(const Puppet& puppet, const Limb& arm) {
  return puppet.frontal && arm.joints[0].x + 0.2F * arm.span().x < puppet.pivot(0).x ? -1 : 1;
}

/// From the front, the least angle from straight down at which an arm hangs clear of the trunk.
float clearance_of(const Puppet& puppet, const Limb& arm) {
  const float sense = sense_of(puppet, arm);
  std::vector<bool> is_trunk(puppet.links.size());
  is_trunk[0] = true;
  for (const Limb* spine : puppet.all(BodyPart::spine)) {
    for (const std::size_t bone : spine->bones) is_trunk[bone] = true;
  }
  float widest = 0;
  for (const Skin::Point& point : puppet.skin.points()) {
    if (point.owner == Skin::kStill || !is_trunk[point.owner]) continue;
    const Vec2 from = (point.place - arm.joints[0]) / arm.length;
    if (from.y > 0 || length(from) < 0.55F || length(from) > 1) continue;
    widest = std::max(widest, std::atan2(sense * from.x, -from.y));
  }
  return degrees(widest);
}

Arm hang_arm(const Puppet& puppet, Stance& stance, const Limb& limb, bool travel) {
  Posture& posture = stance.posture;
  Arm arm{.limb = &limb, .sense = sense_of(puppet, limb), .weapon = weapon_of(puppet, limb)};

  const auto measure = [&] {
    const Vec2 upper = posture.along(limb, 0);
    // Counted so that an arm overhead comes down by the front, or by the outside.
    arm.hang = wrap_angle(arm.sense * std::atan2(upper.x, -upper.y) - radians(40)) + radians(40);
    if (limb.bones.size() < 2) return;
    arm.elbow = arm.sense * wrap_angle(heading(posture.along(limb, 1)) - heading(upper));
  };
  measure();
  arm.is_busy = !stance.upright || stance.support != Support::legs ||
                limb.length < 0.16F * puppet.size || arm.weapon != Vec2{} ||
                is_laden(puppet, limb) ||
                puppet.all(BodyPart::arm).size() + puppet.all(BodyPart::limb).size() > 3;
  const Vec2 hung =
      posture.at(limb.bones[0]) + Vec2{puppet.frontal ? 0.3F * arm.sense : 0, -0.95F} * limb.length;
  const bool gestures = limb.span().y > 0.2F * limb.length &&
                        distance(hung, limb.joints.back()) > 0.24F * puppet.size;
  if (arm.is_busy || (gestures && !travel)) return arm;
  const Posture before = posture;
  float share = 1;
  const auto bring = [&](std::size_t bone, float angle, float low, float high, float easy) {
    if (angle >= radians(low) && angle <= radians(high)) return;
    const Freedom freedom = posture.freedom(limb.bones[bone]);
    // Some of its freedom is kept for swinging.
    posture.turn(limb.bones[bone], std::clamp(share * arm.sense * (radians(easy) - angle),
                                              0.75F * freedom.low, 0.75F * freedom.high));
  };
  float clearance = 0;
  for (const Limb* each : puppet.all(BodyPart::arm)) {
    if (puppet.frontal) clearance = std::max(clearance, clearance_of(puppet, *each));
  }
  const float side = limb.side == BodySide::far ? 1.0F : -1.0F;
  for (const float tried : {1.0F, 0.85F, 0.7F, 0.5F, 0.3F, 0.0F}) {
    posture = before;
    share = tried;
    if (puppet.frontal) {
      const float easy = arm.hang < 0 ? 12 : std::max(26.0F, clearance + 22);
      bring(0, arm.hang, -10, easy + 22, easy);
    } else {
      bring(0, arm.hang, -22, 22, 7 * side - 4);
    }
    if (limb.bones.size() > 1) {
      bring(1, arm.elbow, puppet.frontal ? -50 : -10, puppet.frontal ? 20 : 45,
            puppet.frontal ? -14 : 24);
    }
    if (travel || change_of(puppet, posture, limb) <= kMostChange * puppet.size) break;
  }
  measure();
  return arm;
}

}  // namespace

Stance find_stance(const Puppet& puppet, std::span<const Freedom> freedoms, bool travel) {
  Stance stance{.posture = Posture(puppet, freedoms),
                .ground = puppet.low.y,
                .leg_length = 0.3F * puppet.size};
  const bool floats = puppet.plan == BodyPlan::fish || puppet.plan == BodyPlan::bird ||
                      puppet.plan == BodyPlan::radial;
  stance.support = floats ? Support::none : Support::base;
  const Limb* head = puppet.first(BodyPart::head);
  const Vec2 trunk = head != nullptr ? head->joints[0] - puppet.pivot(0) : Vec2{0, 1};
  stance.upright = puppet.plan != BodyPlan::quadruped && puppet.plan != BodyPlan::bird &&
                   (puppet.frontal || trunk.y > 1.6F * std::abs(trunk.x));
  find_legs(puppet, freedoms, stance);
  if (stance.support == Support::legs) {
    // A little of the drawn stride is always kept, so that both legs of a pair show.
    const Stance drawn = stance;
    for (const float spread : {0.11F, 0.18F, 0.25F, 0.32F, 0.4F, 0.5F}) {
      stance = drawn;
      level_body(puppet, stance, spread);
      place_feet(stance, spread);
      const auto is_near = [&](const Leg& leg) {
        return change_of(puppet, stance.posture, *leg.limb) <= kMostChange * puppet.size;
      };
      if (travel || std::ranges::all_of(stance.legs, is_near)) break;
    }
  }
  for (const Limb* limb : puppet.all(BodyPart::arm)) {
    stance.arms.push_back(hang_arm(puppet, stance, *limb, travel));
  }
  return stance;
}

}  // namespace rigwright::motion
