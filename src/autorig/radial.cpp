#include "autorig/joints.hpp"
#include "autorig/layout.hpp"

namespace rigwright::autorig {
namespace {

constexpr std::size_t kMostArms = 12;

/// Whether a limb is two or three straight rods, as a spider's leg is, and not a tapering curve.
bool is_rod_like(const Stalk& stalk, float girth) {
  if (stalk.taper < 0.75F && stalk.radius > 0.17F * girth) return false;
  const std::vector<Vec2> joints = place_joints(stalk.shown(), 2);
  float stray = 0;
  for (const AxisPoint& disc : stalk.shown()) {
    const auto gap = [&](std::size_t bone) {
      return distance(disc.position,
                      nearest_on_segment(disc.position, joints[bone], joints[bone + 1]));
    };
    stray = std::max(stray, std::min(gap(0), gap(1)));
  }
  return stray < 0.07F * stalk.length && stalk.slenderness() > 3.5F && stalk.taper > 0.5F;
}

/// Where all the arms are to one side, as a jellyfish's are, the other side is a head.
void add_mantle(Layout& layout, std::span<const Stalk> arms) {
  const AxisPoint core = layout.reading.core();
  Vec2 side;
  for (const Stalk& arm : arms) {
    side += normalized(arm.start() - core.position) / static_cast<float>(arms.size());
  }
  if (length(side) < 0.45F) return;
  const Vec2 top = layout.study.walk_out(core.position, -normalized(side), layout.study.size());
  layout.anatomy.chains.push_back(
      {.part = BodyPart::head, .joints = {lerp(core.position, top, 0.2F), top}});
}

}  // namespace

Anatomy lay_out_radial(const Study& study, Tree tree, Facing facing) {
  Layout layout(study, read_figure(study, std::move(tree), std::nullopt, Build::lean), facing);
  const float girth = layout.reading.core().radius;
  std::vector<float> radii;
  for (const Stalk& stalk : layout.reading.stalks) radii.push_back(stalk.radius);
  std::ranges::sort(radii);
  const float usual = radii.empty() ? 0 : radii[radii.size() / 2];
  const std::optional<Stalk> bulb = layout.take([&](const Stalk& stalk) {
    return stalk.radius > std::max(0.4F * girth, 1.8F * usual) ? stalk.area() : 0;
  });
  std::vector<Stalk> arms;
  const auto as_arm = [&](const Stalk& stalk) -> float {
    const bool is_limb = stalk.slenderness() > 1.1F && stalk.length > 0.055F * study.size();
    return is_limb && !stalk.is_adrift ? stalk.length : 0;
  };
  while (arms.size() < kMostArms) {
    std::optional<Stalk> arm = layout.take(as_arm);
    if (!arm) break;
    arms.push_back(*std::move(arm));
  }
  // Anticlockwise from straight up.
  std::ranges::sort(arms, {}, [&](const Stalk& arm) {
    return heading(perpendicular(arm.start() - layout.anatomy.body));
  });
  const bool has_legs =
      3 * std::ranges::count_if(arms, [&](const Stalk& arm) { return is_rod_like(arm, girth); }) >=
      2 * std::ssize(arms);
  if (bulb) layout.add(has_legs ? BodyPart::tail : BodyPart::head, *bulb, 1, 1);
  if (!bulb) add_mantle(layout, arms);
  for (Stalk& arm : arms) {
    // Arms that share a stem start where they part.
    if (arm.own > arm.base && arm.own + 4 < arm.path.size()) arm.base = arm.own;
    layout.add(has_legs ? BodyPart::leg : BodyPart::tentacle, arm, has_legs ? 3 : 4,
               has_legs ? 3 : 5);
  }
  if (layout.anatomy.chains.empty()) layout.add_upright_spine();
  return std::move(layout).finish();
}

}  // namespace rigwright::autorig
