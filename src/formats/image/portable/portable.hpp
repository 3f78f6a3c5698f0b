#pragma once

#include "formats/image/image.hpp"

/// Decoders for WebAssembly, where libpng and libjpeg-turbo are not to be had, and where a
/// browser's own would spoil alpha and differ from one browser to the next. They give those
/// libraries' pixels exactly, so a picture gets the same rig in the studio as on the command line.
namespace rigwright::codec::portable {

[[nodiscard]] Result<Image> decode_png(ByteView file, const Limits& limits);
[[nodiscard]] Result<std::pair<int, int>> measure_png(ByteView file, const Limits& limits);

/// Baseline or progressive, with Huffman coding and 8-bit samples.
[[nodiscard]] Result<Image> decode_jpeg(ByteView file, const Limits& limits);
[[nodiscard]] Result<std::pair<int, int>> measure_jpeg(ByteView file, const Limits& limits);

}  // namespace rigwright::codec::portable
