#pragma once

#include <cstdint>
#include <vector>

#include "base/image.hpp"

namespace rigwright::gif {

/// Red, green and blue, a byte each from the lowest.
using Rgb = std::uint32_t;

/// Neighbouring pixels of a row that a GIF shows alike.
struct Run {
  Rgb colour : 24;
  std::uint32_t clear : 1;
  std::uint32_t length : 7;
};

/// A frame as a GIF can hold it: a pixel keeps its own colour or is clear. The edge of solid art is
/// cut at half alpha, a faint thin line is drawn whole, and a broad faint area is stippled.
/// Nothing is blended with a matte, so edges have no fringe on any page. It is never larger than
/// the image, and drawn art takes about a tenth of that.
[[nodiscard]] std::vector<Run> runs_of(const Image& image);

}  // namespace rigwright::gif
