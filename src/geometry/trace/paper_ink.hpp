#pragma once

#include <array>
#include <optional>

#include "geometry/trace/mask.hpp"

namespace rigwright {

/// Red, green and blue, from 0 to 255.
using ColourPlanes = std::array<Grid<float>, 3>;

/// What is drawn on a sheet of paper, whatever the light on it.
struct PaperInk {
  /// Strokes and paint, with stray marks, but not the table that the sheet lies on.
  Mask marks;
  /// Where the paper shows bare.
  Mask bare;
  /// The printed rules, where nothing is drawn over them.
  Mask rules;
  bool is_ruled = false;
  /// Whether a table or the like shows round the sheet.
  bool has_surround = false;
};

/// Nothing if the picture does not look like pale, smooth paper.
[[nodiscard]] std::optional<PaperInk> find_paper_ink(const ColourPlanes& photo);

}  // namespace rigwright
