#pragma once

#include <cstdint>
#include <vector>

#include "kernels/ik/fabrik.hpp"
#include "kernels/ik/jacobian.hpp"

namespace rigwright {

struct IkSettings {
  IkSolver solver = IkSolver::automatic;
  /// A goal is reached within this share of the tree's reach, and this many radians.
  float tolerance = 5e-6F;
  /// The most that one attempt may take.
  std::uint32_t iterations = 400;
  /// The most attempts from other poses, once the first is stuck.
  std::uint32_t restarts = 100;
  /// How much nearer, in reaches, another pose must come to be worth the jump to it.
  float slack = 0;
};

struct IkReport {
  std::uint32_t iterations = 0;
  std::uint32_t restarts = 0;
  IkMiss miss;
  bool reached = false;
};

/// Working room for every method, on trees with the joints and goals of the one that it was made
/// for. It never allocates after that, and never leaves a pose that is not finite or past a limit.
///
/// `automatic` and `two_bone` use the closed forms on a chain of one or two bones that is even and
/// has no limits, and are `damped` otherwise. FABRIK and CCD meet a goal's orientation by turning
/// its own joint; the Jacobian methods use every joint.
class IkWorkspace {
 public:
  explicit IkWorkspace(const IkTree& tree);

  /// Moves the tree from its pose to its goals, or as near as it can get. Where FABRIK, CCD or
  /// the transpose stops short, `damped` steps finish, unless a full pose is sought under limits.
  IkReport solve(IkTree& tree, const IkSettings& settings = {});

  /// One bare iteration of the method, after those that `so_far` reports. Unlike `solve`, it does
  /// not `unlock` a straight chain, restart a stuck one, or finish by `damped`.
  IkReport step(IkTree& tree, const IkSettings& settings, const IkReport& so_far = {});

 private:
  IkMiss iterate(IkTree& tree, IkSolver solver, const IkMiss& miss);
  /// Iterates until it reaches, or some iterations together gain less than the share `progress`.
  void descend(IkTree& tree, const IkSettings& settings, float progress, IkReport& report);
  /// A patient descent, and the damped finish if it needs one.
  void settle(IkTree& tree, IkSettings settings, IkReport& report);
  void restart(IkTree& tree, const IkSettings& settings, IkReport& report);

  Fabrik fabrik_;
  Jacobian jacobian_;
  std::vector<Turn> nearest_, first_, rival_;
};

/// Whether `solver` needs no iterations on this tree.
[[nodiscard]] bool has_closed_form(const IkTree& tree, IkSolver solver);

}  // namespace rigwright
