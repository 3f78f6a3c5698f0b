#pragma once

#include "geometry/trace/mask.hpp"

namespace rigwright {

/// The distance from each pixel to the nearest one of the mask: 0 in it. Unlike `distance_inside`,
/// it takes no notice of the border up to `reach`, beyond which it may fall short.
[[nodiscard]] Grid<float> distance_to(const Mask& mask, int reach);

/// The pixels within `radius` of the mask.
[[nodiscard]] Mask grown(const Mask& mask, float radius);

/// The pixels of the mask that are further than `depth` from any other, and from the border.
[[nodiscard]] Mask deeper_than(const Mask& mask, float depth);

/// Adds all that the mask encloses.
void fill_holes(Mask& mask);

/// The pixels of one of the `regions` of a mask the size of `like`.
[[nodiscard]] Mask region_mask(const Regions& regions, std::size_t region, const Mask& like);

/// Whether a filled shape is a large quadrilateral, to within the share `slack` of its area.
[[nodiscard]] bool is_sheet_shaped(const Mask& shape, float slack);

}  // namespace rigwright
