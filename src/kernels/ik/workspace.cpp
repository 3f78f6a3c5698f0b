#include "kernels/ik/workspace.hpp"

#include <algorithm>

#include "kernels/ik/ccd.hpp"
#include "kernels/ik/shaping.hpp"

namespace rigwright {
namespace {

/// The share of the miss that some iterations must remove for an attempt to go on. A restart is
/// given up sooner, because there are more where it came from.
constexpr float kPatient = 0.002F;
constexpr float kHasty = 0.2F;

bool is_first_order(IkSolver solver) {
  return solver == IkSolver::fabrik || solver == IkSolver::ccd || solver == IkSolver::transpose;
}

void note(const IkTree& tree, const IkSettings& settings, const IkMiss& miss, IkReport& report) {
  report.miss = miss;
  report.reached =
      miss.distance <= settings.tolerance * tree.reach() && miss.angle <= settings.tolerance;
}

/// The first-order methods crawl near full reach, and under limits FABRIK's two passes can undo
/// each other for ever. A full pose under limits is left to them: damped steps would do it all.
bool needs_finish(const IkTree& tree, IkSolver solver) {
  const auto is_full_pose = [](const IkGoal& goal) { return goal.orientation.has_value(); };
  return is_first_order(solver) &&
         !(tree.is_limited() && std::ranges::any_of(tree.live_goals(), is_full_pose));
}

void keep_pose(const IkTree& tree, std::vector<Turn>& pose) {
  std::ranges::copy(tree.pose(), pose.begin());
}

}  // namespace

bool has_closed_form(const IkTree& tree, IkSolver solver) {
  if (solver == IkSolver::aim) return true;
  const std::size_t joints = tree.chain().size();
  return (solver == IkSolver::automatic || solver == IkSolver::two_bone) &&
         ((joints == 2 && !tree.live_goals()[0].orientation) ||
          ((joints == 2 || joints == 3) && tree.is_even() && !tree.is_limited()));
}

IkWorkspace::IkWorkspace(const IkTree& tree)
    : fabrik_(tree),
      jacobian_(tree.size(), tree.goal_count()),
      nearest_(tree.size()),
      first_(tree.size()),
      rival_(tree.size()) {}

IkMiss IkWorkspace::iterate(IkTree& tree, IkSolver solver, const IkMiss& miss) {
  if (has_closed_form(tree, solver)) {
    const bool aims = solver == IkSolver::aim || tree.chain().size() == 2;
    aims ? aim_root(tree, {}) : bend_limb(tree, {}, true);
  } else if (solver == IkSolver::fabrik) {
    fabrik_.reach_forward(tree);
    fabrik_.reach_backward(tree);
  } else if (solver == IkSolver::ccd) {
    ccd_sweep(tree);
  } else {
    return jacobian_.step(tree, solver, miss);
  }
  tree.orient_tips();
  return tree.miss();
}

IkReport IkWorkspace::step(IkTree& tree, const IkSettings& settings, const IkReport& so_far) {
  if (so_far.iterations == 0) jacobian_.reset();
  IkReport report{.iterations = so_far.iterations + 1};
  note(tree, settings, iterate(tree, settings.solver, tree.miss()), report);
  return report;
}

void IkWorkspace::descend(IkTree& tree, const IkSettings& settings, float progress,
                          IkReport& report) {
  const IkSolver solver = settings.solver;
  const std::uint32_t window = is_first_order(solver) ? 12 : 3;
  // Under limits or uneven scale, a pass of these two may lose ground before it gains.
  const bool may_worsen = solver == IkSolver::fabrik || solver == IkSolver::ccd;
  jacobian_.reset();
  note(tree, settings, tree.miss(), report);
  if (may_worsen) keep_pose(tree, nearest_);
  IkMiss miss = report.miss;
  float mark = miss.total;
  for (std::uint32_t i = 1; i <= settings.iterations && !report.reached; ++i) {
    miss = iterate(tree, solver, miss);
    ++report.iterations;
    if (miss.total < report.miss.total) {
      note(tree, settings, miss, report);
      if (may_worsen) keep_pose(tree, nearest_);
    } else if (!may_worsen) {
      break;
    }
    if (i % window != 0) continue;
    if (mark - report.miss.total <= progress * std::abs(mark - tree.least_miss())) break;
    mark = report.miss.total;
  }
  if (may_worsen) tree.set_pose(nearest_);
}

void IkWorkspace::settle(IkTree& tree, IkSettings settings, IkReport& report) {
  descend(tree, settings, kPatient, report);
  if (report.reached || !needs_finish(tree, settings.solver)) return;
  settings.solver = IkSolver::damped;
  descend(tree, settings, kPatient, report);
}

void IkWorkspace::restart(IkTree& tree, const IkSettings& settings, IkReport& report) {
  const IkMiss first = report.miss;
  keep_pose(tree, first_);
  keep_pose(tree, rival_);
  float best = INFINITY;
  while (!report.reached && report.restarts < settings.restarts) {
    scatter(tree, ++report.restarts);
    descend(tree, settings, kHasty, report);
    if (report.reached) return;
    if (!(report.miss.total < best)) continue;
    best = report.miss.total;
    keep_pose(tree, rival_);
    if (best <= tree.least_miss() + settings.slack) break;
  }
  tree.set_pose(rival_);
  settle(tree, settings, report);
  if (report.miss.total < first.total - settings.slack) return;
  tree.set_pose(first_);
  note(tree, settings, first, report);
}

IkReport IkWorkspace::solve(IkTree& tree, const IkSettings& settings) {
  if (has_closed_form(tree, settings.solver)) return step(tree, settings);
  IkReport report;
  if (tree.least_miss() > 0 && !tree.is_limited() && !tree.chain().empty()) {
    straighten(tree);
    tree.orient_tips();
    note(tree, settings, tree.miss(), report);
    return report;
  }
  unlock(tree);
  settle(tree, settings, report);
  const bool stuck = !report.reached && report.miss.total > tree.least_miss() + settings.slack;
  if (stuck && settings.restarts > 0) restart(tree, settings, report);
  return report;
}

}  // namespace rigwright
