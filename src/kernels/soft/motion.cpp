#include "kernels/soft/motion.hpp"

#include <algorithm>

#include "kernels/soft/passes.hpp"

namespace rigwright::soft {
namespace {

void blend(std::span<const float> from, std::span<const float> to, float t, std::span<float> out) {
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = lerp(from[i], to[i], t);
}

void predict(const Body& body, const Substep& substep, Motion& motion) {
  const float seconds = substep.seconds;
  motion.previous = motion.positions;
  for (std::size_t v = 0; v < motion.positions.size(); ++v) {
    Vec2& position = motion.positions[v];
    const Vec2 target = lerp(motion.next.targets[v], motion.last.targets[v], 1 - substep.to);
    if (body.inverse_masses[v] == 0) {
      position = target;
      continue;
    }
    const Vec2 velocity = lerp(motion.target_velocities[v], motion.velocities[v], substep.kept);
    const Vec2 coasted = position + (velocity + motion.accelerations[v] * seconds) * seconds;
    const float pull = body.tethers[v] * square(seconds);
    position = lerp(coasted, target, pull / (1 + pull));
  }
}

void relax(const Body& body, const Substep& substep, Motion& motion) {
  blend(motion.last.lengths, motion.next.lengths, substep.to, motion.lengths);
  blend(motion.last.areas, motion.next.areas, substep.to, motion.areas);
  std::ranges::fill(motion.edge_lambdas, 0.0F);
  std::ranges::fill(motion.area_lambdas, 0.0F);
  for (std::uint32_t pass = 0; pass < body.settings.iterations; ++pass) {
    relax_edges({body.edges, motion.lengths, body.slacks, substep.compliance, motion.edge_lambdas},
                motion.positions);
    relax_areas({body.triangles, motion.areas, substep.compliance, body.settings.min_area,
                 motion.area_lambdas},
                motion.positions);
  }
}

}  // namespace

Substep::Substep(const Settings& settings, float fraction, std::uint32_t done) {
  const float substeps = settings.substeps;
  const float whole = fraction * substeps;
  const float reached = std::min(done + 1.0F, whole);
  from = done / whole;
  to = reached / whole;
  seconds = (reached - done) * kTick / substeps;
  kept = std::exp(-settings.damping * seconds);
  compliance = 1 / square(settings.stiffness * seconds);
}

std::uint32_t substeps_of(const Settings& settings, const Motion& motion) {
  return static_cast<std::uint32_t>(std::ceil(motion.fraction * settings.substeps));
}

// Friction as in Macklin, Müller, Chentanez and Kim 2014: sliding is cut in proportion to depth.
void collide(const Body& body, const Substep& substep, Motion& motion) {
  for (std::size_t i = 0; i < motion.next.obstacles.size(); ++i) {
    const Obstacle &before = motion.last.obstacles[i], &after = motion.next.obstacles[i];
    const Obstacle obstacle = between(before, after, substep.to);
    const Vec2 travel = xy(after.a - before.a) * (substep.to - substep.from);
    for (std::size_t v = 0; v < motion.positions.size(); ++v) {
      if (body.inverse_masses[v] == 0) continue;
      Vec2& position = motion.positions[v];
      const Vec2 out = xy(way_out(obstacle, xyz(position)));
      if (out == Vec2{}) continue;
      const Vec2 tangent = perpendicular(normalized(out));
      const float slide = dot(position - motion.previous[v] - travel, tangent);
      const float grip = obstacle.friction * length(out);
      position += out - tangent * std::max(-grip, std::min(slide, grip));
    }
  }
}

void run_substeps(const Body& body, Motion& motion) {
  for (std::uint32_t done = 0; done < substeps_of(body.settings, motion); ++done) {
    const Substep substep(body.settings, motion.fraction, done);
    predict(body, substep, motion);
    relax(body, substep, motion);
    collide(body, substep, motion);
    const float rate = 1 / substep.seconds;
    for (std::size_t v = 0; v < motion.positions.size(); ++v) {
      motion.velocities[v] = (motion.positions[v] - motion.previous[v]) * rate;
    }
  }
}

}  // namespace rigwright::soft
