// `walk` and `run`. The feet lead: each follows the ground while it is down, and the body is hung
// as high as the legs allow.
#include <algorithm>
#include <cmath>

#include "motion/act.hpp"
#include "motion/footfalls.hpp"
#include "motion/gait_styles.hpp"
#include "motion/timing.hpp"

namespace rigwright::motion {
namespace {

class Gait {
 public:
  Gait(const Actor& actor, Pace pace)
      : actor_(actor),
        legs_(actor.stance.legs),
        length_(actor.stance.leg_length),
        runs_(pace == Pace::run),
        on_spot_(actor.puppet.frontal && !actor.sideways && legs_.size() <= 4),
        beast_(actor.puppet.plan == BodyPlan::quadruped || legs_.size() > 2),
        phases_(footfalls(actor.puppet, legs_, pace)),
        style_(choose_style()) {
    float shortest = length_, room = kPi, boot = length_;
    for (const Leg& leg : legs_) {
      const Freedom freedom = actor.stance.posture.freedom(leg.thigh());
      shortest = std::min(shortest, leg.reach());
      boot = std::min({boot, leg.sole, 0.3F * length_});
      room = std::min(room, (freedom.high - freedom.low) / 2 + radians(12));
    }
    sweep_ = std::min(style_.sweep * actor.stride, 2 * std::sin(std::min(room, radians(42)))) *
             (lerp(shortest, length_, 0.4F) + 0.7F * boot);
    for (const Leg& leg : legs_) centres_.push_back(centre_of(leg));
    // What has short legs bounces with its whole body.
    bounce_ = style_.bounce * std::clamp(0.3F * actor_.puppet.size, length_, 1.5F * length_);
    // A walker vaults over a straight leg, so it dips for a long step and does not stay crouched.
    if (!runs_ && !beast_) bounce_ += std::min(0.45F * shortfall(), 0.014F * length_);
    bounce_ *= actor_.energy;
    drop_ = shortfall();
  }

  [[nodiscard]] Act act() const {
    // Short legs patter and long ones stride, as pendulums do.
    const float tempo = std::clamp(std::sqrt(length_ / (0.33F * actor_.puppet.size)), 0.75F, 1.15F);
    Act made{.seconds = std::round(30 * style_.seconds * tempo) / 30,
             .loop = true,
             .travel = sweep_ / style_.duty,
             .pose = [gait = *this](Posture& posture, float t) { gait.pose(posture, t); }};
    for (const float phase : phases_) made.events.push_back({phase, "footstep"});
    return made;
  }

 private:
  [[nodiscard]] GaitStyle choose_style() const {
    if (on_spot_) return runs_ ? kJog : kMarch;
    if (legs_.size() > 4) return runs_ ? kScurry : kScuttle;
    if (beast_) return runs_ ? kGallop : kAmble;
    GaitStyle style = runs_ ? kRun : kWalk;
    if (!actor_.stance.upright) {
      // A bird or a dinosaur is on its toes already, and steps high.

      style.lift = std::max(style.lift, 0.16F);
      style.strike *= 0.4F;
      style.push *= 0.55F;
    }
    return style;
  }

  /// Where the ankle is half way through its time on the ground. The legs of a pair share a track.
  [[nodiscard]] float centre_of(const Leg& leg) const {
    if (legs_.size() > 4) return leg.home.x;
    const Posture& posture = actor_.stance.posture;
    const float hip = posture.at(leg.thigh()).x;
    if (on_spot_) {
      // Feet that stand wide come in under the hips, but none goes out.
      const bool is_wide = (leg.home.x - hip) * (hip - posture.at(0).x) > 0;
      return lerp(leg.home.x, hip, is_wide ? 0.65F : 0);
    }
    float pair = 0, splay = 0, count = 0;
    for (const Leg& other : legs_) {
      if (other.limb->girdle != leg.limb->girdle) continue;
      pair += posture.at(other.thigh()).x;
      splay += other.home.x - posture.at(other.thigh()).x;
      ++count;
    }
    const bool is_pair = count == 2 && (!beast_ || leg.limb->girdle != Girdle::none);
    return lerp(hip, pair / count, is_pair ? (beast_ ? 0.5F : 1.0F) : 0) + 0.4F * splay / count -
           style_.trail * length_;
  }

  /// `u` is the share of its time on the ground that has passed.
  [[nodiscard]] Foothold grounded(std::size_t index, float u) const {
    const Leg& leg = legs_[index];
    // A stiff ankle rolls less.
    const Freedom ankle = leg.foot ? actor_.stance.posture.freedom(*leg.foot) : Freedom{};
    const float vigour = std::min({actor_.stride, 1.0F, (ankle.high - ankle.low) / radians(100)});
    const float strike = leg.is_long_footed() ? style_.strike * smooth_ramp(u, 0.22F, -0.05F) : 0;
    const float push =
        style_.push * square(std::max(u - 0.6F, 0.0F) / 0.4F) * (leg.is_long_footed() ? 1 : 0.6F);
    return leg.rolled({centres_[index] + sweep_ * (0.5F - u), leg.home.y},
                      leg.foot ? radians(strike - push) * vigour : 0);
  }

  [[nodiscard]] Foothold foothold(std::size_t index, float t) const {
    const Leg& leg = legs_[index];
    const float phase = fraction(t - phases_[index]);
    if (phase <= style_.duty) return grounded(index, phase / style_.duty);
    const float u = (phase - style_.duty) / (1 - style_.duty);
    const float vigour = lerp(0.6F, 1, actor_.energy) * std::sqrt(actor_.stride);
    // It leaves and lands at the speed of the ground, so that it is clear before it moves on it.
    const float drift = sweep_ * (1 - style_.duty) / style_.duty;
    const float follow = u * std::pow(1 - u, 4.0F) - (1 - u) * std::pow(u, runs_ ? 4.0F : 5.0F);
    const float flung = style_.fling * hump(smooth_ramp(u, 0.3F, 1), 0.7F) -
                        style_.kick * hump(std::min(u / 0.62F, 1.0F), 0.42F);
    const float x =
        sweep_ * (smoothstep(u) - 0.5F) - drift * follow + sweep_ * flung * std::min(vigour, 1.2F);
    // On the spot, the lift is all there is to see, however short the leg.
    const float show = on_spot_ ? std::max(0.24F * actor_.puppet.size / length_, 1.0F)
                                : lerp(0.8F, 1, leg.pliancy);
    const float height = leg.reach() * std::min(style_.lift * vigour * show, 0.48F);
    const float arc = std::sin(
        kPi * (u < style_.peak ? u / style_.peak : 1 + (u - style_.peak) / (1 - style_.peak)) / 2);
    float roll =
        lerp(grounded(index, 1).roll, grounded(index, 0).roll, smooth_ramp(u, 0.2F, 0.95F));
    if (leg.foot) {
      const float fold = leg.limb->girdle == Girdle::hind ? 0.6F : 1;
      roll -= radians(style_.hang) * fold * lerp(0.3F, 1, leg.pliancy) * hump(u, 0.3F) *
              std::min(actor_.stride, 1.0F);
    }
    // Steep at both ends, so that the foot does not skim the ground.
    const float up = height * std::pow(std::max(arc, 0.0F), on_spot_ ? 1 : 0.75F);
    Foothold hold = leg.rolled({centres_[index] + x, leg.home.y + up}, roll);
    if (!leg.foot) return hold;
    const float dig = leg.floor() + leg.depth(roll) - hold.ankle.y;
    hold.ankle.y += std::max(dig, 0.0F) * smooth_ramp(u, 0, 0.2F) * smooth_ramp(u, 1, 0.8F);
    return hold;
  }

  /// How much lower the body must be carried for each foot to reach the ground.
  [[nodiscard]] float shortfall() const {
    constexpr int kTries = 32;
    float most = 0;
    for (int i = 0; i < kTries; ++i) {
      const float t = static_cast<float>(i) / kTries;
      Posture posture = actor_.stance.posture;
      carry_body(posture, t);
      for (std::size_t k = 0; k < legs_.size(); ++k) {
        if (fraction(t - phases_[k]) > style_.duty) continue;
        const Vec2 gap = posture.at(legs_[k].thigh()) - foothold(k, t).ankle;
        const float reach = legs_[k].reach() * (beast_ ? 1.035F : 1.01F);
        most = std::max(most, gap.y - std::sqrt(std::max(square(reach) - square(gap.x), 0.0F)));
      }
    }
    return std::min(most, 0.25F * length_);
  }

  void carry_body(Posture& posture, float t) const {
    const float e = actor_.energy;
    if (beast_ && runs_ && legs_.size() <= 4 && !on_spot_) {
      // It rears as the hind legs drive, dives onto the fore legs, and flies gathered.
      const float wheelbase = std::max(legs_.back().hip.x - legs_.front().hip.x, length_);
      const float pitch = std::min(degrees(0.17F * length_ / wheelbase), 8.0F);
      actor_.heave(posture, {0, bounce_ * (0.8F * crest(t - 0.9F) - 0.3F) - drop_},
                   pitch * e * crest(t - 0.17F));
      actor_.bend(posture, BodyPart::spine, 7 * e * crest(t - 0.38F));
      return;
    }
    // A walker is lowest just after a foot lands, and a runner when its leg is most loaded.
    const float low = runs_ ? style_.duty / 2 : 0.06F;
    const float height = -bounce_ * (crest(2 * (t - low)) + (runs_ ? 0.2F : 0.8F)) - drop_;
    if (on_spot_) {
      // The weight goes over the foot that is down.
      const float over = crest(t - phases_.back() - style_.duty / 2);
      actor_.heave(posture, {(runs_ ? 0.02F : 0.045F) * length_ * e * over, height},
                   3.5F * e * over);
      actor_.bend(posture, BodyPart::spine, -4.5F * e * over);
    } else if (beast_) {
      actor_.heave(posture, {0, height}, 1.2F * e * crest(2 * (t - 0.06F)));
      actor_.bend(posture, BodyPart::spine, 1.5F * e * rise(t));
    } else {
      const float lean = style_.lean * e * (actor_.puppet.frontal ? 0.6F : 1);
      const float rock = (actor_.stance.upright ? 1.0F : 2.5F) * e * rise(2 * (t - low) - 0.1F);
      actor_.heave(posture, {0, height}, -0.65F * lean - rock);
      actor_.bend(posture, BodyPart::spine, -0.35F * lean - rock);
      // Hips drawn apart come nearer together, so that the two steps are alike.
      if (legs_.size() != 2 || actor_.puppet.frontal) return;
      const float apart = posture.at(legs_[1].thigh()).x - posture.at(legs_[0].thigh()).x;
      for (std::size_t k = 0; k < 2; ++k) {
        if (!posture.freedom(legs_[k].thigh()).is_whole()) continue;
        posture.shift(legs_[k].thigh(), {(k == 0 ? 0.2F : -0.2F) * apart, 0});
      }
    }
  }

  /// Each arm goes forward with the leg of the other side.
  void swing_arms(Posture& posture, float t) const {
    const float e = lerp(0.3F, 1, actor_.energy) * std::sqrt(actor_.stride);
    std::size_t index = 0;
    for (const Arm& arm : actor_.stance.arms) {
      float phase = t + 0.5F * static_cast<float>(index++);
      for (std::size_t k = 0; k < legs_.size(); ++k) {
        const BodySide side = legs_[k].limb->side;
        if (side != BodySide::none && side == arm.limb->side) phase = t - phases_[k] + 0.5F;
      }
      phase += on_spot_ ? 0.2F : runs_ ? 0.1F : -0.02F;
      const float ahead = crest(phase), after = crest(phase - 0.1F);
      if (arm.is_busy) {
        // A runner carries its load higher, clear of the ground.
        actor_.swing(posture, arm, (runs_ ? 16 : 9) * e * ahead, (runs_ ? 25 : 3) + 7 * e * after);
      } else if (on_spot_) {
        swing_at_viewer(posture, arm, e * ahead, e * after);
      } else if (actor_.puppet.frontal) {
        const float in = -0.45F * degrees(arm.hang);
        actor_.swing(
            posture, arm, in + arm.sense * (runs_ ? 34 : 20) * e * ahead,
            arm.sense * (runs_ ? 60 + 18 * e * after : 12 + 12 * e * after) - degrees(arm.elbow));
      } else {
        const float shoulder = runs_ ? -14 + 46 * e * ahead : -3 + 27 * e * ahead;
        const float elbow = runs_ ? 82 + 16 * e * after : 22 + 15 * e * after;
        actor_.swing(posture, arm, shoulder - degrees(arm.hang), elbow - degrees(arm.elbow));
      }
    }
  }

  /// An arm that comes towards the viewer bends in and is foreshortened.
  void swing_at_viewer(Posture& posture, const Arm& arm, float ahead, float after) const {
    actor_.swing(posture, arm, runs_ ? 14 - 12 * ahead : 5 - 8 * ahead,
                 runs_ ? -62 - 42 * after : -12 - 17 * after);
    for (std::size_t i = 0; i < std::min<std::size_t>(arm.limb->bones.size(), 2); ++i) {
      const std::size_t bone = arm.limb->bones[i];
      const float away = i == 0 ? 0.5F - ahead / 2 : 0.5F + after / 2;
      posture.reshape(bone, Warp::stretch(posture.at(bone), normalized(posture.along(*arm.limb, i)),
                                          1 - (i == 0 ? 0.1F : 0.2F) * away));
    }
  }

  void pose(Posture& posture, float t) const {
    const float e = actor_.energy;
    carry_body(posture, t);
    actor_.steady_head(posture, 0.7F);
    const float beat = beast_ && runs_ ? t - 0.3F : 2 * t - 0.15F;
    if (!actor_.puppet.frontal) {
      const bool pecks = actor_.puppet.plan == BodyPlan::bird;
      const float reach = runs_ && !actor_.stance.upright ? 9 : 0;
      const float nod = pecks ? 9 : actor_.stance.upright ? 1.5F : runs_ ? 5 : 3;
      actor_.bend(posture, BodyPart::neck, e * (nod * crest(beat) - reach));
      actor_.bend(posture, BodyPart::head, e * (0.7F * reach - 0.7F * nod * crest(beat - 0.1F)));
    }
    actor_.ripple_all(posture, BodyPart::tail, 18 * e, runs_ ? beat : t);
    actor_.ripple_all(posture, BodyPart::limb, 14 * e, t);
    actor_.ripple_all(posture, BodyPart::tentacle, 22 * e, t);
    actor_.raise(posture, BodyPart::wing, e * (runs_ ? 12 + 14 * crest(beat) : 4 * crest(beat)));
    swing_arms(posture, t);
    for (std::size_t k = 0; k < legs_.size(); ++k) {
      Foothold hold = foothold(k, t);
      // In the air, a foot eases up short of its reach, so that the knee does not snap straight.
      const float u = (fraction(t - phases_[k]) - style_.duty) / (1 - style_.duty);
      const Vec2 hip = posture.at(legs_[k].thigh());
      const float reach = legs_[k].reach();
      const float over = distance(hip, hold.ankle) / reach - 0.93F;
      if (u > 0 && over > 0) {
        const float excess = reach * (over - 0.06F * std::tanh(over / 0.06F));
        hold.ankle += normalized(hip - hold.ankle) *
                      (excess * smooth_ramp(u, 0, 0.2F) * smooth_ramp(u, 1, 0.8F));
      }
      plant(posture, legs_[k], hold);
    }
  }

  const Actor& actor_;
  const std::vector<Leg>& legs_;
  float length_;
  bool runs_;
  /// It comes towards the viewer, so its feet only rise and fall.
  bool on_spot_;
  bool beast_;
  std::vector<float> phases_;
  GaitStyle style_;
  std::vector<float> centres_;
  float sweep_ = 0, bounce_ = 0, drop_ = 0;
};

}  // namespace

Act walk(const Actor& actor) {
  if (!actor.has_legs()) return actor.stance.support == Support::base ? hop(actor) : crawl(actor);
  return Gait(actor, Pace::walk).act();
}

Act run(const Actor& actor) {
  if (actor.has_legs()) return Gait(actor, Pace::run).act();
  Act hurried = walk(actor);
  hurried.seconds *= 0.6F;
  return hurried;
}

}  // namespace rigwright::motion
