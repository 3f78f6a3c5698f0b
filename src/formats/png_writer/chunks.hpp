#pragma once

#include <cstdint>
#include <string_view>

#include "base/bytes.hpp"
#include "base/image.hpp"

namespace rigwright::png {

// What still and animated PNGs share. Follows the PNG specification, third edition.

void put_chunk(Bytes& file, std::string_view type, ByteView data);

/// The signature and the header of a file of 8-bit RGBA.
[[nodiscard]] Bytes start_file(int width, int height);

/// Filtered and deflated, for IDAT and fdAT chunks.
[[nodiscard]] Bytes packed_rows(const Image& image);

}  // namespace rigwright::png
