#include "layers/chains.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace rigwright::layers {
namespace {

struct Link {
  std::size_t a = 0, b = 0;
  Vec2 place;
  float score = 0;
};

/// 1 if `place` is at the blob's rim, and 0 if it is in its middle.
float outwardness(const Blob& blob, Vec2 place) {
  const Vec2 way = normalized(place - blob.centre);
  float extent = 1;
  for (const Vec2 cell : blob.places) extent = std::max(extent, dot(cell - blob.centre, way));
  return std::min(distance(place, blob.centre) / extent, 1.0F);
}

bool names_forbid(const Meaning& a, const Meaning& b) {
  const bool both_named = a.kind != LayerKind::unknown && b.kind != LayerKind::unknown;
  return a.side * b.side < 0 || a.depth * b.depth < 0 ||
         (both_named && (a.kind != b.kind || (a.rank && a.rank == b.rank)));
}

/// Nothing if the two cannot be neighbours in a limb. They `are_close` in the stack if at most one
/// layer is between them, and that is no part of the trunk or the head.
std::optional<Link> link_between(const Segment& a, const Segment& b, const Blob& trunk,
                                 bool are_close) {
  if (names_forbid(a.meaning, b.meaning)) return std::nullopt;
  const bool is_named = a.meaning.kind != LayerKind::unknown && a.meaning.kind == b.meaning.kind &&
                        a.meaning.rank != b.meaning.rank;
  const float least_reach = std::min(a.blob.reach, b.blob.reach);
  if (distance(a.blob.centre, b.blob.centre) > 1.5F * (a.blob.reach + b.blob.reach))
    return std::nullopt;
  const float gap = gap_between(a.blob, b.blob);
  if (gap > (is_named ? least_reach : 0)) return std::nullopt;

  const Vec2 place = meeting_place(a.blob, b.blob);
  const Vec2 to_a = a.blob.centre - place, to_b = b.blob.centre - place;
  const float out_a = outwardness(a.blob, place), out_b = outwardness(b.blob, place);
  const bool is_lengthwise =
      std::max(length(to_a) / a.blob.reach, length(to_b) / b.blob.reach) > 0.45F;
  const bool lead_apart = dot(normalized(to_a), normalized(to_b)) < 0.3F;
  const bool is_end_to_end = std::min(out_a, out_b) > 0.25F && std::max(out_a, out_b) > 0.55F &&
                             is_lengthwise && lead_apart;
  if (!is_named && !is_end_to_end) return std::nullopt;

  const float apart = std::abs(static_cast<float>(a.depth) - static_cast<float>(b.depth));
  if (!is_named && trunk.touches(place)) {
    // Capes, props and other limbs all cross there, so an elbow over the trunk needs more to show.
    const auto [small, large] = std::minmax({a.blob.area(), b.blob.area()});
    const float buried = std::max(share_on(a.blob, trunk), share_on(b.blob, trunk));
    const bool are_kin = are_close || (a.group && a.group == b.group) || buried > 0.7F;
    const bool both_sprout_there = trunk.holds(place) && buried < 0.35F;
    if (large > 4 * small || !are_kin || both_sprout_there) return std::nullopt;
  }
  float score = out_a + out_b + 1 / apart - gap / least_reach;
  if (a.group && b.group) score += a.group == b.group ? 0.5F : -0.5F;
  if (is_named) {
    const bool skips =
        a.meaning.rank && b.meaning.rank && std::abs(*a.meaning.rank - *b.meaning.rank) > 1;
    score += skips ? 1 : 3;
  }
  if (score < 1.75F) return std::nullopt;
  // Parts of one limb overlap well, where those of two limbs only graze each other at their rims.
  const float shared = contact_of(a.blob, b.blob).area / std::min(a.blob.area(), b.blob.area());
  score +=
      std::min(shared / 0.15F, 1.0F) - std::max(out_a - 0.7F, 0.0F) - std::max(out_b - 0.7F, 0.0F);
  return Link{.place = place, .score = score};
}

/// Takes the best links first, as Kruskal's algorithm does, but only one at each end of a segment.
std::vector<std::vector<Link>> choose_links(std::span<const Segment* const> segments,
                                            const Blob& trunk) {
  std::vector<Link> offers;
  for (std::size_t a = 0; a < segments.size(); ++a) {
    for (std::size_t b = a + 1; b < segments.size(); ++b) {
      const bool are_close = b - a <= 2 && segments[b]->depth - segments[a]->depth == b - a;
      if (const auto link = link_between(*segments[a], *segments[b], trunk, are_close)) {
        offers.push_back({a, b, link->place, link->score});
      }
    }
  }
  std::ranges::stable_sort(offers, std::greater(), &Link::score);
  std::vector<std::vector<Link>> links(segments.size());
  std::vector<std::size_t> chain(segments.size());
  std::iota(chain.begin(), chain.end(), 0);
  const auto has_free_end = [&](std::size_t at, Vec2 place) {
    if (links[at].size() != 1) return links[at].empty();
    const Segment& segment = *segments[at];
    const Vec2 centre = segment.blob.centre;
    return segment.meaning.rank != 2 && segment.meaning.rank != 0 &&
           dot(normalized(place - centre), normalized(links[at][0].place - centre)) < -0.2F;
  };
  for (const auto& [a, b, place, score] : offers) {
    if (chain[a] == chain[b] || !has_free_end(a, place) || !has_free_end(b, place)) continue;
    std::ranges::replace(chain, std::size_t{chain[b]}, std::size_t{chain[a]});
    links[a].push_back({a, b, place, score});
    links[b].push_back({b, a, place, score});
  }
  return links;
}

/// How well the trunk holds a segment. Of two that it holds alike, the higher is the start.
float hold_on(const Segment& segment, const Blob& trunk) {
  const float height = segment.blob.centre.y / static_cast<float>(trunk.mask.height);
  return std::min(share_on(segment.blob, trunk), 0.1F) + 0.2F * height -
         gap_between(segment.blob, trunk) / segment.blob.reach;
}

void turn_outwards(SegmentChain& chain, const Blob& trunk) {
  const auto rank = [](const Segment* segment) {
    return segment->meaning.rank ? static_cast<float>(*segment->meaning.rank) : 0.5F;
  };
  const float by_name = rank(chain.back()) - rank(chain.front());
  if (by_name < 0 ||
      (by_name == 0 && hold_on(*chain.back(), trunk) > hold_on(*chain.front(), trunk))) {
    std::ranges::reverse(chain);
  }
}

/// Where a chain is an arm whose hand hangs on a leg, the index of the leg's first segment.
std::optional<std::size_t> leg_under_arm(const SegmentChain& chain, const Blob& trunk,
                                         float ground) {
  const Box& body = trunk.box;
  const bool is_upright = body.size().y > body.size().x;
  const bool starts_high = chain.front()->blob.box.high.y > lerp(body.low.y, body.high.y, 0.65F);
  const bool stands = chain.back()->blob.box.low.y < lerp(ground, body.low.y, 0.3F);
  if (!is_upright || !starts_high || !stands) return std::nullopt;
  for (std::size_t i = chain.size() - 1; i > 0 && chain[i]->meaning.kind == LayerKind::unknown;
       --i) {
    const Contact hip = contact_of(chain[i]->blob, trunk);
    if (hip.area > 0) return hip.centre.y < trunk.centre.y ? std::optional(i) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

std::vector<SegmentChain> string_segments(std::span<const Segment* const> segments,
                                          const Blob& trunk, const Blob& core) {
  const std::vector<std::vector<Link>> links = choose_links(segments, trunk);
  std::vector<SegmentChain> chains;
  std::vector<bool> taken(segments.size());
  for (std::size_t start = 0; start < segments.size(); ++start) {
    if (taken[start] || links[start].size() > 1) continue;
    SegmentChain chain;
    std::vector<float> scores;
    for (std::size_t at = start; !taken[at];) {
      taken[at] = true;
      chain.push_back(segments[at]);
      const auto next =
          std::ranges::find_if(links[at], [&](const Link& link) { return !taken[link.b]; });
      if (next == links[at].end()) break;
      scores.push_back(next->score);
      at = next->b;
    }
    // Two legs whose feet touch lead from the trunk and back to it.
    if (chain.size() >= 4 && share_on(chain.front()->blob, core) > 0 &&
        share_on(chain.back()->blob, core) > 0) {
      const auto cut = chain.begin() + (std::ranges::min_element(scores) - scores.begin()) + 1;
      chains.emplace_back(cut, chain.end());
      chain.erase(cut, chain.end());
    }
    chains.push_back(std::move(chain));
  }
  float ground = trunk.box.low.y;
  for (const Segment* segment : segments) ground = std::min(ground, segment->blob.box.low.y);
  for (std::size_t i = 0; i < chains.size(); ++i) {
    turn_outwards(chains[i], core);
    if (const std::optional<std::size_t> cut = leg_under_arm(chains[i], trunk, ground)) {
      SegmentChain leg(chains[i].begin() + static_cast<std::ptrdiff_t>(*cut), chains[i].end());
      chains[i].resize(*cut);
      chains.push_back(std::move(leg));
    }
  }
  return chains;
}

}  // namespace rigwright::layers
