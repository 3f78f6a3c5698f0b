#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/gif/runs.hpp"

namespace rigwright::gif {

/// A GIF has 256 entries, and the last stands for a clear pixel.
inline constexpr std::uint8_t kClearIndex = 255;

[[nodiscard]] constexpr int channel(Rgb colour, int index) { return colour >> (8 * index) & 0xFF; }

/// How much the eye minds an error in red, green and blue.
inline constexpr int kChannelWeights[] = {3, 4, 2};

/// The weighted dot product of `a - origin` and `b - origin`.
[[nodiscard]] constexpr int product_about(Rgb origin, Rgb a, Rgb b) {
  const auto term = [&](int i) {
    return kChannelWeights[i] * (channel(a, i) - channel(origin, i)) *
           (channel(b, i) - channel(origin, i));
  };
  return term(0) + term(1) + term(2);
}

[[nodiscard]] constexpr int squared_distance(Rgb a, Rgb b) { return product_about(a, b, b); }

/// Colours that agree in the top six bits of each channel share a cell.
inline constexpr std::size_t kCells = 1U << 18;
[[nodiscard]] constexpr std::size_t cell_of(Rgb colour) {
  return channel(colour, 0) >> 2 | (channel(colour, 1) >> 2) << 6 | (channel(colour, 2) >> 2) << 12;
}

/// At most 255 colours, arranged for searching.
class Palette {
 public:
  explicit Palette(std::vector<Rgb> colours);

  [[nodiscard]] std::span<const Rgb> colours() const { return colours_; }

  /// The closest entry, and the lowest of equals. A good `guess` only makes it quicker (Orchard,
  /// "A fast nearest-neighbor search algorithm", 1991).
  [[nodiscard]] std::uint8_t nearest(Rgb colour, std::uint8_t guess) const;

  struct Neighbour {
    int distance;
    std::uint8_t entry;
  };

  /// All the other entries, nearest first, with their squared distances.
  [[nodiscard]] std::span<const Neighbour> neighbours_of(std::uint8_t entry) const;

 private:
  std::vector<Rgb> colours_;
  std::vector<Neighbour> neighbours_;
};

}  // namespace rigwright::gif
