#include "layers/assembly.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright::layers {
namespace {

/// Only the largest layers can be parts of the body, which bounds the pairs to compare.
constexpr std::size_t kMostSegments = 96;

using Segments = std::vector<const Segment*>;

template <class Test>
Segments those_that(const Segments& segments, const Test& test) {
  Segments chosen;
  std::ranges::copy_if(segments, std::back_inserter(chosen),
                       [&](const Segment* s) { return test(*s); });
  return chosen;
}

/// Null if none scores above 0.
template <class Score>
const Segment* best_of(const Segments& segments, const Score& score) {
  std::pair<float, const Segment*> best{0, nullptr};
  for (const Segment* segment : segments) {
    if (const float points = score(*segment); points > best.first) best = {points, segment};
  }
  return best.second;
}

bool lies_within(const Segment& inner, const Segment& outer) {
  return inner.blob.area() < outer.blob.area() && share_on(inner.blob, outer.blob) > 0.85F;
}

/// Both legs in one layer are not one limb.
bool is_in_two_pieces(const Blob& blob) {
  std::vector<Region> regions = find_regions(blob.near).regions;
  std::ranges::sort(regions, std::greater(), &Region::area);
  return regions.size() > 1 && 3 * regions[1].area > regions[0].area;
}

/// What is much more slender than the arm that ends in it, or much larger, is in its hand.
bool ends_in_a_prop(const SegmentChain& chain, const Blob& trunk) {
  if (chain.size() < 2 || chain.back()->meaning.kind != LayerKind::unknown) return false;
  const Blob& last = chain.back()->blob;
  const Blob& before = chain[chain.size() - 2]->blob;
  const bool is_bulky =
      chain.size() > 2 && last.area() > 3 * before.area() && last.centre.y > trunk.box.low.y;
  return is_bulky || last.slenderness() > std::max(6.0F, 2 * before.slenderness());
}

class Assembler {
 public:
  Assembler(Assembly& assembly, const Stack& stack) : body_(assembly) {
    for (const auto& segment : body_.segments) all_.push_back(segment.get());
    free_ = those_that(all_, [&](const Segment& segment) { return !is_coat(segment, stack); });
    if (free_.empty()) free_ = all_;
  }

  void run() {
    find_trunk();
    find_head();
    if (body_.head) find_neck_and_face();
    find_limbs();
  }

 private:
  /// Line work or shading, or a lesser layer of a group that is one part of the body.
  [[nodiscard]] bool is_coat(const Segment& segment, const Stack& stack) const {
    const Meaning& own = segment.meaning;
    if (stack.sheets[segment.sheet].layer->blend != BlendMode::normal ||
        own.kind == LayerKind::shadow)
      return true;
    return std::ranges::any_of(all_, [&](const Segment* other) {
      const bool is_same_part = other->meaning.kind == own.kind &&
                                other->meaning.rank == own.rank && other->group == segment.group;
      const bool is_lesser =
          own.is_paint || (is_limb(own.kind) && segment.group && own.side == other->meaning.side &&
                           own.depth == other->meaning.depth);
      if (!is_same_part || !is_lesser || other->blob.area() <= segment.blob.area()) return false;
      return share_on(segment.blob, other->blob) > (own.is_paint ? 0.4F : 0.97F);
    });
  }

  void take(const Segment* segment) { std::erase(free_, segment); }

  /// Unnamed, it is the large part that most others stick out from.
  void find_trunk() {
    body_.trunk =
        those_that(free_, [](const Segment& s) { return s.meaning.kind == LayerKind::torso; });
    const Vec2 middle = shape_of_all(free_).centre;
    const auto score = [&](const Segment& segment) {
      const LayerKind kind = segment.meaning.kind;
      const Segments sticking_out = those_that(free_, [&](const Segment& other) {
        const float share = share_on(other.blob, segment.blob);
        return share > 0 && share < 0.85F && other.blob.area() > 0.03F * segment.blob.area();
      });
      // A cape touches as many, but lies behind them all.
      const bool is_among = !sticking_out.empty() && sticking_out.front()->depth < segment.depth &&
                            sticking_out.back()->depth > segment.depth;
      const float by_name = kind == LayerKind::unknown || kind == LayerKind::garment ? 1
                            : kind == LayerKind::armour || kind == LayerKind::head   ? 0.3F
                                                                                     : 0.03F;
      return by_name * (is_among ? 1.6F : 1) * static_cast<float>(2 + sticking_out.size()) *
             std::sqrt(segment.blob.area()) /
             (1 + distance(segment.blob.centre, middle) / segment.blob.reach);
    };
    if (body_.trunk.empty()) body_.trunk = {best_of(free_, score)};
    for (const Segment* segment : body_.trunk) take(segment);
    for (const Segment* segment : Segments(free_)) {
      if (!is_limb(segment->meaning.kind) || segment->meaning.kind == LayerKind::ear ||
          segment->meaning.is_paint)
        continue;
      if (!is_in_two_pieces(segment->blob)) continue;
      body_.trunk.push_back(segment);
      take(segment);
    }
  }

  /// Unnamed, it is a large round part off the ground, most likely one that has features on it.
  void find_head() {
    const Blob trunk = shape_of_all(body_.trunk);
    body_.head = best_of(free_, [](const Segment& s) {
      return s.meaning.kind == LayerKind::head ? s.blob.area() : 0;
    });
    const auto score = [&](const Segment& segment) {
      const Blob& blob = segment.blob;
      const bool is_unnamed = segment.meaning.kind == LayerKind::unknown;
      if (!is_unnamed && segment.meaning.kind != LayerKind::headgear) return 0.0F;
      const auto features = std::ranges::count_if(free_, [&](const Segment* other) {
        return other->depth > segment.depth && lies_within(*other, segment);
      });
      // A hat sits on a head that is drawn in the trunk's layer, and the eyes are then on that.
      const bool is_apt = blob.area() > 0.15F * trunk.area() && blob.slenderness() < 3 &&
                          blob.centre.y > trunk.box.low.y + 0.35F * trunk.box.size().y &&
                          share_on(blob, trunk) < 0.6F && gap_between(blob, trunk) < blob.reach;
      const bool is_hat = features == 0 && std::ranges::any_of(all_, [&](const Segment* other) {
                            const LayerKind kind = other->meaning.kind;
                            return (kind == LayerKind::eye || kind == LayerKind::mouth) &&
                                   trunk.holds(other->blob.centre);
                          });
      if (!is_apt || is_hat) return 0.0F;
      return blob.area() / blob.slenderness() * (features > 0 ? 3 : 1) * (is_unnamed ? 1 : 0.5F);
    };
    if (!body_.head) body_.head = best_of(free_, score);
    take(body_.head);
  }

  void find_neck_and_face() {
    const Blob trunk = shape_of_all(body_.trunk);
    const Blob& head = body_.head->blob;
    const Vec2 across = perpendicular(normalized(head.centre - trunk.centre));
    const auto width = [&](const Blob& blob) {
      const auto [low, high] =
          std::ranges::minmax(blob.places, {}, [&](Vec2 p) { return dot(p, across); });
      return dot(high - low, across);
    };
    const auto is_between = [&](const Segment& s) {
      return s.meaning.kind == LayerKind::unknown && share_on(s.blob, head) > 0 &&
             share_on(s.blob, trunk) > 0 &&
             distance(s.blob.centre, nearest_on_segment(s.blob.centre, head.centre, trunk.centre)) <
                 0.35F * head.reach;
    };
    body_.neck = best_of(free_, [&](const Segment& s) {
      if (s.meaning.kind == LayerKind::neck) return 100 * s.blob.area();
      const bool is_needed = share_on(head, trunk) < 0.02F && width(s.blob) < 0.9F * width(head);
      return is_needed && is_between(s) ? s.blob.area() : 0;
    });
    take(body_.neck);
    body_.face = those_that(free_, [&](const Segment& s) {
      const LayerKind kind = s.meaning.kind;
      if (kind == LayerKind::eye || kind == LayerKind::mouth || kind == LayerKind::head)
        return true;
      if (kind == LayerKind::headgear) return share_on(s.blob, head) > 0.1F;
      const bool is_worn = s.blob.area() > 0.3F * head.area() && share_on(s.blob, head) > 0 &&
                           distance(s.blob.centre, head.centre) < 0.8F * head.reach;
      return kind == LayerKind::unknown && (is_worn || lies_within(s, *body_.head) ||
                                            (is_between(s) && share_on(s.blob, head) > 0.2F));
    });
    for (const Segment* segment : body_.face) take(segment);
  }

  /// Whether an unnamed layer that joins no other stands out enough to be a limb.
  [[nodiscard]] bool stands_out(const Segment& segment, const Blob& host, bool is_on_head) const {
    const Blob& blob = segment.blob;
    const float held = share_on(blob, host);
    if (held == 0 || held > 0.7F || blob.area() < 0.02F * host.area()) return false;
    if (blob.area() > host.area() && blob.slenderness() < 3) return false;
    const float out = distance(blob.centre, contact_of(blob, host).centre) / blob.reach;
    if (is_on_head && (out < 0.45F || blob.slenderness() < 2)) return false;
    const Blob others =
        shape_of_all(those_that(all_, [&](const Segment& s) { return &s != &segment; }));
    const auto alone =
        std::ranges::count_if(blob.places, [&](Vec2 p) { return !others.touches(p); });
    return out > 0.15F && static_cast<float>(alone) > 0.08F * blob.area();
  }

  void find_limbs() {
    const Blob trunk = shape_of_all(body_.trunk);
    Segments core = body_.trunk;
    if (body_.head) core.push_back(body_.head);
    const Segments loose = those_that(free_, [](const Segment& s) {
      return s.meaning.kind == LayerKind::unknown || is_limb(s.meaning.kind);
    });
    for (SegmentChain& chain : string_segments(loose, trunk, shape_of_all(core))) {
      const auto named = std::ranges::find_if(
          chain, [](const Segment* s) { return s->meaning.kind != LayerKind::unknown; });
      const BodyPart part = named == chain.end() ? BodyPart::limb : part_of((*named)->meaning.kind);
      while (ends_in_a_prop(chain, trunk)) chain.pop_back();
      const Blob& first = chain[0]->blob;
      const bool may_be_ear = part == BodyPart::ear || part == BodyPart::limb;
      const bool is_on_head = body_.head && may_be_ear && share_on(first, trunk) == 0 &&
                              gap_between(first, body_.head->blob) < gap_between(first, trunk);
      const Blob& host = is_on_head ? body_.head->blob : trunk;
      const bool is_named = part != BodyPart::limb;
      if (gap_between(first, host) > (is_named ? 0.6F * first.reach : 2)) continue;
      // A whole limb is often called a foot or a hand; some languages have one word for both.
      const bool is_whole_limb = chain[0]->meaning.rank == 2 && first.slenderness() > 4 &&
                                 first.reach > 0.6F * host.reach && share_on(first, host) < 0.7F;
      if (chain.size() == 1 &&
          (is_named ? chain[0]->meaning.rank > 0 && part != BodyPart::branch && !is_whole_limb
                    : !stands_out(*chain[0], host, is_on_head)))
        continue;
      if (!is_named && share_on(shape_of_all(chain), host) > 0.9F) continue;
      LimbLine line = trace_limb(chain, host);
      if (line.length() < 4) continue;
      body_.limbs.push_back(
          {is_on_head ? BodyPart::ear : part, std::move(chain), std::move(line), is_on_head});
    }
  }

  Assembly& body_;
  Segments all_;
  /// Those that have no place in the body yet.
  Segments free_;
};

}  // namespace

Blob shape_of_all(std::span<const Segment* const> segments) {
  std::vector<const Blob*> blobs;
  for (const Segment* segment : segments) blobs.push_back(&segment->blob);
  return united(blobs);
}

std::optional<Assembly> assemble(const Stack& stack) {
  std::vector<std::size_t> sheets;
  for (std::size_t i = 0; i < stack.sheets.size(); ++i) {
    if (stack.sheets[i].shown) sheets.push_back(i);
  }
  if (sheets.empty()) return std::nullopt;
  std::ranges::stable_sort(sheets, std::greater(), [&](std::size_t i) {
    return std::pair(is_body(stack.sheets[i].meaning.kind),
                     stack.sheets[i].pixels().image.cells.size());
  });
  sheets.resize(std::min(sheets.size(), kMostSegments));
  std::ranges::sort(sheets);

  int left = stack.art->width, top = stack.art->height, right = 0, bottom = 0;
  for (const std::size_t i : sheets) {
    const PixelBox box = stack.sheets[i].pixels().box();
    left = std::min(left, box.left);
    top = std::min(top, box.top);
    right = std::max(right, box.left + box.width);
    bottom = std::max(bottom, box.top + box.height);
  }
  Assembly assembly{.board =
                        Board::over({left, top, right - left, bottom - top}, stack.art->height)};
  for (const std::size_t i : sheets) {
    const Sheet& sheet = stack.sheets[i];
    // An alternative belongs where its switch does.
    const auto group =
        sheet.holders.empty() ? sheet.layer->group : stack.art->groups[sheet.holders[0]].parent;
    assembly.segments.push_back(std::make_unique<Segment>(i, assembly.segments.size(),
                                                          sheet.meaning, group,
                                                          blob_of(sheet.pixels(), assembly.board)));
  }
  Assembler(assembly, stack).run();
  return assembly;
}

}  // namespace rigwright::layers
