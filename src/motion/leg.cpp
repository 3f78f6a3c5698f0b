#include "motion/leg.hpp"

#include <algorithm>
#include <cmath>

#include "motion/timing.hpp"

namespace rigwright::motion {
namespace {

/// A knee drawn more bent than this shows which way it goes.
constexpr float kTellingBend = radians(24);
/// Below about this, a knee straightens gradually.
constexpr float kKneeSoftness = radians(12);
/// The share of a leg's length by which its hip may slide.
constexpr float kHipSlide = 0.07F;

/// The angle from straight down, positive towards +x.
float slant_of(Vec2 v) { return std::atan2(v.x, -v.y); }

float bend_of(const Leg& leg) {
  if (!leg.shin) return 0;
  return wrap_angle(heading(leg.ankle - leg.knee) - heading(leg.knee - leg.hip));
}

std::optional<Leg> jointed(const Limb& limb, bool has_foot) {
  const std::size_t ankle = limb.bones.size() - (has_foot ? 1 : 0);
  const std::size_t knee = std::max<std::size_t>(ankle / 2, 1);
  Leg leg{
      .limb = &limb, .hip = limb.joints[0], .knee = limb.joints[knee], .ankle = limb.joints[ankle]};
  if (knee < ankle) leg.shin = limb.bones[knee];
  if (has_foot) leg.foot = limb.bones.back();
  const float least = 0.02F * limb.length;
  if (distance(leg.hip, leg.knee) < least || distance(leg.hip, leg.ankle) < least ||
      (leg.shin && distance(leg.knee, leg.ankle) < least)) {
    return std::nullopt;
  }
  return leg;
}

/// Whether a leg is too thick for its joints to bend, and had better swing in one piece.
bool is_peg(const Limb& limb, std::span<const Freedom> freedoms) {
  const auto is_stiff = [&](std::size_t bone) {
    return freedoms[bone].high - freedoms[bone].low < radians(70);
  };
  return limb.slenderness < 2.5F && length(limb.span()) > 0.6F * limb.length &&
         std::ranges::any_of(std::span(limb.bones).subspan(1), is_stiff);
}

std::optional<Leg> peg(const Limb& limb) {
  return Leg{.limb = &limb,
             .hip = limb.joints[0],
             .knee = limb.joints.back(),
             .ankle = limb.joints.back()};
}

float knee_side_of(const Puppet& puppet, const Leg& leg) {
  const float bend = bend_of(leg);
  if (std::abs(bend) > (puppet.frontal ? radians(8) : kTellingBend)) return bend < 0 ? 1 : -1;
  if (puppet.frontal) return leg.hip.x < puppet.pivot(0).x ? -1 : 1;
  // What shows half way down a bird's leg, or a beast's hind leg, is its heel.
  const bool shows_hock = puppet.plan == BodyPlan::bird || leg.limb->girdle == Girdle::hind;
  return shows_hock ? -1 : 1;
}

/// The turn, near `guess`, that brings a long edge of a foot's hull level and to the bottom.
float level_of(const std::vector<Vec2>& hull, float guess, float doubt) {
  float best = guess, best_score = 0, girth = 0;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const Vec2 edge = hull[(i + 1) % hull.size()] - hull[i];
    const float off = wrap_angle(-heading(edge) - guess);
    const float score = length(edge) * std::exp(-square(off / doubt));
    girth += length(edge);
    if (score > best_score) {
      best_score = score;
      best = guess + off;
    }
  }
  return best_score > 0.09F * girth ? best : guess;
}

void measure_foot(const Puppet& puppet, Leg& leg) {
  if (!leg.foot) return;
  const std::vector<Vec2>& hull = puppet.links[*leg.foot].hull;
  const Vec2 tip = leg.limb->joints.back() - leg.ankle;
  if (!leg.stands) {
    // A lifted hoof hangs at any angle, but a lifted foot stays about square to its shin.
    const bool hoofed = leg.limb->girdle != Girdle::none;
    leg.level = hoofed ? radians(20) - slant_of(tip) : -slant_of(leg.ankle - leg.knee);
    if (puppet.frontal) leg.level *= 0.3F;
    if (!hoofed && !puppet.frontal) {
      const float pointing = wrap_angle(slant_of(tip) + leg.level);
      if (pointing > radians(-20)) leg.level += (radians(62) - pointing) * 0.6F;
    }
    leg.level = level_of(hull, leg.level, radians(28));
  } else if (!puppet.frontal) {
    leg.level = level_of(hull, 0, radians(22));
    if (std::abs(leg.level) < radians(7)) leg.level = 0;
  }
  leg.outline.push_back(rotated(tip, leg.level));
  for (const Vec2 place : hull) leg.outline.push_back(rotated(place - leg.ankle, leg.level));
  leg.sole = leg.depth(0);
  leg.heel = leg.toe = {leg.outline[0].x, -leg.sole};
  for (const Vec2 place : leg.outline) {
    if (place.y + leg.sole > 0.03F * leg.reach()) continue;
    leg.heel.x = std::min(leg.heel.x, place.x);
    leg.toe.x = std::max(leg.toe.x, place.x);
  }
  // Games watch the tip of the bone, so that is what holds still as the heel lifts.
  if (leg.toe.x - leg.outline[0].x < 0.05F * leg.reach()) leg.toe = leg.outline[0];
}

/// The knee's bend that suits a distance of `gap` from hip to ankle.
float bend_for(const Posture& posture, const Leg& leg, float gap) {
  const float upper = leg.scale * distance(leg.hip, leg.knee), lower = leg.reach() - upper;
  const float slack = leg.slack * leg.reach(), shortening = leg.ease - gap;
  const float given = leg.pliancy * (shortening - slack * std::tanh(shortening / slack));
  const float chord = shortening < 0 ? gap : leg.ease - given;
  const float cosine = (square(chord) - square(upper) - square(lower)) / (2 * upper * lower);
  float bend = std::acos(std::clamp(cosine, -0.75F, 1.0F));
  bend *= -leg.knee_side * square(bend) / (square(bend) + square(kKneeSoftness));
  return bend - posture.beyond(*leg.shin, bend - bend_of(leg));
}

}  // namespace

Foothold Leg::rolled(Vec2 flat, float roll) const {
  const Vec2 pivot = roll > 0 ? heel : toe;
  return {flat + pivot - rotated(pivot, roll), roll};
}

float Leg::depth(float roll) const {
  const Vec2 down = rotated({0, -1}, -roll);
  float most = 0;
  for (const Vec2 place : outline) most = std::max(most, dot(place, down));
  return most;
}

std::optional<Leg> measure_leg(const Puppet& puppet, std::span<const Freedom> freedoms,
                               const Limb& limb, float ground) {
  const bool is_one_of_many = puppet.all(BodyPart::leg).size() > 4;
  std::optional<Leg> found = is_one_of_many           ? sprawling_leg(limb)
                             : is_peg(limb, freedoms) ? peg(limb)
                                                      : jointed(limb, limb.bones.size() > 2);
  if (!found) return std::nullopt;
  Leg& leg = *found;
  if (!is_one_of_many) {
    leg.knee_side = knee_side_of(puppet, leg);
    // A beast stands on straight legs, and its shoulder blades ride up.
    if (limb.girdle != Girdle::none) leg.slack = 0.045F;
    leg.pliancy = puppet.frontal ? 0.12F : std::clamp((limb.slenderness - 1) / 2.6F, 0.2F, 1.0F);
    // A bird draws its leg up into its feathers.
    if (puppet.plan == BodyPlan::bird) leg.pliancy = std::min(leg.pliancy, 0.3F);
  }

  float bottom = limb.joints.back().y;
  for (const Vec2 place : puppet.links[limb.bones.back()].hull) bottom = std::min(bottom, place.y);
  const Vec2 chord = leg.ankle - leg.hip;
  const bool is_down = bottom - ground < 0.05F * limb.length;
  leg.stands = bottom - ground < (puppet.frontal ? 0.1F : 0.2F) * limb.length &&
               std::abs(slant_of(chord)) < radians(puppet.frontal ? 55 : 24) &&
               (is_down || length(chord) > 0.93F * leg.reach());
  // Sprawling legs hold the body up at any slant.
  leg.stands = leg.stands || is_one_of_many;
  measure_foot(puppet, leg);
  if (!leg.foot) leg.sole = leg.stands ? leg.ankle.y - bottom : 0;
  return found;
}

std::optional<Leg> sprawling_leg(const Limb& limb) {
  std::optional<Leg> leg = jointed(limb, false);
  if (!leg) return leg;
  leg->knee_side = bend_of(*leg) < 0 ? 1 : -1;
  leg->pliancy = 0.7F;
  leg->home = leg->ankle;
  leg->ease = distance(leg->hip, leg->ankle);
  return leg;
}

void plant(Posture& posture, const Leg& leg, const Foothold& hold) {
  const Vec2 socket = posture.at(leg.thigh());
  const Vec2 down = normalized(hold.ankle - socket, {0, -1});
  const float gap = distance(socket, hold.ankle);
  const float upper = leg.scale * distance(leg.hip, leg.knee), lower = leg.reach() - upper;

  const auto fold = [&](float angle) { return Vec2{upper, 0} + direction(angle) * lower; };
  // A foot on the ground lies as it must. In the air, it gives way to a stiff ankle.
  const float clearance = hold.ankle.y - leg.depth(hold.roll) - leg.floor();
  const float aloft = smooth_ramp(clearance, 0.01F * leg.reach(), 0.12F * leg.reach());
  const auto ankle_strain = [&](float angle) {
    if (!leg.foot) return 0.0F;
    const float shin = heading(down) - heading(fold(angle)) + angle - heading(leg.ankle - leg.knee);
    return (1 - aloft) * posture.beyond(*leg.foot, wrap_angle(leg.level + hold.roll - shin));
  };

  float bend = leg.shin ? bend_for(posture, leg, gap) : 0;
  // The knee gives up some of its bend to spare the ankle.
  if (ankle_strain(bend) * bend < 0) {
    bend += cushioned(2 * ankle_strain(bend), -0.5F * std::abs(bend), 0.5F * std::abs(bend));
  }
  const Vec2 folded = fold(bend);
  // A hip that is one piece with the body would drag the picture.
  const bool is_apart = posture.freedom(leg.thigh()).is_whole();
  const float most_slide = is_apart ? kHipSlide * leg.reach() : 0;
  const Vec2 hip = socket + down * cushioned(gap - length(folded), -most_slide, most_slide);
  const float stretch = std::max(dot(hold.ankle - hip, down) / length(folded), 0.3F);
  const Vec2 ankle = hip + down * (stretch * length(folded));
  const Vec2 knee = leg.shin ? hip + rotated(down, -heading(folded)) * (stretch * upper) : ankle;

  posture.lay(leg.thigh(), leg.hip, leg.knee - leg.hip, hip, knee - hip);
  if (!leg.shin) return;
  posture.lay(*leg.shin, leg.knee, leg.ankle - leg.knee, knee, ankle - knee, ankle_strain(bend));
  if (!leg.foot) return;
  const float carried = posture.above(*leg.foot).angle();
  const float wanted = wrap_angle(leg.level + hold.roll - carried);
  const float turn = wanted - aloft * posture.beyond(*leg.foot, wanted);
  posture.place(*leg.foot, Warp::shift(ankle - leg.ankle) * Warp::turn(leg.ankle, carried + turn),
                turn);
}

}  // namespace rigwright::motion
