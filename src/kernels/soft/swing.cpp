#include "kernels/soft/swing.hpp"

#include <algorithm>

#include "kernels/soft/body.hpp"

namespace rigwright::soft {
namespace {

constexpr float kSwingSubsteps = 8;

/// The unit vector nearest to `way` whose cosine with `axis` is `cosine` or more.
Vec3 into_cone(Vec3 way, Vec3 axis, float cosine) {
  if (!(dot(way, axis) < cosine)) return way;
  if (cosine >= 1) return axis;
  const Vec3 across = way - axis * dot(way, axis);
  const Vec3 side = length(across) > 1e-5F ? normalized(across) : any_perpendicular(axis);
  return axis * cosine + side * std::sqrt(std::max(1 - square(cosine), 0.0F));
}

/// The directions that keep a tip out of a plane or a sphere form a cone. A capsule counts as its
/// nearest sphere, which changes as the tip moves, so it takes a few goes.
Vec3 turned_clear(Vec3 way, const Obstacle& obstacle, Vec3 head, float size, float radius) {
  if (obstacle.is_ground) {
    return into_cone(way, obstacle.b, (radius - dot(head - obstacle.a, obstacle.b)) / size);
  }
  const Vec3 a = obstacle.a - head, b = obstacle.b - head;
  for (int go = 0; go < 4; ++go) {
    const Vec3 centre = nearest_on_segment(way * size, a, b);
    const float far = length(centre), reach = obstacle.radius + radius;
    if (!(distance(way * size, centre) < reach && far > 0)) break;
    way = into_cone(way, -centre / far,
                    (square(reach) - square(size) - square(far)) / (2 * size * far));
  }
  return way;
}

}  // namespace

// Kinetic damping, as in `Solver::settle`.
void Swing::settle(const SwingSettings& settings, const PosedBone& pose,
                   std::span<const Obstacle> obstacles) {
  last_ = pose;
  arm_ = pose.arm;
  velocity_ = {};
  float speed_before = 0;
  for (int tick = 0; tick < kMostSettlingTicks; ++tick) {
    step(settings, pose, obstacles, obstacles);
    const float speed = length(velocity_);
    const bool peaked = speed < speed_before;
    if (speed <= 1e-4F * length(pose.arm) && !peaked) break;
    if (peaked) velocity_ = {};
    speed_before = peaked ? 0 : speed;
  }
  velocity_ = {};
}

void Swing::step(const SwingSettings& settings, const PosedBone& pose,
                 std::span<const Obstacle> before, std::span<const Obstacle> after,
                 float fraction) {
  if (!(fraction > 0)) return;
  const Vec3 head_velocity = (pose.head - last_.head) / (kTick * fraction);
  const Vec3 posed_velocity = head_velocity + (pose.arm - last_.arm) / (kTick * fraction);
  const float whole = std::min(fraction, 1.0F) * kSwingSubsteps;
  for (std::uint32_t done = 0; done < whole; ++done) {
    const float reached = std::min(done + 1.0F, whole), t = reached / whole;
    const float seconds = (reached - done) * kTick / kSwingSubsteps;
    const float size = lerp(length(last_.arm), length(pose.arm), t);
    const Vec3 posed = normalized(lerp(last_.arm, pose.arm, t), normalized(pose.arm));

    const Vec3 velocity = lerp(posed_velocity, velocity_, std::exp(-settings.damping * seconds)) +
                          settings.gravity * (size * seconds);
    const Vec3 coasted = arm_ + (velocity - head_velocity) * seconds;
    const float pull = square(2 * kPi * settings.frequency * seconds);
    Vec3 way = normalized(lerp(coasted, posed * size, pull / (1 + pull)), posed);
    for (std::size_t i = 0; i < after.size(); ++i) {
      way = turned_clear(way, between(before[i], after[i], t), lerp(last_.head, pose.head, t), size,
                         settings.radius * size);
    }
    way = into_cone(way, posed, std::cos(settings.limit));

    velocity_ = head_velocity + (way * size - arm_) / seconds;
    arm_ = way * size;
  }
  last_ = pose;
  if (!is_finite(arm_) || !is_finite(velocity_)) {
    arm_ = pose.arm;
    velocity_ = {};
  }
}

void Swing::teleport(const Affine& jump) {
  last_ = {jump * last_.head, jump.linear * last_.arm};
  arm_ = jump.linear * arm_;
  velocity_ = jump.linear * velocity_;
}

}  // namespace rigwright::soft
