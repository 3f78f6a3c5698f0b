#include <cmath>

#include "autorig/fluke.hpp"
#include "autorig/layout.hpp"

namespace rigwright::autorig {
namespace {

constexpr std::size_t kMostFins = 4;

/// From the root of the tree to the notch between a fluke's lobes.
Flesh to_the_notch(const Study& study, const Tree& tree, const Fluke& fluke) {
  Flesh flesh = tree.flesh(tree.root(), fluke.fork);
  const AxisPoint fork = flesh.back();
  const Vec2 between =
      lerp(tree.points[fluke.first].position, tree.points[fluke.second].position, 0.5F);
  const Vec2 notch =
      study.walk_out(fork.position, normalized(between - fork.position, {1, 0}), study.size());
  const Flesh fin = straight_flesh(fork, {notch, 0}, study.shape.cell_size);
  flesh.insert(flesh.end(), fin.begin() + 1, fin.end());
  return flesh;
}

}  // namespace

Anatomy lay_out_fish(const Study& study, Tree tree, const Head& head, Facing facing) {
  const float forward = facing == Facing::right ? 1 : -1;
  tree.hang_from(tree.thickest());
  const AxisPoint bulk = tree.points[tree.root()];
  const bool has_face =
      head.eye && (head.eye->position.x - study.shape.bounds.centre().x) * forward > 0;
  const Vec2 face = has_face ? head.eye->position : bulk.position + Vec2{forward * bulk.radius, 0};
  const auto is_behind = [&](Vec2 place) { return (place.x - bulk.position.x) * forward < 0; };
  std::optional<Fluke> fluke = find_fluke(study, tree, face);
  if (fluke && (fluke->likeness < 0.2F || !is_behind(tree.points[fluke->fork].position)))
    fluke.reset();
  const std::size_t rear = std::ranges::max(tree.order, {}, [&](std::size_t i) {
    const Vec2 place = tree.points[i].position;
    return is_behind(place) && tree.points[i].radius > 0
               ? tree.along[i] - forward * (place.x - bulk.position.x)
               : 0;
  });
  const float step = study.shape.cell_size;
  Flesh back = fluke ? to_the_notch(study, tree, *fluke) : tree.flesh(tree.root(), rear);
  if (length_of(back) < bulk.radius + step) {
    back = straight_flesh(bulk, {study.walk_out(bulk.position, {-forward, 0}, study.size())}, step);
  }
  // Fins leave the whole length of the back, and a fluke's lobes are no fins.
  std::vector<bool> is_trunk = tree.flags_along(tree.root(), fluke ? fluke->first : rear);
  if (fluke) {
    for (const std::size_t i : tree.order) {
      is_trunk[i] = is_trunk[i] || tree.meeting(i, fluke->fork) == fluke->fork;
    }
  }
  Layout layout(study, read_stalks(study, std::move(tree), is_trunk), facing);
  layout.forward = forward;
  const std::size_t first = std::min(index_at(back, 0.18F * length_of(back)), back.size() - 2);
  layout.add(BodyPart::tail, std::span(back).subspan(first), 4);

  // The snout is the furthest point ahead, within a cone about the way from the tail.
  const Vec2 ahead = normalized(normalized(bulk.position - back[back.size() / 3].position) +
                                normalized(face - bulk.position, {}) + Vec2{forward, 0});
  Vec2 snout = bulk.position;
  for (int angle = -30; angle <= 30; angle += 3) {
    const Vec2 end = study.walk_out(bulk.position, rotated(ahead, radians(angle)), study.size());
    if (distance(end, bulk.position) > distance(snout, bulk.position)) snout = end;
  }
  layout.anatomy.chains.push_back(
      {.part = BodyPart::head, .joints = {lerp(bulk.position, snout, 0.2F), snout}});

  Flesh line = straight_flesh(bulk, {snout, 0}, step);
  line.insert(line.end(), back.begin(), back.end());
  for (std::size_t count = 0; count < kMostFins; ++count) {
    std::optional<Stalk> fin = layout.take([&](const Stalk& stalk) -> float {
      const bool is_end = distance(stalk.tip(), snout) < 0.15F * study.size();
      if (is_end || stalk.is_adrift || stalk.area() < 0.006F * study.area()) return 0;
      return clearance(line, stalk.tip()) - 0.04F * study.size();
    });
    if (!fin) break;
    while (fin->base + 2 < fin->path.size() && clearance(line, fin->start()) < 0) ++fin->base;
    fin->length = length_of(fin->shown());
    layout.add(BodyPart::fin, *fin, 1, 2);
  }
  return std::move(layout).finish();
}

}  // namespace rigwright::autorig
