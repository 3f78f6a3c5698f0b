#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "document/document.hpp"

namespace rigwright {

/// Control points that ranges join, directly or through others.
struct RangeSystem {
  /// The nearest node above them all, in whose space they are measured.
  NodeId space = NodeId::none;
  /// Breadth first, so that linked points stand close together.
  std::vector<NodeId> points;
  /// Indices into `Document::ranges`, in order.
  std::vector<std::uint32_t> ranges;
};

[[nodiscard]] std::vector<RangeSystem> range_systems(const Document& document);

/// For each range, the start of the link that its angle turns with, if there is one.
[[nodiscard]] std::vector<NodeId> lead_points(const Document& document);

/// A link as it lies at rest, in the terms that its range uses.
struct LinkMeasure {
  NodeId from = NodeId::none;
  NodeId to = NodeId::none;
  NodeId space = NodeId::none;
  NodeId lead = NodeId::none;
  float length = 0;
  /// Degrees, from the same direction as `Range::zero_angle`.
  float angle = 0;
  bool mirrored = false;
};

/// One for each of the Document's ranges.
[[nodiscard]] std::vector<LinkMeasure> measure_links(const Document& document);

/// Re-parenting, or adding or removing a range, can change the space or the leading link that other
/// ranges are measured by. Given `measure_links` from before such an edit, this restates their
/// bounds in the new terms, so that no point has to move.
void restate_ranges(Document& document, const std::vector<LinkMeasure>& before);

}  // namespace rigwright
