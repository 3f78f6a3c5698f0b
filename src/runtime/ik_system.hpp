#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "kernels/ik/bend.hpp"
#include "kernels/ik/workspace.hpp"
#include "runtime/evaluation.hpp"

namespace rigwright {

/// One IK node. Nodes are numbers in the Rig, and joints are indices in the tree.
struct IkReach {
  std::uint32_t node = 0;
  std::uint32_t target = 0;
  std::optional<std::uint32_t> pole;
  float cushion = 0;
  float stretch = 0;
  /// The joints that turn for it from the top down, and then its tip.
  std::vector<std::uint32_t> chain;
  /// The end of `chain` that no other node of the system shares, which is what a pole bends.
  std::vector<std::uint32_t> limb;
};

/// The IK nodes whose chains share bones, solved together in the space of the topmost's parent.
///
/// Each evaluation solves from the clip's pose, so the result follows the clip and cannot drift.
/// Where that answer would jump, it solves from the last tick's pose instead, and returns to the
/// clip's answer a little on each tick.
class IkSystem {
 public:
  struct Setup {
    /// The node above the first joint.
    std::int32_t space = kNoParent;
    /// One for each joint of the tree, and one for each goal.
    std::vector<std::uint32_t> nodes;
    std::vector<IkReach> reaches;
    IkSolver solver = IkSolver::automatic;
    /// Whether the rig is drawn, so that its bones must not roll over.
    bool flat = true;
  };

  IkSystem(Setup setup, IkTree tree);

  void apply(const Evaluation& now);

 private:
  struct Goal {
    float weight = 0;
    /// Its weight over the greatest.
    float share = 0;
    /// In the tree's space.
    std::optional<Vec3> pole;
    Bend bend;
    /// Whether its limb had no side when the solve in hand began.
    bool straight = false;
  };

  /// Where a solve ended.
  struct Trail {
    float miss = 0;
    /// For each joint, what IK added to the clip's rotation.
    std::vector<Quat> added;
  };

  struct History {
    bool known = false;
    /// For all the goals, and for the strongest alone.
    Trail whole, lead;
    std::vector<Vec3> arcs;
    std::vector<Goal> goals;
  };

  /// Returns the greatest weight.
  float read(const Evaluation& now, const Affine& into_tree);
  void extend_chains(const Mat3& to_world);
  /// These return the miss. `solve` starts from the tree's pose, or else from `warm_`.
  float solve(float last_miss);
  float solve_unequal_goals(bool advances);
  Vec3 steer(std::size_t goal);
  [[nodiscard]] float widest_swivel(std::size_t goal) const;
  void solve_directly();
  IkReport solve_from_here(std::uint32_t restarts, bool warm);
  IkReport solve_smoothly(float last_miss);
  void carry_to_target();
  [[nodiscard]] bool has_pole() const;
  void write(const PoseView& pose, float weight);
  /// Fills `warm_`.
  void recall(const Trail& trail);
  void record(Trail& trail, float miss) const;

  Setup setup_;
  IkTree tree_;
  IkWorkspace workspace_;
  History history_;

  // Of the evaluation in hand.
  std::vector<Goal> goals_;
  /// The time since the history was made, or nothing if there is none.
  std::optional<float> ticks_;
  float stretch_ = 1;
  std::vector<Turn> cold_, warm_, unswivelled_;
  /// For each joint, the rotation vector that the weight blends along. It may pass half a turn.
  std::vector<Vec3> arcs_;
};

}  // namespace rigwright
