#include "motion/overlap.hpp"

#include <algorithm>
#include <vector>

#include "motion/timing.hpp"

namespace rigwright::motion {
namespace {

/// The spring that each loose bone's end hangs on: radians a second, and its damping ratio.
constexpr float kSpringRate = 2 * kPi * 3.2F;
constexpr float kSpringDamping = 0.5F;
constexpr float kMostTrail = radians(16);

float looseness_of(BodyPart part) {
  switch (part) {
    case BodyPart::spine:
    case BodyPart::leg: return 0;
    case BodyPart::neck:
    case BodyPart::head: return 0.12F;
    case BodyPart::arm:
    case BodyPart::wing: return 0.16F;
    case BodyPart::fin:
    case BodyPart::branch: return 0.25F;
    case BodyPart::ear:
    case BodyPart::limb: return 0.4F;
    case BodyPart::tail:
    case BodyPart::tentacle: return 0.6F;
  }
  return 0;
}

/// How far a weight on the spring is from `path`, at each of its points.
std::vector<Vec2> lags_behind(const std::vector<Vec2>& path, float step, bool loop) {
  std::vector<Vec2> lags(path.size());
  Vec2 place = path[0], speed;
  for (int lap = 0; lap < (loop ? 3 : 1); ++lap) {
    for (std::size_t i = 1; i < path.size(); ++i) {
      // Backward Euler. Half of the damping is against the path, and half against the air.
      const float pull = square(kSpringRate) * step, drag = 2 * kSpringDamping * kSpringRate;
      speed = (speed + (path[i] - place) * pull + (path[i] - path[i - 1]) * (0.5F * drag)) /
              (1 + step * (drag + pull));
      place += speed * step;
      lags[i] = place - path[i];
    }
  }
  if (loop) lags.front() = lags.back();
  return lags;
}

}  // namespace

void add_overlap(const Puppet& puppet, const Act& act, float amount, std::span<Posture> frames) {
  if (amount <= 0) return;
  const auto last = static_cast<float>(frames.size() - 1);
  std::vector<Vec2> path(frames.size());
  for (const Limb& limb : puppet.limbs) {
    const float looseness = amount * looseness_of(limb.part);
    if (looseness == 0) continue;
    for (std::size_t i = 0; i < frames.size(); ++i) path[i] = frames[i].tip(limb);
    const std::vector<Vec2> lags = lags_behind(path, act.seconds / last, act.loop);
    const auto count = static_cast<float>(limb.bones.size());
    for (std::size_t i = 0; i < frames.size(); ++i) {
      const float fade = act.loop ? 1 : smooth_ramp(static_cast<float>(i) / last, 1, 0.82F);
      for (const std::size_t bone : limb.bones) {
        const Vec2 arm = normalized(frames[i].tip(limb) - frames[i].at(bone));
        const float lever = std::max(limb.length, 0.12F * puppet.size);
        const float turn = 2 * looseness * cross(arm, lags[i]) / (lever * count);
        frames[i].turn(bone, fade * cushioned(turn, -kMostTrail, kMostTrail));
      }
    }
  }
}

}  // namespace rigwright::motion
