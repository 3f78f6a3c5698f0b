#pragma once

#include <memory>
#include <span>

#include "kernels/soft/motion.hpp"

namespace rigwright::soft {

/// What a body is asked to do at one moment, all in one space.
struct Goal {
  /// For each vertex: where a held one is, and what a free one is tethered to and damped against.
  std::span<const Vec2> targets;
  /// The vertices in a pose that is free of stress. Empty for the body's own rest pose.
  std::span<const Vec2> shape;
  /// As many as the Solver was made for.
  std::span<const Obstacle> obstacles;
  /// How many times its rest size the body is, for gravity and wind.
  float scale = 1;
  /// In seconds, from `gust_time`.
  float time = 0;
};

/// A clock's time within the ten seconds after which gusts repeat, so that a float holds it well.
[[nodiscard]] float gust_time(double seconds);

/// The state of one Body under XPBD. It allocates only when made, and a copy is a checkpoint. It
/// resists folds but lets them happen, so that knots slip out; a `FoldGuard` repairs what is shown.
class Solver {
 public:
  /// Starts still, in the rest pose.
  explicit Solver(std::shared_ptr<const Body> body, std::size_t obstacles = 0);

  /// Forgets all motion, and puts every vertex on its target. This and the next two refuse a target
  /// that is not finite, by its index, and then change nothing.
  [[nodiscard]] Result<> restart(const Goal& goal);

  /// Restarts, and lets it come to rest. A body that nothing holds is left to fall later.
  [[nodiscard]] Result<> settle(const Goal& goal);

  /// Advances one `kTick`, over which the last goal moves evenly to this one. A `fraction` under 1
  /// stops short, on the path that the whole tick would take: use it on a copy, to show a frame.
  [[nodiscard]] Result<> step(const Goal& goal, float fraction = 1);

  /// `step` in two halves, for a caller that runs the substeps of the Motion between them. With no
  /// time to pass there is no Motion, and no second half.
  [[nodiscard]] Result<Motion*> begin_step(const Goal& goal, float fraction);
  [[nodiscard]] Result<> end_step(const Goal& goal);

  /// Moves it, with its motion and its last goal, so that it feels nothing.
  void teleport(const Affine& jump);

  /// From a vertex's target to the vertex. Exactly zero for one that is held.
  [[nodiscard]] Vec2 offset(std::size_t v) const {
    return motion_.positions[v] - motion_.last.targets[v];
  }
  [[nodiscard]] Vec2 position(std::size_t v) const { return origin_ + motion_.positions[v]; }

 private:
  [[nodiscard]] Result<> check_goal(const Goal& goal) const;
  void take_aim(const Goal& goal, Aim& aim) const;
  void measure(Aim& aim) const;
  void move_origin(Vec2 origin);
  void set_forces(const Goal& goal, float seconds);

  std::shared_ptr<const Body> body_;
  /// Positions count from here, near the body, to keep their precision far from the true origin.
  Vec2 origin_;
  Motion motion_;
};

/// A map of the plane z = 0, applied to a point.
[[nodiscard]] constexpr Vec2 carried(const Affine& by, Vec2 p) {
  return xy(by.linear.x) * p.x + xy(by.linear.y) * p.y + xy(by.origin);
}

}  // namespace rigwright::soft
