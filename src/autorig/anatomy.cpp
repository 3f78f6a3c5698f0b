#include "autorig/anatomy.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "autorig/facing.hpp"
#include "autorig/folded_wing.hpp"
#include "autorig/guess.hpp"
#include "autorig/hints.hpp"
#include "autorig/limbs.hpp"
#include "base/fields.hpp"

namespace rigwright {
namespace autorig {
namespace {

Anatomy lay_out(BodyPlan plan, const Study& study, Reading first, const Head& head, Facing facing) {
  switch (plan) {
    case BodyPlan::biped: return lay_out_biped(study, head, facing);
    case BodyPlan::quadruped: return lay_out_quadruped(study, first, head, facing);
    case BodyPlan::bird: return lay_out_bird(study, first, head, facing);
    case BodyPlan::fish: return lay_out_fish(study, std::move(first.tree), head, facing);
    case BodyPlan::serpent: return lay_out_serpent(study, std::move(first.tree), head, facing);
    case BodyPlan::radial: return lay_out_radial(study, std::move(first.tree), facing);
    case BodyPlan::plant: return lay_out_plant(study, std::move(first.tree), facing);
    case BodyPlan::other: return lay_out_other(study, std::move(first), head, facing);
  }
  std::unreachable();
}

/// Among the earlier chains of the parts given, and the body, the one nearest to where it starts.
std::optional<std::size_t> nearest_chain(const Anatomy& anatomy, std::size_t chain,
                                         std::initializer_list<BodyPart> parts, bool or_body) {
  const Vec2 start = anatomy.chains[chain].joints.front();
  float least = or_body ? distance(start, anatomy.body) : std::numeric_limits<float>::max();
  std::optional<std::size_t> nearest;
  for (std::size_t i = 0; i < chain; ++i) {
    const std::vector<Vec2>& joints = anatomy.chains[i].joints;
    if (!std::ranges::contains(parts, anatomy.chains[i].part)) continue;
    for (std::size_t bone = 0; bone + 1 < joints.size(); ++bone) {
      const float gap = distance(start, nearest_on_segment(start, joints[bone], joints[bone + 1]));
      if (gap < least) std::tie(least, nearest) = std::pair(gap, i);
    }
  }
  return nearest;
}

std::optional<std::size_t> parent_for(const Anatomy& anatomy, std::size_t index) {
  using enum BodyPart;
  const ChainLayout& chain = anatomy.chains[index];
  switch (chain.part) {
    case spine:
    case tail:
    case tentacle: return std::nullopt;
    case neck:
    case head: return nearest_chain(anatomy, index, {spine, neck}, false);
    case ear: return nearest_chain(anatomy, index, {head}, false);
    case leg:
      if (chain.girdle != Girdle::fore) return std::nullopt;
      return nearest_chain(anatomy, index, {spine}, true);
    case arm:
    case branch: return nearest_chain(anatomy, index, {spine}, false);
    case wing:
    case limb: return nearest_chain(anatomy, index, {spine}, true);
    case fin: return nearest_chain(anatomy, index, {tail}, true);
  }
  std::unreachable();
}

/// Puts the chains in order from the trunk outwards, and hangs each from an earlier one.
void join_up(Anatomy& anatomy) {
  std::ranges::stable_sort(anatomy.chains, {}, [](const ChainLayout& chain) {
    const int rank = chain.part == BodyPart::tail ? 2 * std::to_underlying(BodyPart::ear) + 1
                                                  : 2 * std::to_underlying(chain.part);
    return std::tuple(rank, chain.girdle, chain.side);
  });
  for (ChainLayout& chain : anatomy.chains) {
    if (chain.joints.empty()) place_limb_joints(chain, anatomy);
  }
  complete_pairs(anatomy);
  for (std::size_t i = 0; i < anatomy.chains.size(); ++i) {
    anatomy.chains[i].parent = parent_for(anatomy, i);
  }
}

}  // namespace
}  // namespace autorig

Result<Anatomy> find_anatomy(const Image& figure, const AnatomyHints& hints, int threads) {
  using namespace autorig;
  const std::optional<Study> study = study_figure(figure, threads);
  if (!study) return fail("the picture is fully transparent, so there is no figure to rig");
  Tree tree(study->ridges);
  const Head head = find_head(*study, tree);
  Reading first = read_figure(*study, std::move(tree), head, Build::stout);
  const Traits traits = measure_traits(*study, first, head);
  const PlanGuess guess = hints.plan ? PlanGuess{*hints.plan, 1} : guess_plan(traits);
  const Facing facing =
      hints.facing.value_or(guess_facing(guess.plan, *study, first, head, traits.symmetry));

  Anatomy anatomy = lay_out(guess.plan, *study, std::move(first), head, facing);
  anatomy.plan = guess.plan;
  anatomy.sureness = guess.sureness;
  for (const PartHint& hint : hints.parts) apply_hint(anatomy, hint);
  if (anatomy.plan == BodyPlan::bird && facing != Facing::front &&
      !std::ranges::contains(anatomy.chains, BodyPart::wing, &ChainLayout::part)) {
    if (const auto wing = find_folded_wing(figure, *study, anatomy)) apply_hint(anatomy, *wing);
  }
  join_up(anatomy);
  return anatomy;
}

std::vector<std::string> chain_names(const Anatomy& anatomy) {
  std::vector<std::string> stems;
  for (const ChainLayout& chain : anatomy.chains) {
    std::string& name = stems.emplace_back(name_of(chain.part));
    if (chain.girdle != Girdle::none) {
      name += text("_{}", name_of(chain.girdle));
    }
    if (chain.side != BodySide::none) {
      name += text("_{}", name_of(chain.side));
    }
  }
  std::vector<std::string> names = stems;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (std::ranges::count(stems, stems[i]) == 1) continue;
    const auto earlier = std::ranges::count(std::span(stems).first(i), stems[i]);
    names[i] += text("{}", earlier + 1);
  }
  return names;
}

}  // namespace rigwright
