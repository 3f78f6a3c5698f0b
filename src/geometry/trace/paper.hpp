#pragma once

#include <optional>

#include "geometry/trace/paper_ink.hpp"

namespace rigwright {

/// A scan or photo of a sheet of paper, studied at a size where a stroke is a few pixels wide.
struct Paper {
  /// How many of the picture's pixels, each way, make one of those here.
  int factor = 1;
  ColourPlanes photo;
  PaperInk ink;
  /// Empty if the sheet is blank.
  Mask figure;
};

/// Nothing if the picture is not of paper, or is too small to tell.
[[nodiscard]] std::optional<Paper> study_paper(const Image& picture);

/// The figure on a transparent background, as it would look on white paper in even light.
[[nodiscard]] Image lift_drawing(const Image& picture, const Paper& paper, int threads);

}  // namespace rigwright
