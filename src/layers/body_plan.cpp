#include "layers/body_plan.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright::layers {
namespace {

std::ptrdiff_t count_of(const Assembly& body, BodyPart part) {
  return std::ranges::count(body.limbs, part, &LayeredLimb::part);
}

/// Its head is over its trunk, or with no head layer, its trunk is tall.
bool is_upright(const Assembly& body, const Blob& trunk) {
  if (!body.head) return trunk.box.size().y > 0.95F * trunk.box.size().x;
  const Vec2 up = body.head->blob.centre - trunk.centre;
  return up.y > 2 * std::abs(up.x);
}

float lowest_of(const LayeredLimb& limb) {
  float lowest = Box::kFar;
  for (const Segment* segment : limb.chain) lowest = std::min(lowest, segment->blob.box.low.y);
  return lowest;
}

/// From -1 to 1: how far a leg's foot sticks out to the right.
float foot_direction(const LayeredLimb& leg) {
  const Blob shape = shape_of_all(leg.chain);
  const float height = shape.box.size().y;
  Box sole, shin;
  for (const Vec2 place : shape.places) {
    const float up = (place.y - shape.box.low.y) / std::max(height, 1.0F);
    if (up < 0.15F) sole.add(xyz(place));
    if (up > 0.3F && up < 0.4F) shin.add(xyz(place));
  }
  if (shin.empty()) return 0;
  return std::clamp(2 * (sole.centre().x - shin.centre().x) / std::max(sole.size().x, 1.0F), -1.0F,
                    1.0F);
}

/// From -1 to 1: how far to the right the eyes and the mouth are in the head.
float gaze_direction(const Assembly& body) {
  if (!body.head) return 0;
  const Blob& head = body.head->blob;
  Box features;
  for (const Segment* segment : body.face) {
    if (segment->blob.area() > 0.25F * head.area() || segment->meaning.kind == LayerKind::headgear)
      continue;
    features.add(segment->blob.box.low);
    features.add(segment->blob.box.high);
  }
  return features.empty()
             ? 0
             : 2 * (features.centre().x - head.box.centre().x) / std::max(head.box.size().x, 1.0F);
}

float sense_of(Facing facing) { return facing == Facing::left ? -1 : 1; }

}  // namespace

void name_limbs(Assembly& body) {
  const Blob trunk = shape_of_all(body.trunk);
  const bool upright = is_upright(body, trunk);
  float ground = trunk.box.low.y;
  for (const LayeredLimb& limb : body.limbs) ground = std::min(ground, lowest_of(limb));
  const float height =
      (body.head ? std::max(body.head->blob.box.high.y, trunk.box.high.y) : trunk.box.high.y) -
      ground;
  const auto is_high = [&](const LayeredLimb& limb) {
    return limb.line.points[0].y > trunk.centre.y;
  };
  for (LayeredLimb& limb : body.limbs) {
    const Vec2 reach = limb.line.points.back() - limb.line.points.front();
    const bool stands = lowest_of(limb) < ground + 0.12F * height &&
                        -reach.y > 0.6F * std::abs(reach.x) && lowest_of(limb) < trunk.box.low.y;
    const bool is_open = limb.part == BodyPart::limb || (limb.part == BodyPart::arm && !upright);
    if (is_open && stands && !(upright && is_high(limb))) limb.part = BodyPart::leg;
  }
  const std::ptrdiff_t legs = count_of(body, BodyPart::leg);
  if (legs < 2 || legs > 4) {
    for (LayeredLimb& limb : body.limbs) {
      if (limb.part == BodyPart::leg && limb.chain[0]->meaning.kind == LayerKind::unknown)
        limb.part = BodyPart::limb;
    }
    return;
  }
  const float ahead = body.head ? body.head->blob.centre.x - trunk.centre.x : 0;
  for (LayeredLimb& limb : body.limbs) {
    if (limb.part != BodyPart::limb) continue;
    const Vec2 held = limb.line.points[0] - trunk.centre;
    if (upright) {
      limb.part = held.y > -0.15F * trunk.box.size().y ? BodyPart::arm : BodyPart::tail;
    } else if (body.head) {
      const bool is_behind = held.x * ahead < 0 && std::abs(held.x) > 0.25F * trunk.box.size().x;
      limb.part = is_behind ? BodyPart::tail : BodyPart::wing;
    }
  }
}

std::optional<BodyPlan> plan_of(const Assembly& body) {
  const std::ptrdiff_t legs = count_of(body, BodyPart::leg);
  if (legs == 3 || legs == 4) return BodyPlan::quadruped;
  if (legs <= 2 && count_of(body, BodyPart::arm) > 0) return BodyPlan::biped;
  if (legs <= 2 && count_of(body, BodyPart::wing) > 0) return BodyPlan::bird;
  if (legs == 0 && count_of(body, BodyPart::fin) > 0) return BodyPlan::fish;
  if (legs > 4 || count_of(body, BodyPart::tentacle) > 2) return BodyPlan::radial;
  if (legs == 0 && count_of(body, BodyPart::branch) > 1) return BodyPlan::plant;
  return std::nullopt;
}

std::optional<Facing> facing_of(const Assembly& body, BodyPlan plan) {
  const auto towards = [](float x) { return x < 0 ? Facing::left : Facing::right; };
  if (plan == BodyPlan::radial || plan == BodyPlan::plant) return Facing::front;
  const Blob trunk = shape_of_all(body.trunk);
  if (!is_upright(body, trunk) && body.head)
    return towards(body.head->blob.centre.x - trunk.centre.x);
  const auto tail = std::ranges::find(body.limbs, BodyPart::tail, &LayeredLimb::part);
  if (plan != BodyPlan::biped && tail != body.limbs.end())
    return towards(trunk.centre.x - tail->line.points[0].x);
  const std::ptrdiff_t legs = count_of(body, BodyPart::leg);
  if (legs == 0) return std::nullopt;
  float lean = gaze_direction(body);
  for (const LayeredLimb& limb : body.limbs) {
    if (limb.part == BodyPart::leg) lean += foot_direction(limb) / static_cast<float>(legs);
  }
  return std::abs(lean) < 0.2F && plan != BodyPlan::quadruped ? Facing::front : towards(lean);
}

void tell_pairs_apart(Anatomy& anatomy, std::span<const std::size_t> depths) {
  std::vector<ChainLayout>& chains = anatomy.chains;
  Box hips;
  for (const ChainLayout& chain : chains) {
    if (chain.part == BodyPart::leg) hips.add(xyz(chain.joints[0]));
  }
  for (ChainLayout& chain : chains) {
    if (chain.part != BodyPart::leg) continue;
    const bool is_ahead = (chain.joints[0].x - hips.centre().x) * sense_of(anatomy.facing) > 0;
    chain.girdle = anatomy.plan != BodyPlan::quadruped ? Girdle::none
                   : is_ahead                          ? Girdle::fore
                                                       : Girdle::hind;
  }
  for (std::size_t i = 0; i < chains.size(); ++i) {
    const BodyPart part = chains[i].part;
    if (part != BodyPart::arm && part != BodyPart::leg && part != BodyPart::wing &&
        part != BodyPart::ear)
      continue;
    std::vector<std::size_t> others;
    for (std::size_t k = 0; k < chains.size(); ++k) {
      if (k != i && chains[k].part == part && chains[k].girdle == chains[i].girdle)
        others.push_back(k);
    }
    if (others.size() > 1) {
      chains[i].side = BodySide::none;
    } else if (anatomy.facing == Facing::front) {
      const float middle = others.empty() ? anatomy.body.x : chains[others[0]].joints[0].x;
      chains[i].side = chains[i].joints[0].x > middle ? BodySide::left : BodySide::right;
    } else if (others.empty() || depths[i] != depths[others[0]]) {
      chains[i].side =
          others.empty() || depths[i] > depths[others[0]] ? BodySide::near : BodySide::far;
    }
  }
}

void bend_naturally(const Anatomy& anatomy, ChainLayout& chain) {
  constexpr float kLeastBow = 0.04F, kPlainBow = 0.13F;
  if (chain.joints.size() != 4 || (chain.part != BodyPart::leg && chain.part != BodyPart::arm))
    return;
  const Vec2 span = chain.joints[2] - chain.joints[0];
  // Which way the joint would point if the limb hung straight down.
  float way = chain.joints[0].x > anatomy.body.x ? 1 : -1;
  if (anatomy.facing != Facing::front) {
    // What shows half way down a bird's leg, or a beast's hind leg, is its heel.
    const bool points_back = chain.part == BodyPart::arm || anatomy.plan == BodyPlan::bird ||
                             chain.girdle == Girdle::hind;
    way = sense_of(anatomy.facing) * (points_back ? -1 : 1);
  }
  const Vec2 side = perpendicular(normalized(span)) * way;
  const float bow = dot(chain.joints[1] - chain.joints[0], side) / std::max(length(span), 1e-3F);
  if (bow > -kPlainBow && bow < kLeastBow)
    chain.joints[1] += side * ((kLeastBow - bow) * length(span));
}

}  // namespace rigwright::layers
