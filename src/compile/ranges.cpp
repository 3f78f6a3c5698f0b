#include "document/range_systems.hpp"

#include <map>

#include "compile/passes.hpp"

namespace rigwright {
namespace {

/// The solver's matrix grows with the square of a densely linked system.
constexpr std::size_t kMostLinkedPoints = 1000;

Result<> check_range(const Context& context, const Range& range) {
  std::vector<std::string> names;
  for (const NodeId end : {range.from, range.to}) {
    RW_ASSIGN(const std::uint32_t number, within("a range", context.number_of(end)));
    const Node& node = *context.nodes[number];
    names.push_back(in_quotes(node.name));
    if (!node.as<Point>())
      return fail("a range joins control points, and {} is not one", names.back());
  }
  const auto refuse = [&](std::string_view why) {
    return fail("the range from {} to {}: {}", names[0], names[1], why);
  };
  const auto ordered = [](Vec2 bounds) { return is_finite(bounds) && bounds.x <= bounds.y; };
  if (range.from == range.to) return refuse("it needs two different points");
  if (range.distance && !(ordered(*range.distance) && range.distance->x >= 0)) {
    return refuse("its distance must be [least, greatest], neither below 0");
  }
  if ((range.angle && !ordered(*range.angle)) || !std::isfinite(range.zero_angle)) {
    return refuse("its angle must be [least, greatest], in degrees");
  }
  return {};
}

std::vector<Link> links_of(const Document& document, const RangeSystem& system,
                           const std::vector<NodeId>& leads) {
  std::map<NodeId, std::uint32_t> numbers;
  for (const NodeId point : system.points) numbers.emplace(point, numbers.size());
  std::vector<Link> links;
  for (const std::uint32_t i : system.ranges) {
    const Range& range = document.ranges[i];
    Link& link = links.emplace_back(Link{.from = numbers[range.from], .to = numbers[range.to]});
    if (range.distance) {
      link.shortest = range.distance->x;
      link.longest = range.distance->y;
    }
    if (range.angle) {
      link.middle = radians(range.zero_angle + (range.angle->x + range.angle->y) / 2);
      link.spread = radians(range.angle->y - range.angle->x) / 2;
      if (leads[i] != NodeId::none) link.lead = numbers[leads[i]];
    }
  }
  return links;
}

std::vector<RangeConstraint::Member> members_of(const Context& context, const Rig& rig,
                                                const RangeSystem& system) {
  // Ordered by number, which puts parents first.
  std::map<std::int32_t, RangeConstraint::Member> found;
  for (std::uint32_t point = 0; point < system.points.size(); ++point) {
    const auto number = static_cast<std::int32_t>(*context.number_of(system.points[point]));
    found[number].point = point;
    found[number].fixed = context.nodes[number]->as<Point>()->fixed;
    for (std::int32_t above = rig.parents[number];
         above != kNoParent && context.nodes[above]->id != system.space;
         above = rig.parents[above]) {
      if (!found.try_emplace(above).second) break;
    }
  }
  std::vector<RangeConstraint::Member> members;
  std::map<std::int32_t, std::int32_t> indices;
  for (auto [number, member] : found) {
    member.node = number;
    if (const auto parent = indices.find(rig.parents[number]); parent != indices.end())
      member.parent = parent->second;
    indices[number] = static_cast<std::int32_t>(members.size());
    members.push_back(member);
  }
  return members;
}

/// A point's own rotation matters only if another of the system hangs under it, so it is free to be
/// driven by where the points end up.
Access access_of(const std::vector<RangeConstraint::Member>& members) {
  Access access;
  for (const RangeConstraint::Member& member : members) {
    if (member.point) access.writes.push_back({member.node, Property::offset});
    if (member.parent == kNoParent) continue;
    for (const Property property : kTransformProperties)
      access.reads.push_back({members[member.parent].node, property});
  }
  return access;
}

}  // namespace

Result<> plan_ranges(const Context& context, const Rig& rig, std::vector<PlannedConstraint>& plan) {
  const Document& document = context.document;
  for (const Range& range : document.ranges) RW_TRY(check_range(context, range));
  const std::vector<NodeId> leads = lead_points(document);
  std::uint64_t bytes = 0;
  for (const RangeSystem& system : range_systems(document)) {
    const std::string label =
        text("the ranges on {}", in_quotes(rig.names[*context.number_of(system.points[0])]));
    if (system.points.size() > kMostLinkedPoints) {
      return fail("{} join {} points, and {} is the most; use a soft mesh instead", label,
                  system.points.size(), kMostLinkedPoints);
    }
    auto members = members_of(context, rig, system);
    Access access = access_of(members);
    // Many systems may each span the same long chain of nodes.
    bytes += std::span(members).size_bytes() + std::span(access.reads).size_bytes();
    RW_TRY(within(label, context.limits.check(&Limits::bytes, bytes)));
    plan.push_back({RangeConstraint(std::move(members), system.points.size(),
                                    links_of(document, system, leads)),
                    label, std::move(access)});
  }
  return {};
}

}  // namespace rigwright
