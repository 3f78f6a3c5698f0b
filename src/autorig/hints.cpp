#include "autorig/hints.hpp"

#include <utility>

#include "autorig/grids.hpp"
#include "autorig/joints.hpp"
#include "autorig/limbs.hpp"

namespace rigwright::autorig {
namespace {

/// The longest way through a shape, from the end by which it joins the body.
Flesh flesh_of(const medial::Silhouette& shape, BodyPart part, const Anatomy& anatomy) {
  Tree tree(medial::trace_ridges(shape, {}));
  Vec2 root = anatomy.body;
  const auto head = std::ranges::find(anatomy.chains, BodyPart::head, &ChainLayout::part);
  if (head != anatomy.chains.end() && (part == BodyPart::arm || part == BodyPart::wing)) {
    root = head->joints[0];
  }
  tree.hang_from(tree.furthest());
  Flesh flesh = tree.flesh(tree.root(), tree.furthest());
  if (distance(flesh.back().position, root) < distance(flesh.front().position, root)) {
    std::ranges::reverse(flesh);
  }
  // The axis runs into a corner, but a joint belongs in the middle of the end.
  const float radius = radius_at_rank(std::span(flesh).first(flesh.size() / 2 + 1), 0.6F);
  std::size_t first = 0;
  while (first < flesh.size() / 4 && flesh[first].radius < 0.8F * radius) ++first;
  flesh.erase(flesh.begin(), flesh.begin() + static_cast<std::ptrdiff_t>(first));
  return flesh;
}

}  // namespace

void apply_hint(Anatomy& anatomy, const PartHint& hint) {
  const std::optional<medial::Silhouette> shape = medial::make_silhouette(hint.mask);
  if (!shape) return;
  ChainLayout limb{.part = hint.part,
                   .side = hint.side,
                   .girdle = hint.girdle,
                   .flesh = flesh_of(*shape, hint.part, anatomy),
                   .pixels = hint.mask};
  if (hint.part == BodyPart::leg) sink_hip(limb, anatomy.trunk, anatomy.bounds.diagonal() / 300);
  if (!comes_apart(hint.part)) limb.joints = place_joints(limb.flesh, 3);

  const auto is_same = [&](const ChainLayout& chain) {
    return chain.part == hint.part && chain.side == hint.side && chain.girdle == hint.girdle &&
           hint.side != BodySide::none;
  };
  const auto is_under = [&](const ChainLayout& chain) {
    const auto inside =
        std::ranges::count_if(std::span(chain.flesh).subspan(chain.buried),
                              [&](auto& disc) { return pixel_at(hint.mask, disc.position) != 0; });
    const bool is_axial = chain.part == BodyPart::spine || chain.part == BodyPart::neck;
    return !is_axial && chain.pixels.cells.empty() &&
           2 * static_cast<std::size_t>(inside) > chain.flesh.size() - chain.buried;
  };
  // If the guess had a pair the wrong way round, the other of the two stays, under the other name.
  const auto same = std::ranges::find_if(anatomy.chains, is_same);
  const auto under = std::ranges::find_if(anatomy.chains, is_under);
  if (same != anatomy.chains.end() && under != anatomy.chains.end() && same->part == under->part) {
    std::swap(same->side, under->side);
    std::swap(same->girdle, under->girdle);
  }
  std::erase_if(anatomy.chains, [&](const ChainLayout& c) { return is_same(c) || is_under(c); });
  anatomy.chains.push_back(std::move(limb));
}

}  // namespace rigwright::autorig
