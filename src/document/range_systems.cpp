#include "document/range_systems.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace rigwright {
namespace {

/// A document's tree by position, with one more place at the end for what is above the top.
class Ancestry {
 public:
  explicit Ancestry(const Document& document)
      : nodes_(document.nodes), index_(document), depths_(nodes_.size() + 1) {
    for (const Node& node : nodes_) parents_.push_back(position_of(node.parent));
    depths_.back() = 1;
    std::vector<std::size_t> line;
    for (std::size_t start = 0; start < nodes_.size(); ++start) {
      for (std::size_t at = start; depths_[at] == 0; at = parents_[at]) line.push_back(at);
      for (; !line.empty(); line.pop_back())
        depths_[line.back()] = depths_[parents_[line.back()]] + 1;
    }
  }

  [[nodiscard]] NodeId nearest_above_all(const std::vector<NodeId>& points) const {
    std::size_t common = parent_of(points.front());
    for (const NodeId point : points) {
      for (std::size_t other = parent_of(point); other != common;) {
        std::size_t& lower = depths_[other] > depths_[common] ? other : common;
        lower = parents_[lower];
      }
    }
    return common < nodes_.size() ? nodes_[common].id : NodeId::none;
  }

 private:
  [[nodiscard]] std::size_t position_of(NodeId id) const {
    return index_.find(id).value_or(nodes_.size());
  }
  [[nodiscard]] std::size_t parent_of(NodeId id) const {
    const std::size_t at = position_of(id);
    return at < nodes_.size() ? parents_[at] : at;
  }

  const std::vector<Node>& nodes_;
  NodeIndex index_;
  std::vector<std::size_t> parents_;
  std::vector<std::size_t> depths_;
};

Vec3 position_in(const Document& document, NodeId point, NodeId space) {
  Vec3 position;
  for (const Node* node = document.find(point); node && node->id != space;
       node = document.find(node->parent)) {
    position = to_affine(node->local()) * position;
  }
  return position;
}

void restate(Range& range, const LinkMeasure& was, const LinkMeasure& now) {
  if (range.distance && was.length > 0) *range.distance *= now.length / was.length;
  const float turned = std::remainder(was.angle - range.zero_angle, 360.0F);
  const bool flipped = was.mirrored != now.mirrored;
  range.zero_angle = now.angle - (flipped ? -turned : turned);
  if (range.angle && flipped) range.angle = Vec2{-range.angle->y, -range.angle->x};
}

}  // namespace

std::vector<RangeSystem> range_systems(const Document& document) {
  if (document.ranges.empty()) return {};
  const Ancestry ancestry(document);
  std::unordered_map<NodeId, std::vector<std::uint32_t>> touching;
  for (std::uint32_t i = 0; i < document.ranges.size(); ++i) {
    touching[document.ranges[i].from].push_back(i);
    touching[document.ranges[i].to].push_back(i);
  }
  std::vector<RangeSystem> systems;
  std::unordered_set<NodeId> seen;
  for (const Range& first : document.ranges) {
    if (!seen.insert(first.from).second) continue;
    RangeSystem& system = systems.emplace_back(RangeSystem{.points = {first.from}});
    for (std::size_t next = 0; next < system.points.size(); ++next) {
      const NodeId point = system.points[next];
      for (const std::uint32_t i : touching[point]) {
        const Range& range = document.ranges[i];
        if (range.from == point) system.ranges.push_back(i);
        const NodeId other = range.from == point ? range.to : range.from;
        if (seen.insert(other).second) system.points.push_back(other);
      }
    }
    std::ranges::sort(system.ranges);
    system.space = ancestry.nearest_above_all(system.points);
  }
  return systems;
}

std::vector<NodeId> lead_points(const Document& document) {
  std::unordered_map<NodeId, std::vector<NodeId>> leading_to;
  for (const Range& range : document.ranges) leading_to[range.to].push_back(range.from);
  std::vector<NodeId> leads;
  for (const Range& range : document.ranges) {
    const std::vector<NodeId>& starts = leading_to[range.from];
    const auto lead = std::ranges::find_if(starts, [&](NodeId start) { return start != range.to; });
    leads.push_back(lead == starts.end() ? NodeId::none : *lead);
  }
  return leads;
}

std::vector<LinkMeasure> measure_links(const Document& document) {
  const std::vector<NodeId> leads = lead_points(document);
  std::vector<LinkMeasure> measures(document.ranges.size());
  for (const RangeSystem& system : range_systems(document)) {
    const Mat3 axes = document.rest_world(system.space).linear;
    const auto at = [&](NodeId point) { return position_in(document, point, system.space); };
    for (const std::uint32_t i : system.ranges) {
      const Range& range = document.ranges[i];
      const Vec3 link = at(range.to) - at(range.from);
      const float lead = leads[i] == NodeId::none ? 0 : heading(xy(at(range.from) - at(leads[i])));
      measures[i] = {.from = range.from,
                     .to = range.to,
                     .space = system.space,
                     .lead = leads[i],
                     .length = length(link),
                     .angle = degrees(wrap_angle(heading(xy(link)) - lead)),
                     .mirrored = cross(xy(axes.x), xy(axes.y)) < 0};
    }
  }
  return measures;
}

void restate_ranges(Document& document, const std::vector<LinkMeasure>& before) {
  const std::vector<LinkMeasure> after = measure_links(document);
  // Edits keep the ranges' order, so the search for each goes on from the last.
  auto was = before.begin();
  for (std::size_t i = 0; i < after.size(); ++i) {
    const LinkMeasure& now = after[i];
    was = std::find_if(was, before.end(),
                       [&](const LinkMeasure& m) { return m.from == now.from && m.to == now.to; });
    if (was == before.end()) return;
    const bool same = was->space == now.space && was->lead == now.lead &&
                      was->length == now.length && was->angle == now.angle &&
                      was->mirrored == now.mirrored;
    if (!same) restate(document.ranges[i], *was, now);
  }
}

}  // namespace rigwright
