#include <cmath>

#include "base/fields.hpp"
#include "bench/ik_scenes.hpp"
#include "bench/rows.hpp"
#include "kernels/ik/two_bone.hpp"

namespace rigwright {
namespace {

/// Answers are judged in doubles, by code that the solver has no part in.
using Exact = std::array<double, 3>;

Exact exactly(Vec3 v) { return {v.x, v.y, v.z}; }

double gap_between(const Exact& a, const Exact& b) {
  return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/// Rodrigues' formula. `axis` may have any length.
Exact turned_about(Vec3 axis, double angle, const Exact& v) {
  Exact k = exactly(axis), out{};
  const double size = gap_between(k, {});
  if (size == 0) return v;
  for (double& each : k) each /= size;
  const double along = (k[0] * v[0] + k[1] * v[1] + k[2] * v[2]) * (1 - std::cos(angle));
  for (int i = 0; i < 3; ++i) {
    const double across = k[(i + 1) % 3] * v[(i + 2) % 3] - k[(i + 2) % 3] * v[(i + 1) % 3];
    out[i] = v[i] * std::cos(angle) + across * std::sin(angle) + k[i] * along;
  }
  return out;
}

/// Whether a chain of hinges is within its limits, and its tip within `metres` and `turn` of
/// `goal`.
bool hinges_meet(const IkTree& tree, const IkGoal& goal, double metres, double turn) {
  Exact tip{}, x{1, 0, 0}, y{0, 1, 0};
  for (std::size_t j = tree.size(); j-- > 0;) {
    const IkJoint& joint = tree.joints()[j];
    const float angle = tree.pose()[j].angle;
    if (!(joint.limit.low <= angle && angle <= joint.limit.high)) return false;
    for (Exact* v : {&tip, &x, &y}) *v = turned_about(joint.limit.axis, angle, *v);
    for (int i = 0; i < 3; ++i) tip[i] += joint.offset[i];
  }
  if (!(gap_between(tip, exactly(goal.position)) <= metres)) return false;
  if (!goal.orientation) return true;
  const Quat q = *goal.orientation;
  const double angle = 2 * std::atan2(gap_between(exactly(q.vector()), {}), double{q.w});
  return gap_between(x, turned_about(q.vector(), angle, {1, 0, 0})) <= turn &&
         gap_between(y, turned_about(q.vector(), angle, {0, 1, 0})) <= turn;
}

Result<BenchTiming> time_two_bone() {
  std::vector<Vec3> targets;
  for (const IkGoal& goal : ik_scenes::reachable_goals(ik_scenes::chain(2), 1000))
    targets.push_back(goal.position);
  const Limb limb{{32, 24, 0}, {32, -24, 0}};
  std::vector<LimbRotations> answers(targets.size());
  const double ns = fastest_ns([&] {
    for (std::size_t i = 0; i < targets.size(); ++i)
      answers[i] = solve_two_bone(limb, targets[i], {0, 50, 50});
  });
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Vec3 tip = rotate(answers[i].root, limb.upper + rotate(answers[i].middle, limb.lower));
    if (!(distance(tip, targets[i]) < 1e-2F)) return fail("limb {} missed its target", i);
  }
  return BenchTiming{.value = ns,
                     .floor = floor_ns({.read = size_of(targets), .written = size_of(answers)})}
      .per(targets.size());
}

struct HingeTrial {
  std::size_t goals = 0;
  IkSettings settings;
  /// How near an answer must be, in the tree's units and in radians.
  double tolerance = 0;
  std::size_t misses_allowed = 0;
};

Result<BenchTiming> time_hinges(IkTree tree, const HingeTrial& trial) {
  const auto goals = ik_scenes::reachable_goals(tree, trial.goals);
  IkWorkspace workspace(tree);
  const auto solve = [&](const IkGoal& goal) {
    tree.goals()[0] = goal;
    tree.start();
    workspace.solve(tree, trial.settings);
  };
  const double ns = fastest_ns([&] { std::ranges::for_each(goals, solve); });
  std::size_t missed = 0;
  for (const IkGoal& goal : goals) {
    solve(goal);
    missed += hinges_meet(tree, goal, trial.tolerance, trial.tolerance) ? 0 : 1;
  }
  if (missed > trial.misses_allowed)
    return fail("{} of {} goals were missed", missed, goals.size());
  const Traffic traffic{.read = size_of(goals),
                        .written = goals.size() * tree.size() * sizeof(float)};
  const double solved = 1 - static_cast<double>(missed) / goals.size();
  return BenchTiming{.value = ns, .floor = floor_ns(traffic), .solved = solved}.per(1e3 *
                                                                                    goals.size());
}

}  // namespace

void add_ik_rows(BenchRows& rows) {
  rows.push_back({"ik.two_bone", "ns", "one limb, with a pole", time_two_bone});
  rows.push_back({"ik.arm7", "µs", "7 joints with limits, a full pose to 1e-5", [] {
                    return time_hinges(ik_scenes::arm(),
                                       {.goals = 10'000, .tolerance = 1e-5, .misses_allowed = 10});
                  }});
  for (const IkSolver solver : {IkSolver::damped, IkSolver::fabrik, IkSolver::ccd,
                                IkSolver::transpose, IkSolver::pseudoinverse}) {
    rows.push_back(
        {text("ik.hinges.{}", name_of(solver)), "µs",
         "4 hinges with limits, to 0.1% of their reach", [solver] {
           const TurnLimit hinge{
               .kind = TurnLimit::Kind::hinge, .low = -radians(20), .high = radians(100)};
           return time_hinges(ik_scenes::chain(4, hinge),
                              {.goals = 1000,
                               .settings = {.solver = solver, .tolerance = 1e-3F, .restarts = 20},
                               .tolerance = 0.1601,
                               .misses_allowed = 10});
         }});
  }
}

}  // namespace rigwright
