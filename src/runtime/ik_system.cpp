#include "runtime/ik_system.hpp"

#include <algorithm>

#include "kernels/ik/shaping.hpp"
#include "kernels/ik/two_bone.hpp"

namespace rigwright {
namespace {

/// How fast a warm-started pose returns to the one solved from the clip, in radians a tick.
constexpr float kIkReturnRate = radians(1.5F);
/// In reaches: what counts as there, and how much nearer a pose must be to be worth a jump.
constexpr float kIkTolerance = 2e-5F;
constexpr float kIkSlack = 2e-3F;
/// In reaches: nearer to the root than this, a target's direction says little.
constexpr float kIkNearRoot = 0.1F;
constexpr std::uint32_t kRestartsAtStart = 60;
constexpr std::uint32_t kRestartsOnTick = 6;

float widest_gap(std::span<const Turn> a, std::span<const Turn> b) {
  float widest = 0;
  for (std::size_t j = 0; j < a.size(); ++j) {
    widest = std::max(widest, angle_between(a[j].rotation, b[j].rotation));
  }
  return widest;
}

float span_of(const IkTree& tree, std::span<const std::uint32_t> chain) {
  float span = 0;
  for (std::size_t i = 1; i < chain.size(); ++i)
    span += distance(tree.place(chain[i - 1]), tree.place(chain[i]));
  return span;
}

bool is_straight(const IkTree& tree, std::span<const std::uint32_t> chain) {
  return chain.empty() || distance(tree.place(chain.front()), tree.place(chain.back())) >=
                              0.9999F * span_of(tree, chain);
}

/// Of the rotation vectors for `turn`, which lie whole turns apart, the nearest to `last`.
Vec3 arc_near(Quat turn, Vec3 last) {
  const Vec3 arc = to_rotation_vector(turn);
  const Vec3 axis = normalized(length(arc) > 1e-3F ? arc : last);
  return arc + axis * (2 * kPi * std::round(dot(last - arc, axis) / (2 * kPi)));
}

}  // namespace

IkSystem::IkSystem(Setup setup, IkTree tree)
    : setup_(std::move(setup)),
      tree_(std::move(tree)),
      workspace_(tree_),
      history_{.whole = {.added = std::vector<Quat>(tree_.size())},
               .lead = {.added = std::vector<Quat>(tree_.size())},
               .arcs = std::vector<Vec3>(tree_.size()),
               .goals = std::vector<Goal>(setup_.reaches.size())},
      goals_(setup_.reaches.size()),
      cold_(tree_.size()),
      warm_(tree_.size()),
      unswivelled_(tree_.size()),
      arcs_(tree_.size()) {}

void IkSystem::apply(const Evaluation& now) {
  const bool advances = now.moment != Moment::between;
  ticks_.reset();
  if (history_.known && now.moment != Moment::start) ticks_ = advances ? 1 : now.fraction;
  if (advances) history_.known = false;

  const Affine space = world_of(now.world, setup_.space);
  const auto into_tree = inverse(space);
  const float weight = into_tree ? read(now, *into_tree) : 0;
  if (weight == 0) return;
  tree_.start();
  extend_chains(space.linear);
  bool unequal = false;
  for (Goal& goal : goals_) {
    goal.share = goal.weight / weight;
    unequal |= goal.share > 0 && goal.share < 1;
  }
  if (!unequal) recall(history_.whole);
  const float miss = unequal ? solve_unequal_goals(advances) : solve(history_.whole.miss);
  write(now.pose, weight);
  if (!advances) return;
  history_.known = std::isfinite(miss);
  record(history_.whole, miss);
  if (!unequal) history_.lead = history_.whole;
  history_.arcs = arcs_;
  history_.goals = goals_;
}

float IkSystem::read(const Evaluation& now, const Affine& into_tree) {
  for (std::uint32_t j = 0; j < tree_.size(); ++j) {
    const Transform local = now.pose.local(setup_.nodes[j]);
    IkJoint& joint = tree_.joints()[j];
    joint.offset = local.offset;
    joint.rotation = local.rotation;
    joint.shape = to_affine(Transform{.scale = local.scale, .shear = local.shear}).linear;
  }
  float strongest = 0;
  for (std::size_t g = 0; g < goals_.size(); ++g) {
    const IkReach& reach = setup_.reaches[g];
    const float keyed = now.pose.at(Plane::weight, reach.node);
    const Affine target = into_tree * now.world[reach.target];
    const float weight = keyed > 0 && is_finite(target) ? std::min(keyed, 1.0F) : 0;
    goals_[g] = {.weight = weight};
    if (reach.pole) goals_[g].pole = into_tree * now.world[*reach.pole].origin;
    IkGoal& goal = tree_.goals()[g];
    goal.enabled = weight > 0;
    goal.position = target.origin;
    if (goal.orientation) goal.orientation = orientation_of(target.linear);
    strongest = std::max(strongest, weight);
  }
  return strongest;
}

void IkSystem::extend_chains(const Mat3& to_world) {
  stretch_ = 1;
  bool changed = false;
  for (std::size_t g = 0; g < goals_.size(); ++g) {
    const IkReach& reach = setup_.reaches[g];
    Vec3& target = tree_.goals()[g].position;
    const Vec3 root = tree_.place(reach.chain[0]);
    const float span = span_of(tree_, reach.chain), furthest = span * (1 + reach.stretch);
    const float away = distance(root, target);
    const bool aims = setup_.solver == IkSolver::aim || reach.chain.size() == 2;
    const bool falls_short = !aims && tree_.is_even() && away > furthest && std::isfinite(away);
    if (!falls_short && reach.cushion == 0 && reach.stretch == 0) continue;
    const Vec3 line = falls_short ? nearest_direction(target - root, furthest, to_world)
                                  : normalized(target - root);
    const bool extends = reach.cushion > 0 || reach.stretch > 0;
    const Extension extension = extends ? extend(away, span, reach.cushion, reach.stretch)
                                        : Extension{.distance = away, .stretch = 1};
    target = root + line * extension.distance;
    stretch_ = std::max(stretch_, extension.stretch);
    changed = true;
  }
  if (!changed) return;
  for (IkJoint& joint : tree_.joints().subspan(1)) joint.offset *= stretch_;
  tree_.start();
}

float IkSystem::solve(float last_miss) {
  if (!has_closed_form(tree_, setup_.solver))
    return (ticks_ ? solve_smoothly(last_miss) : solve_from_here(kRestartsAtStart, false))
        .miss.total;
  solve_directly();
  return 0;
}

/// The whole pose is blended by the strongest weight, and those goals are solved first. A weaker
/// goal is moved towards where that leaves its tip, so that at a weight of zero it asks for
/// nothing.
float IkSystem::solve_unequal_goals(bool advances) {
  for (std::size_t g = 0; g < goals_.size(); ++g) tree_.goals()[g].enabled = goals_[g].share == 1;
  tree_.start();
  recall(history_.lead);
  const float lead_miss = solve(history_.lead.miss);
  if (advances) record(history_.lead, lead_miss);

  float kept = 1;
  for (std::size_t g = 0; g < goals_.size(); ++g) {
    const float share = goals_[g].share, last_share = history_.goals[g].share;
    if (share == 0 || share == 1) continue;
    if (share < last_share) kept = std::min(kept, share / last_share);
    IkGoal& goal = tree_.goals()[g];
    const Affine& left = tree_.frame(goal.joint);
    goal.enabled = true;
    goal.position = lerp(left.origin, goal.position, share);
    if (goal.orientation)
      goal.orientation = slerp(orientation_of(left.linear), *goal.orientation, share);
  }
  std::ranges::copy(tree_.pose(), cold_.begin());
  tree_.start();
  recall(history_.whole);
  // What a goal has added to the pose fades with its weight, so none is left to vanish at zero.
  for (std::uint32_t j = 0; j < tree_.size(); ++j) {
    if (!tree_.moves(j)) continue;
    const TurnLimit& limit = tree_.joints()[j].limit;
    tree_.set_turn(j, limit.clamp(cold_[j].rotation));
    warm_[j] = limit.between(tree_.pose()[j], warm_[j], kept);
  }
  tree_.update();
  return solve(history_.whole.miss);
}

/// The side that a goal's limb should bend to, or zero if it has no pole.
Vec3 IkSystem::steer(std::size_t goal) {
  const auto& limb = setup_.reaches[goal].limb;
  if (!goals_[goal].pole || !tree_.goals()[goal].enabled) return {};
  const Vec3 root = tree_.place(limb[0]);
  const Vec3 way = tree_.goals()[goal].position - root;
  const Vec3 line = normalized(way, {}), pole = normalized(*goals_[goal].pole - root, {});
  if (!is_finite(line + pole)) return {};
  const Bend last = ticks_ ? history_.goals[goal].bend : Bend{};
  const bool in_plane = setup_.flat && std::abs(line.z) + std::abs(pole.z) < 1e-5F;
  goals_[goal].bend = in_plane ? follow_pole_flat(last, line, pole, length(way) >= tree_.reach())
                               : follow_pole(last, line, pole, ticks_.value_or(0));
  return goals_[goal].bend.side;
}

/// A long limb may lie in an S, whose bulge changes sides at a touch. So from tick to tick it
/// swivels only about as far as its target and its pole's side have moved.
float IkSystem::widest_swivel(std::size_t goal) const {
  if (goals_[goal].straight || setup_.reaches[goal].limb.size() <= 3) return kPi;
  const Bend &now = goals_[goal].bend, &last = history_.goals[goal].bend;
  return kIkReturnRate * ticks_.value_or(0) +
         2 * (distance(now.side, last.side) + distance(now.line, last.line));
}

bool IkSystem::has_pole() const {
  return std::ranges::any_of(goals_, [](const Goal& goal) { return goal.pole.has_value(); });
}

/// Turns a free chain after its target in one piece. Left to a solver it would trail, and end up
/// bent away from its pole.
void IkSystem::carry_to_target() {
  const auto chain = tree_.chain();
  if (chain.empty() || tree_.is_limited() || !has_pole()) return;
  const Vec3 root = tree_.place(chain.front());
  const float nearer = std::min(distance(root, tree_.place(chain.back())),
                                distance(root, tree_.live_goals()[0].position));
  if (nearer > kIkNearRoot * tree_.reach()) aim_root(tree_, {});
}

void IkSystem::solve_directly() {
  const auto live = std::ranges::find(tree_.goals(), true, &IkGoal::enabled);
  const Vec3 side = steer(live - tree_.goals().begin());
  if (setup_.solver == IkSolver::aim || tree_.chain().size() == 2) {
    aim_root(tree_, setup_.flat && tree_.is_planar() ? Vec3{} : side);
  } else {
    bend_limb(tree_, side, setup_.flat);
  }
  tree_.orient_tips();
}

IkReport IkSystem::solve_from_here(std::uint32_t restarts, bool warm) {
  for (std::size_t g = 0; g < goals_.size(); ++g)
    goals_[g].straight = goals_[g].pole && is_straight(tree_, setup_.reaches[g].limb);
  IkSettings settings{
      .solver = setup_.solver, .tolerance = kIkTolerance, .restarts = restarts, .slack = kIkSlack};
  const IkReport report = workspace_.solve(tree_, settings);
  if (!has_pole()) return report;

  std::ranges::copy(tree_.pose(), unswivelled_.begin());
  const bool flat = setup_.flat && tree_.is_planar();
  for (std::size_t g = 0; g < goals_.size(); ++g) {
    const Vec3 side = steer(g);
    if (side == Vec3{}) continue;
    swivel(tree_, setup_.reaches[g].limb, side, flat && std::abs(side.z) < 1e-5F,
           warm ? widest_swivel(g) : kPi);
  }
  // A limit may have stopped the swivel half way, and reaching comes before the pole.
  settings.restarts = 0;
  const IkReport swivelled = workspace_.solve(tree_, settings);
  if (swivelled.miss.total <= report.miss.total + kIkSlack / 4) return swivelled;
  tree_.set_pose(unswivelled_);
  return report;
}

IkReport IkSystem::solve_smoothly(float last_miss) {
  const auto joints = tree_.joints();
  const IkReport cold = solve_from_here(0, false);
  std::ranges::copy(tree_.pose(), cold_.begin());
  const float allowed = kIkReturnRate * *ticks_ + 1e-5F;
  if ((cold.reached || cold.miss.total <= last_miss) && widest_gap(warm_, cold_) <= allowed)
    return cold;

  tree_.set_pose(warm_);
  carry_to_target();
  const IkReport warm = solve_from_here(kRestartsOnTick, true);
  const float acceptable = warm.miss.total + kIkSlack / 4;
  if (cold.miss.total > acceptable) return warm;
  std::ranges::copy(tree_.pose(), warm_.begin());
  const float gap = widest_gap(warm_, cold_);
  if (gap <= allowed) {
    tree_.set_pose(cold_);
    return cold;
  }
  for (std::uint32_t j = 0; j < tree_.size(); ++j) {
    if (tree_.moves(j))
      tree_.set_turn(j, joints[j].limit.between(warm_[j], cold_[j], allowed / gap));
  }
  tree_.update();
  if (const IkReport eased = solve_from_here(0, true); eased.miss.total <= acceptable) return eased;
  tree_.set_pose(warm_);
  return warm;
}

void IkSystem::write(const PoseView& pose, float weight) {
  for (std::uint32_t j = 0; j < tree_.size(); ++j) {
    const IkJoint& joint = tree_.joints()[j];
    const std::uint32_t node = setup_.nodes[j];
    if (j > 0 && stretch_ > 1)
      pose.set_vec3(Plane::offset_x, node,
                    lerp(pose.vec3(Plane::offset_x, node), joint.offset, weight));
    arcs_[j] = {};
    if (!tree_.moves(j)) continue;
    const TurnLimit& limit = joint.limit;
    const Turn allowed = limit.clamp(joint.rotation);
    Quat rotation = tree_.pose()[j].rotation;
    // At full weight every arc ends alike, so the turns that were wound up can be dropped.
    arcs_[j] = arc_near(conjugate(allowed.rotation) * rotation,
                        ticks_ && weight < 1 ? history_.arcs[j] : Vec3{});
    if (weight < 1) {
      const Turn blend =
          limit.kind == TurnLimit::Kind::hinge && !limit.is_endless()
              ? limit.between(allowed, tree_.pose()[j], weight)
              : limit.clamp(allowed.rotation * from_rotation_vector(arcs_[j] * weight));
      // The blend keeps within the limit, but for what the clip itself has past it.
      rotation = slerp(joint.rotation, allowed.rotation, weight) * conjugate(allowed.rotation) *
                 blend.rotation;
    }
    if (std::isfinite(dot(rotation, rotation))) pose.set_rotation(node, rotation);
  }
}

void IkSystem::recall(const Trail& trail) {
  if (has_closed_form(tree_, setup_.solver)) return;
  for (std::uint32_t j = 0; j < tree_.size(); ++j) {
    const IkJoint& joint = tree_.joints()[j];
    warm_[j] = tree_.moves(j) ? joint.limit.clamp(normalized(joint.rotation * trail.added[j]))
                              : tree_.pose()[j];
  }
}

void IkSystem::record(Trail& trail, float miss) const {
  trail.miss = miss;
  for (std::uint32_t j = 0; j < tree_.size(); ++j)
    trail.added[j] = conjugate(tree_.joints()[j].rotation) * tree_.pose()[j].rotation;
}

}  // namespace rigwright
