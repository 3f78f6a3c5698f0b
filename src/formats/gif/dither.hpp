#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/gif/palette.hpp"

namespace rigwright::gif {

/// Shows a colour that lies between two entries as an ordered pattern of them. A pixel's index
/// depends on its colour and place alone, so nothing still can flicker. Threads may share one.
class Dither {
 public:
  explicit Dither(Palette palette);

  [[nodiscard]] Grid<std::uint8_t> index(std::span<const Run> runs, int width, int height);

 private:
  /// `far` covers `share` 64ths of the pixels.
  struct Mix {
    Rgb colour = ~Rgb{0};
    std::uint8_t near = 0, far = 0, share = 0;
  };

  /// The two entries that suit the centre of a cell.
  struct alignas(4) Cell {
    std::uint8_t near = 0, far = 0;
    bool is_known = false;
    /// Whether the centre is so far from every entry that the same two suit the whole cell.
    bool is_remote = false;
  };

  [[nodiscard]] std::uint8_t partner(Rgb colour, std::uint8_t near) const;
  [[nodiscard]] Cell cell_about(Rgb colour);
  [[nodiscard]] Mix mix_for(Rgb colour);

  Palette palette_;
  /// Filled as they are met. Threads that race store the same value.
  std::vector<std::atomic<Cell>> cells_;
};

}  // namespace rigwright::gif
