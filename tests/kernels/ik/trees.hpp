#pragma once

#include "kernels/ik/workspace.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"

namespace rigwright::trees {

inline constexpr std::array kIterative{IkSolver::automatic,     IkSolver::fabrik,
                                       IkSolver::ccd,           IkSolver::transpose,
                                       IkSolver::pseudoinverse, IkSolver::damped};

/// Bones of 40 units along x.
inline std::vector<IkJoint> straight(int bones, const TurnLimit& limit = {}) {
  std::vector<IkJoint> joints(bones + 1);
  for (int j = 0; j <= bones; ++j)
    joints[j] = {.parent = j - 1, .offset = {j == 0 ? 0.0F : 40.0F}, .limit = limit};
  return joints;
}

inline IkTree reaching(const std::vector<IkJoint>& joints, Vec3 target) {
  return {joints, {{.joint = static_cast<std::uint32_t>(joints.size() - 1), .position = target}}};
}

inline TurnLimit hinge(float low, float high, Vec3 axis = {0, 0, 1}) {
  return {TurnLimit::Kind::hinge, {}, axis, radians(low), radians(high)};
}

inline TurnLimit cone(float swing, float twist) {
  return {
      TurnLimit::Kind::swing_twist, {}, {1, 0, 0}, -radians(twist), radians(twist), radians(swing)};
}

inline IkReport solve(IkTree& tree, IkSolver solver) {
  return IkWorkspace(tree).solve(tree, {.solver = solver, .tolerance = 1e-4F, .restarts = 20});
}

inline Vec3 tip(const IkTree& tree) { return tree.place(tree.size() - 1); }

}  // namespace rigwright::trees
