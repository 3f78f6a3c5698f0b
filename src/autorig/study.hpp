#pragma once

#include <optional>
#include <vector>

#include "autorig/eyes.hpp"
#include "autorig/ink.hpp"
#include "autorig/ramp.hpp"
#include "geometry/medial/ridges.hpp"
#include "geometry/trace/mask.hpp"

namespace rigwright::autorig {

/// A figure's shape and colours at a fixed resolution, so that no guess depends on its size.
struct Study {
  /// With its holes, as drawn.
  Mask drawn;
  medial::Silhouette shape;
  /// On the same cells. The ink's width is in cells too.
  Image colours;
  Ink ink;
  std::vector<Eye> eyes;
  /// The axis of `shape`, down to its small limbs.
  std::vector<medial::RidgePoint> ridges;

  /// The diagonal of its box, and its area, in pixels.
  [[nodiscard]] float size() const { return shape.bounds.diagonal(); }
  [[nodiscard]] float area() const;

  /// From 0 on the ground to 1 at its top.
  [[nodiscard]] float height_of(Vec2 place) const {
    return (place.y - shape.bounds.low.y) / shape.bounds.size().y;
  }

  /// Transparent outside the figure.
  [[nodiscard]] Rgba colour_at(Vec2 place) const;

  /// Where a straight walk leaves all but the thinnest of the figure, or has gone `limit`. It does
  /// not follow a tongue or a whisker whose radius is under `thin`.
  [[nodiscard]] Vec2 walk_out(Vec2 from, Vec2 way, float limit, float thin = 0) const;

  /// The same figure with only the cells of `kept`, which is `drawn` with cuts made in it.
  [[nodiscard]] Study with_cells(Mask kept) const;
};

/// Nothing if no pixel can be seen.
[[nodiscard]] std::optional<Study> study_figure(const Image& figure, int threads = 1);

}  // namespace rigwright::autorig
