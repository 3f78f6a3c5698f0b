#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "compile/bounds.hpp"
#include "compile/joint_limits.hpp"
#include "compile/passes.hpp"
#include "runtime/ik_system.hpp"

namespace rigwright {
namespace {

/// A Jacobian grows with the joints times the goals, and is factored many times a tick.
constexpr std::size_t kMostIkJoints = 256;

/// An IK node, with the nodes that it names as numbers in the Rig.
struct IkChain {
  const Ik* ik = nullptr;
  std::string name;
  IkReach reach;
  /// From the root to the tip, and those of them that it turns.
  std::vector<std::uint32_t> path;
  std::vector<std::uint32_t> turned;
};

using IkGroup = std::vector<IkChain>;

Result<> check_ik_span(std::size_t nodes) {
  if (nodes <= kMostIkJoints) return {};
  return fail("it spans more than {} nodes, which is the most; split the chain", kMostIkJoints);
}

Result<> trace_ik_path(const Context& context, const Rig& rig, IkChain& chain) {
  const Ik& ik = *chain.ik;
  RW_ASSIGN(const std::uint32_t root, context.number_of(ik.root));
  RW_ASSIGN(const std::uint32_t tip, context.number_of(ik.tip));
  const auto name = [&](std::uint32_t n) { return in_quotes(context.nodes[n]->name); };
  if (rig.kinds[root] != NodeKind::bone) return fail("its root {} must be a bone", name(root));
  if (tip == root || !context.is_within(tip, root)) {
    return fail("its root {} is not above its tip {}; choose a bone that the tip hangs from",
                name(root), name(tip));
  }
  for (chain.path = {tip}; chain.path.back() != root;) {
    chain.path.push_back(rig.parents[chain.path.back()]);
    RW_TRY(check_ik_span(chain.path.size()));
  }
  std::ranges::reverse(chain.path);
  for (const std::uint32_t n : chain.path) {
    const bool bends = rig.kinds[n] == NodeKind::bone && (n == root || ik.solver != IkSolver::aim);
    if (n == tip ? ik.orient : bends) chain.turned.push_back(n);
  }
  const std::size_t bones = chain.turned.size() - (ik.orient ? 1 : 0);
  if (ik.solver == IkSolver::two_bone && bones != 2) {
    return fail("two_bone needs two bones from {} to {}, and there are {}; use the solver auto",
                name(root), name(tip), bones);
  }
  return {};
}

Result<IkChain> read_ik_chain(const Context& context, const Rig& rig, std::uint32_t node) {
  const Ik& ik = *context.nodes[node]->as<Ik>();
  IkChain chain{&ik,
                in_quotes(context.nodes[node]->name),
                {.node = node, .cushion = ik.cushion, .stretch = ik.stretch}};
  RW_TRY(check_bounds(ik));
  RW_TRY(trace_ik_path(context, rig, chain));
  RW_ASSIGN(chain.reach.target, context.number_of(ik.target));
  if (ik.pole != NodeId::none) {
    RW_ASSIGN(chain.reach.pole, context.number_of(ik.pole));
  }
  for (const NodeId id : {ik.target, ik.pole}) {
    if (id == NodeId::none || !context.is_within(*context.number_of(id), chain.path[0])) continue;
    return fail("a cycle: {} would move with the chain that follows it; put it outside {}",
                in_quotes(context.document.find(id)->name),
                in_quotes(context.nodes[chain.path[0]]->name));
  }
  return chain;
}

/// Chains that turn a bone in common make a group, whose first has the topmost root. An `aim` stays
/// alone, and runs before the chains that start at its bone or lower.
std::vector<IkGroup> group_ik_chains(std::vector<IkChain> chains) {
  std::ranges::stable_sort(chains, {}, [](const IkChain& chain) {
    return std::pair{chain.path[0], chain.ik->solver != IkSolver::aim};
  });
  std::vector<IkGroup> groups;
  std::map<std::uint32_t, std::size_t> turned_by;
  for (IkChain& chain : chains) {
    // Every earlier root is at or above this one, so a chain that shares any bone shares this root.
    std::size_t group = groups.size();
    if (chain.ik->solver != IkSolver::aim) {
      group = turned_by.try_emplace(chain.path[0], group).first->second;
      for (const std::uint32_t n : chain.turned) turned_by[n] = group;
    }
    if (group == groups.size()) groups.emplace_back();
    groups[group].push_back(std::move(chain));
  }
  return groups;
}

std::size_t count_turning(const IkGroup& group, std::uint32_t node) {
  return std::ranges::count_if(
      group, [&](const IkChain& chain) { return std::ranges::binary_search(chain.turned, node); });
}

/// In order, which puts parents first.
Result<std::vector<std::uint32_t>> nodes_of_group(const IkGroup& group) {
  if (group.size() > IkTree::kMostGoals) {
    return fail("{} chains share its bones, and {} is the most; start some lower down",
                group.size(), IkTree::kMostGoals);
  }
  std::vector<std::uint32_t> nodes;
  for (const IkChain& chain : group) {
    if (group.size() > 1 && chain.ik->stretch > 0) {
      return fail("{} shares bones with another chain, so it cannot stretch; start it lower down",
                  chain.name);
    }
    nodes.insert(nodes.end(), chain.path.begin(), chain.path.end());
  }
  sort_unique(nodes);
  RW_TRY(check_ik_span(nodes.size()));
  return nodes;
}

IkSystem build_ik_system(const Rig& rig, const IkGroup& group,
                         const std::vector<std::uint32_t>& nodes,
                         const std::vector<TurnLimit>& limits) {
  const auto joint_of = [&](std::uint32_t node) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(nodes, node) - nodes.begin());
  };
  std::vector<IkJoint> joints;
  joints.reserve(nodes.size());
  for (const std::uint32_t n : nodes) {
    joints.push_back(
        {.parent = joints.empty() ? -1 : static_cast<std::int32_t>(joint_of(rig.parents[n])),
         .turns = count_turning(group, n) > 0,
         .limit = limits[n]});
  }
  IkSystem::Setup setup{.space = rig.parents[nodes[0]],
                        .nodes = nodes,
                        .solver = group[0].ik->solver,
                        .flat = rig.space == Space::flat};
  std::vector<IkGoal> goals;
  for (const IkChain& chain : group) {
    const std::uint32_t tip = chain.path.back();
    IkReach& reach = setup.reaches.emplace_back(chain.reach);
    for (const std::uint32_t n : chain.path) {
      if (n != tip && !std::ranges::binary_search(chain.turned, n)) continue;
      reach.chain.push_back(joint_of(n));
      if (count_turning(group, n) > 1) reach.limb.clear();
      if (n == tip || count_turning(group, n) == 1) reach.limb.push_back(joint_of(n));
    }
    goals.push_back({.joint = joint_of(tip),
                     .orientation = chain.ik->orient ? std::optional(Quat{}) : std::nullopt});
    if (chain.ik->solver != setup.solver) setup.solver = IkSolver::automatic;
  }
  if (group.size() > 1 &&
      (setup.solver == IkSolver::automatic || setup.solver == IkSolver::two_bone))
    setup.solver = IkSolver::damped;
  return {std::move(setup), IkTree(std::move(joints), std::move(goals))};
}

/// A tip that is not oriented gives only its offset, so its rotation is free to be driven.
Access ik_access(const Rig& rig, const IkGroup& group) {
  Access access{.worlds = {rig.parents[group[0].path[0]]}};
  for (const IkChain& chain : group) {
    access.reads.push_back({chain.reach.node, Property::weight});
    access.worlds.push_back(chain.reach.target);
    if (chain.reach.pole) access.worlds.push_back(*chain.reach.pole);
    for (const std::uint32_t n : chain.path) {
      const bool is_bare_tip = n == chain.path.back() && !chain.ik->orient;
      for (const Property property : kTransformProperties) {
        if (!is_bare_tip || property == Property::offset) access.reads.push_back({n, property});
      }
      if (chain.ik->stretch > 0 && n != chain.path[0])
        access.writes.push_back({n, Property::offset});
    }
    for (const std::uint32_t n : chain.turned) {
      access.writes.push_back({n, Property::rotate});
      access.writes.push_back({n, Property::orientation});
    }
  }
  return access;
}

}  // namespace

Result<> plan_ik(const Context& context, const Rig& rig, std::vector<PlannedConstraint>& plan) {
  RW_ASSIGN(const std::vector<TurnLimit> limits, compile_joint_limits(context));
  std::vector<IkChain> chains;
  for (std::uint32_t n = 0; n < context.nodes.size(); ++n) {
    if (rig.kinds[n] != NodeKind::ik) continue;
    RW_ASSIGN(chains.emplace_back(), within(text("the IK {}", in_quotes(context.nodes[n]->name)),
                                            read_ik_chain(context, rig, n)));
  }
  for (const IkGroup& group : group_ik_chains(std::move(chains))) {
    const std::string label = text("the IK {}", group[0].name);
    RW_ASSIGN(const auto nodes, within(label, nodes_of_group(group)));
    plan.push_back(
        {IkConstraint(build_ik_system(rig, group, nodes, limits)), label, ik_access(rig, group)});
  }
  return {};
}

}  // namespace rigwright
