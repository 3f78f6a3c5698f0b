// `swim`, `slither` and `crawl`: waves that travel along a body, or round its limbs.
#include <algorithm>
#include <cmath>

#include "motion/act.hpp"
#include "motion/timing.hpp"

namespace rigwright::motion {
namespace {

/// A bone of the line from snout to tail, and where its middle is on that line: from 0 to 1.
struct Vertebra {
  std::size_t link = 0;
  float along = 0;
};

struct Backbone {
  /// Each after the one that it hangs from.
  std::vector<Vertebra> bones;
  float length = 0;
};

Backbone backbone_of(const Puppet& puppet) {
  // Distances run from the body's joint: negative towards the head.
  std::vector<float> starts(puppet.links.size());
  Backbone backbone{{{0, 0}}};
  const Limb* head = puppet.first(BodyPart::head);
  float front = 0, back = 0;
  for (const Limb& limb : puppet.limbs) {
    if (limb.part != BodyPart::spine && limb.part != BodyPart::neck &&
        limb.part != BodyPart::head && limb.part != BodyPart::tail) {
      continue;
    }
    const std::size_t first = limb.bones[0], parent = puppet.links[first].parent;
    const bool leads = head != nullptr
                           ? head->bones[0] >= first && head->bones[0] < puppet.links[first].end
                           : limb.part != BodyPart::tail && limb.span().x > 0;
    const float way = leads ? -1.0F : 1.0F;
    float at = starts[parent] + way * distance(puppet.pivot(parent), limb.joints[0]);
    if (parent == 0) backbone.bones[0].along += at / 2;
    for (std::size_t i = 0; i < limb.bones.size(); ++i) {
      const float step = way * length(limb.segment(i));
      starts[limb.bones[i]] = at;
      backbone.bones.push_back({limb.bones[i], at + step / 2});
      at += step;
    }
    front = std::min(front, at);
    back = std::max(back, at);
  }
  backbone.length = std::max(back - front, 0.1F * puppet.size);
  for (Vertebra& bone : backbone.bones) bone.along = (bone.along - front) / backbone.length;
  return backbone;
}

/// Turns each bone on the stage by `angle_at` its place, and keeps the centre of them all still.
template <class Angle>
void undulate(const Puppet& puppet, Posture& posture, const Backbone& backbone,
              const Angle& angle_at) {
  const auto centre = [&] {
    Vec2 sum;
    float whole = 0;
    for (const Vertebra& bone : backbone.bones) {
      const Link& link = puppet.links[bone.link];
      const float weight = link.area + 1e-4F * square(puppet.size);
      sum += posture.at(bone.link) * weight;
      whole += weight;
    }
    return sum / whole;
  };
  const Vec2 before = centre();
  for (const Vertebra& bone : backbone.bones)
    posture.hold(bone.link, radians(angle_at(bone.along)));
  posture.shift(0, before - centre());
}

/// Limbs in order round the body, so that neighbours can take turns.
std::vector<const Limb*> round_body(const Puppet& puppet) {
  std::vector<const Limb*> limbs;
  for (const Limb& limb : puppet.limbs) {
    if (limb.part == BodyPart::leg || limb.part == BodyPart::tentacle ||
        limb.part == BodyPart::limb || limb.part == BodyPart::arm) {
      limbs.push_back(&limb);
    }
  }
  std::ranges::stable_sort(limbs, {}, [&](const Limb* limb) {
    return heading(perpendicular(limb->joints.back() - puppet.pivot(0)));
  });
  return limbs;
}

/// An octopus or a jellyfish opens slowly, and shuts its limbs to shoot ahead.
Act pulse(const Actor& actor) {
  const auto pose = [&actor, limbs = round_body(actor.puppet)](Posture& posture, float t) {
    const auto open = [&](float lag) { return crest(t - lag + 0.09F * (1 - crest(t - lag))); };
    const float e = actor.energy;
    for (const Limb* limb : limbs) {
      const auto count = static_cast<float>(limb->bones.size());
      for (std::size_t i = 0; i < limb->bones.size(); ++i) {
        posture.turn(limb->bones[i],
                     lifting_sense(actor.puppet, *limb) * radians(48) * actor.stride *
                         (open(0.3F * static_cast<float>(i) / count) - 0.25F) / count);
      }
    }
    actor.squash(posture, actor.puppet.centre.y, 1 - 0.07F * e * open(0.02F));
    posture.shift(0, {0, -0.045F * actor.puppet.size * e * crest(t - 0.1F)});
  };
  return {.seconds = 1.5F,
          .loop = true,
          .travel = 0.5F * actor.puppet.size * actor.stride,
          .overlap = 0.5F,
          .pose = pose};
}

}  // namespace

Act swim(const Actor& actor) {
  if (actor.puppet.plan == BodyPlan::radial) return pulse(actor);
  const auto pose = [&actor, backbone = backbone_of(actor.puppet)](Posture& posture, float t) {
    const Puppet& puppet = actor.puppet;
    const float e = actor.energy;
    // The wave grows towards the tail, and the head hardly yaws.
    undulate(puppet, posture, backbone, [&](float along) {
      return actor.stride * (2.5F + 21 * square(smooth_ramp(along, 0.15F, 1.05F))) *
             rise(t - 0.62F * along);
    });
    for (const Limb* tail : puppet.all(BodyPart::tail)) {
      // The tail fin sweeps towards the viewer and away, and so is foreshortened twice a beat.
      const std::size_t bone = tail->bones[tail->bones.size() / 2];
      const float turned = 0.5F + 0.5F * crest(2 * (t - 0.8F));
      posture.apply(
          bone, Warp::stretch(posture.at(bone), normalized(posture.tip(*tail) - posture.at(bone)),
                              1 - 0.16F * std::min(actor.stride, 1.5F) * turned));
    }
    for (const BodyPart part : {BodyPart::fin, BodyPart::limb, BodyPart::wing, BodyPart::arm,
                                BodyPart::leg, BodyPart::tentacle}) {
      actor.ripple_all(posture, part, (part == BodyPart::fin ? 30 : 40) * e, t - 0.3F);
    }
    posture.shift(0, Vec2{0.008F * rise(2 * t), 0.014F * rise(t + 0.15F)} * (e * puppet.size));
  };
  return {.seconds = 1,
          .loop = true,
          .travel = 0.6F * actor.puppet.size * actor.stride,
          .overlap = 0,
          .pose = pose};
}

Act slither(const Actor& actor) {
  const Backbone backbone = backbone_of(actor.puppet);
  // It takes four bones to show a wave.
  const float waves = std::clamp(static_cast<float>(backbone.bones.size()) / 6, 0.8F, 1.8F);
  const auto pose = [&actor, backbone, waves](Posture& posture, float t) {
    const Puppet& puppet = actor.puppet;
    // A thick or coiled body bends less, and gathers and lengthens instead.
    float area = 0;
    for (const Link& link : puppet.links) area += link.area;
    const float lithe =
        smooth_ramp(square(backbone.length) / std::max(area, 1e-3F * square(puppet.size)), 3, 14);
    undulate(puppet, posture, backbone, [&](float along) {
      return actor.stride * lerp(13, 27, lithe) * lerp(0.25F, 1, smooth_ramp(along, 0.05F, 0.35F)) *
             rise(t - waves * along);
    });
    const float gather = lerp(0.055F, 0.015F, lithe) * actor.energy * rise(t);
    posture.apply(0, Warp::stretch({puppet.centre.x, actor.stance.ground}, {1, 0}, 1 + gather,
                                   1 - 0.7F * gather));
    posture.shift(0, {0, (1 - lithe) * (actor.stance.ground - posture.lowest())});
    actor.ripple_all(posture, BodyPart::limb, 20 * actor.energy, 2 * t);
  };
  return {.seconds = 1.3F,
          .loop = true,
          .travel = 0.5F * backbone.length / waves * actor.stride,
          .overlap = 0,
          .pose = pose};
}

Act crawl(const Actor& actor) {
  if (actor.has_legs()) return walk(actor);
  const Puppet& puppet = actor.puppet;
  const std::vector<const Limb*> limbs = round_body(puppet);
  std::vector<std::optional<Leg>> legs;
  float shortest = puppet.size;
  for (const Limb* limb : limbs) {
    legs.push_back(limb->part == BodyPart::leg ? sprawling_leg(*limb) : std::nullopt);
    if (legs.back()) shortest = std::min(shortest, limb->length);
  }
  const bool is_jointed = shortest < puppet.size;
  constexpr float kDuty = 0.58F;
  const float sweep = (is_jointed ? 0.36F * shortest : 0.14F * puppet.size) * actor.stride;
  const auto pose = [&actor, limbs, legs, sweep, is_jointed](Posture& posture, float t) {
    const float e = actor.energy, size = actor.puppet.size;
    const Vec2 ahead = actor.puppet.frontal ? Vec2{0, -1} : Vec2{1, 0};
    if (is_jointed) {
      actor.heave(posture,
                  perpendicular(ahead) * (0.006F * size * e * rise(t)) +
                      ahead * (0.006F * size * e * rise(2 * t)),
                  2.5F * e * crest(t));
    } else {
      actor.heave(posture, Vec2{0.014F * rise(t), 0.014F * rise(2 * t)} * (e * size),
                  3.5F * e * crest(t));
      actor.squash(posture, actor.puppet.centre.y, 1 + 0.03F * e * rise(2 * t + 0.2F));
    }
    actor.ripple_all(posture, BodyPart::tail, 10 * e, t);
    for (std::size_t i = 0; i < limbs.size(); ++i) {
      // Neighbours alternate, which makes two sets that each hold the body up.
      const auto place = static_cast<float>(i);
      const float phase = fraction(t + (is_jointed ? 0.52F : kPhaseStep) * place);
      if (!legs[i]) {
        actor.ripple(posture, *limbs[i], 78 * actor.stride, phase,
                     0.6F / static_cast<float>(limbs[i]->bones.size()));
        continue;
      }
      const float u = std::max(phase - kDuty, 0.0F) / (1 - kDuty);
      const float lead = 0.5F - phase / kDuty + smoothstep(u) / kDuty;
      const Vec2 home = lerp(legs[i]->ankle, legs[i]->hip, 0.07F + 0.1F * hump(u));
      plant(posture, *legs[i], {home + ahead * (sweep * lead)});
    }
  };
  Act made{.seconds = is_jointed ? 0.7F : 1.5F,
           .loop = true,
           .travel = sweep / kDuty,
           .overlap = 0.4F,
           .pose = pose};
  if (is_jointed) made.events = {{0, "footstep"}, {0.5F, "footstep"}};
  return made;
}

}  // namespace rigwright::motion
