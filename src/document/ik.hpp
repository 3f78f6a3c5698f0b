#pragma once

#include <optional>

#include "base/fields.hpp"
#include "document/id.hpp"
#include "kernels/ik/solver.hpp"
#include "math/vec.hpp"

namespace rigwright {

/// How far IK may turn a bone from its rest pose: a hinge, or else a swing and a twist. Degrees.
struct JointLimit {
  std::optional<Vec3> hinge;
  std::optional<Vec2> angle;
  std::optional<float> swing;
  std::optional<Vec2> twist;
  std::optional<Vec3> axis;

  friend bool operator==(const JointLimit&, const JointLimit&) = default;
  static constexpr auto fields() {
    using L = JointLimit;
    return std::tuple{
        field("hinge", &L::hinge, "The only axis that it turns about, in its own space."),
        field("angle", &L::angle, "The hinge's least and greatest angle. Alone, it hinges about z.")
            .between(-360, 360),
        field("swing", &L::swing, "In place of a hinge: how far it may lean, in any direction.")
            .between(0, 180),
        field("twist", &L::twist, "With `swing`: its least and greatest turn about its own length.")
            .between(-180, 180),
        field("axis", &L::axis, "What swings, and is twisted about; by default, the bone.")};
  }
};

/// Turns a chain of bones so that its tip reaches a target.
struct Ik {
  NodeId root = NodeId::none;
  NodeId tip = NodeId::none;
  NodeId target = NodeId::none;
  NodeId pole = NodeId::none;
  IkSolver solver = IkSolver::automatic;
  bool orient = false;
  float cushion = 0;
  float stretch = 0;

  friend bool operator==(const Ik&, const Ik&) = default;
  static constexpr auto fields() {
    return std::tuple{
        field("root", &Ik::root, "The first bone that turns.").required(),
        field("tip", &Ik::tip, "The node below it that goes to the target.").required(),
        field("target", &Ik::target, "The node to reach for.").required(),
        field("pole", &Ik::pole, "A node that the chain bends towards."),
        field("solver", &Ik::solver, "The method."),
        field("orient", &Ik::orient, "Whether the tip takes the target's rotation too."),
        field("cushion", &Ik::cushion, "The share of its reach over which it eases straight.")
            .between(0, 1),
        field("stretch", &Ik::stretch, "The share by which it may lengthen to reach.")
            .between(0, 10)};
  }
};

}  // namespace rigwright
