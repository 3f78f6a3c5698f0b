#pragma once

#include <cstdint>
#include <span>

#include "base/bytes.hpp"
#include "formats/gif/palette.hpp"

/// The parts of a GIF, each made apart from the others so that frames can be packed in parallel.
namespace rigwright::gif {

/// What happens to a frame when the next is shown.
enum class Disposal : std::uint8_t { keep, erase };

/// The header, the palette and the request to repeat for ever.
[[nodiscard]] Bytes start_file(int width, int height, std::span<const Rgb> palette);

/// One frame, cropped to what is not clear. `delay` is in hundredths of a second.
[[nodiscard]] Bytes frame_block(const Grid<std::uint8_t>& indices, int delay, Disposal disposal);

inline constexpr std::uint8_t kTrailer = 0x3B;

}  // namespace rigwright::gif
