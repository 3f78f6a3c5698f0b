#include "autorig/layout.hpp"

#include <cmath>

#include "autorig/joints.hpp"
#include "autorig/limbs.hpp"

namespace rigwright::autorig {
namespace {

// In radii of the skull.
constexpr float kLongestSnout = 3;
constexpr float kThinnestSnout = 0.2F;
constexpr float kTallestCrown = 1.9F;
constexpr float kShortestEar = 0.7F;
// Shares of the figure's diagonal.
constexpr float kShortestNeck = 0.1F;
constexpr float kShortestSpine = 0.04F;
constexpr float kShortestSpare = 0.085F;
constexpr std::size_t kMostSpares = 6;

}  // namespace

void centre_tip(const Study& study, Flesh& flesh) {
  const float whole = length_of(flesh);
  const float radius = radius_at_rank(std::span(flesh).subspan(flesh.size() / 2), 0.7F);
  std::size_t last = flesh.size() - 1;
  while (last > 0 && flesh[last].radius < 0.85F * radius) --last;
  const float corner = length_of(std::span(flesh).subspan(last));
  if (corner > 2.2F * radius || corner > 0.5F * whole || radius <= 0) return;
  const AxisPoint end = flesh[last];
  const Vec2 back = flesh[index_at(flesh, whole - corner - 1.5F * radius)].position;
  if (back == end.position) return;
  const Vec2 tip = study.walk_out(end.position, normalized(end.position - back), 2 * radius);
  const Flesh rest = straight_flesh(end, {tip, 0}, study.shape.cell_size);
  flesh.resize(last);
  flesh.insert(flesh.end(), rest.begin(), rest.end());
}

Layout::Layout(const Study& its_study, Reading its_reading, Facing facing)
    : study(its_study),
      reading(std::move(its_reading)),
      anatomy{.facing = facing,
              .bounds = study.shape.bounds,
              .body = reading.core().position,
              .trunk = reading.trunk},
      forward(forward_of(facing)) {}

ChainLayout& Layout::add(BodyPart part, std::span<const AxisPoint> flesh, std::size_t bones) {
  return anatomy.chains.emplace_back(ChainLayout{
      .part = part, .joints = place_joints(flesh, bones), .flesh = {flesh.begin(), flesh.end()}});
}

ChainLayout& Layout::add(BodyPart part, const Stalk& stalk, std::size_t fewest, std::size_t most) {
  std::size_t first = stalk.base;
  const float inset = 0.5F * std::min(stalk.radius, stalk.path[stalk.socket].radius / 2);
  while (!stalk.is_adrift && first > 0 &&
         distance(stalk.path[first].position, stalk.start()) < inset) {
    --first;
  }
  const auto bones = static_cast<std::size_t>(1.5F + 0.7F * stalk.slenderness());
  Flesh flesh(stalk.path.begin() + static_cast<std::ptrdiff_t>(first), stalk.path.end());
  centre_tip(study, flesh);
  ChainLayout& chain = add(part, flesh, std::clamp(bones, fewest, most));
  chain.buried = std::min(stalk.base - first, flesh.size() - 1);
  return chain;
}

Vec2 Layout::snout_of(const AxisPoint& skull) const {
  const float limit = kLongestSnout * skull.radius, thin = kThinnestSnout * skull.radius;
  Vec2 best = study.walk_out(skull.position, {forward < 0 ? -1.0F : 1, 0}, limit, thin);
  float most = 0;
  for (int angle = -70; angle <= 25; angle += 5) {
    const Vec2 way = direction(radians(static_cast<float>(angle)));
    const Vec2 end =
        study.walk_out(skull.position, {forward < 0 ? -way.x : way.x, way.y}, limit, thin);
    const float reach = distance(end, skull.position);
    // A walk that ends far below has gone down the chest.
    const bool is_chest = angle < -30 && reach > 0.85F * limit;
    const float merit = is_chest ? 0 : reach * (0.6F + 0.4F * way.x);
    if (merit > most) std::tie(most, best) = std::pair(merit, end);
  }
  return best;
}

Head Layout::head_within_bulk(Head head, bool is_upright) const {
  const AxisPoint bulk = head.skull;
  Vec2 way = is_upright || forward == 0 ? Vec2{0, 1} : normalized(Vec2{forward, 0.2F});
  Vec2 centre = study.walk_out(bulk.position, way, 2 * bulk.radius) - way * (0.6F * bulk.radius);
  if (head.eye && !is_upright && distance(head.eye->position, bulk.position) > bulk.radius / 3) {
    way = normalized(head.eye->position - bulk.position);
    centre = head.eye->position - way * (0.1F * bulk.radius);
  }
  head.skull = {centre, 0.55F * bulk.radius};
  head.joint = centre - way * (0.45F * bulk.radius);
  return head;
}

void Layout::add_spine_and_head(Head head, bool is_upright) {
  const float step = study.shape.cell_size;
  const Tree& tree = reading.tree;
  Flesh line;
  if (head.is_bulk) {
    const float girth = head.skull.radius;
    head = head_within_bulk(head, is_upright);
    line = straight_flesh({anatomy.body, girth}, {head.joint, girth}, step);
  } else {
    line = tree.flesh(tree.nearest(anatomy.body), tree.nearest(head.joint));
  }
  // The body's own bone has the first stretch.
  line.erase(line.begin(), line.begin() + std::ssize(line) / 4);
  std::size_t shoulder = line.size() - 1;
  const float girth = reading.core().radius;
  while (shoulder > 0 && line[shoulder].radius < 0.78F * girth) --shoulder;
  const float neck = length_of(std::span(line).subspan(shoulder));
  if (neck < kShortestNeck * study.size() || is_upright) shoulder = line.size() - 1;

  const auto add_axial = [&](BodyPart part, std::span<const AxisPoint> flesh, float bone_length) {
    const float length = length_of(flesh) / study.size();
    if (length < kShortestSpine) return;
    const auto bones = static_cast<std::size_t>(std::min(1 + length / bone_length, 4.0F));
    add(part, flesh, bones).has_tip = false;
  };
  add_axial(BodyPart::spine, std::span(line).first(shoulder + 1), 0.14F);
  add_axial(BodyPart::neck, std::span(line).subspan(shoulder), 0.12F);

  const AxisPoint& skull = head.skull;
  const Vec2 up = normalized(normalized(skull.position - head.joint) + Vec2{0, 2}, {0, 1});
  const bool has_crown = is_upright || forward == 0;
  const Vec2 tip = has_crown ? study.walk_out(skull.position, up, kTallestCrown * skull.radius)
                             : head.beak.value_or(snout_of(skull));
  anatomy.chains.push_back({.part = BodyPart::head, .joints = {head.joint, tip}});
  anatomy.skull = skull;
  if (!head.is_bulk) add_ears(skull, tip);
}

void Layout::add_ears(const AxisPoint& skull, Vec2 tip) {
  const auto as_ear = [&](const Stalk& stalk) -> float {
    const bool hangs = stalk.length > 1.6F * skull.radius && stalk.slenderness() > 2;
    const bool stands = stalk.way().y > 0.3F && stalk.length > kShortestEar * skull.radius &&
                        stalk.slenderness() > 1;
    // Antlers and combs fork, and whiskers are thin.
    const bool is_ear = stalk.is_on_head && !stalk.is_adrift && !stalk.is_forked &&
                        (hangs || stands) && stalk.area() > 0.006F * study.area() &&
                        distance(stalk.tip(), tip) > 0.5F * skull.radius;
    return is_ear ? stalk.area() : 0;
  };
  for (int ear = 0; ear < 2; ++ear) {
    if (const std::optional<Stalk> stalk = take(as_ear)) add(BodyPart::ear, *stalk, 2, 4);
  }
}

void Layout::add_upright_spine() {
  const Vec3 size = study.shape.bounds.size();
  const Vec2 way = size.x > 1.3F * size.y ? Vec2{1, 0} : Vec2{0, 1};
  const AxisPoint core = reading.core();
  const Vec2 top = study.walk_out(core.position, way, study.size());
  if (anatomy.chains.empty()) {
    anatomy.body = lerp(core.position, study.walk_out(core.position, -way, study.size()), 0.7F);
  }
  const AxisPoint start{lerp(anatomy.body, top, 0.3F), core.radius};
  add(BodyPart::spine, straight_flesh(start, {top, 0}, study.shape.cell_size), 2);
}

void Layout::add_spare_limbs() {
  const auto as_limb = [&](const Stalk& stalk) -> float {
    const bool is_apart = stalk.own <= stalk.base && !stalk.is_on_head && !stalk.is_adrift;
    return is_apart && stalk.slenderness() > 1.5F && stalk.taper > 0.25F
               ? stalk.length - kShortestSpare * study.size()
               : 0;
  };
  for (std::size_t count = 0; count < kMostSpares; ++count) {
    const std::optional<Stalk> stalk = take(as_limb);
    if (!stalk) return;
    add(BodyPart::limb, *stalk, 2, 3);
  }
}

Anatomy Layout::finish() && {
  for (const Stalk& stalk : reading.stalks) {
    const auto own = std::span(stalk.path).subspan(std::max(stalk.own, stalk.socket));
    const auto grows_from = [&](const ChainLayout& limb) {
      return comes_apart(limb.part) &&
             clearance(std::span(limb.flesh).subspan(limb.buried), own[0].position) <
                 -0.5F * own[0].radius &&
             clearance(reading.trunk, own[0].position) > 0;
    };
    if (std::ranges::any_of(anatomy.chains, grows_from)) continue;
    anatomy.trimmings.insert(anatomy.trimmings.end(), own.begin(), own.end());
  }
  return std::move(anatomy);
}

}  // namespace rigwright::autorig
