#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/gif/palette.hpp"

namespace rigwright::gif {

/// The colours of any number of frames, in fixed memory.
class Histogram {
 public:
  /// The colours of one cell.
  struct Bin {
    std::uint64_t pixels = 0;
    std::array<std::uint64_t, 3> sums{};
    /// A Boyer-Moore vote: `commonest` has at least `lead` of the pixels.
    std::uint64_t lead = 0;
    Rgb commonest = 0;
  };

  void add(std::span<const Run> frame);

  /// The colours themselves if they fit. Otherwise clusters, split by variance and refined by
  /// Lloyd's method, in which any flat fill keeps its exact colour.
  [[nodiscard]] Palette palette() const;

 private:
  /// For each cell, 1 more than its index in `bins_`, or 0 while it is empty.
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(kCells);
  std::vector<Bin> bins_;
  /// Sorted, and left alone once there are too many.
  std::vector<Rgb> distinct_;
};

}  // namespace rigwright::gif
