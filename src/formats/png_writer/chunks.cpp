#include "formats/png_writer/chunks.hpp"

#include <bit>

#include "base/byte_order.hpp"
#include "formats/png_writer/pixel_deflater.hpp"
#include "formats/zip/deflate.hpp"

namespace rigwright::png {
namespace {

/// Each byte of one less that of the other, with no borrowing between them.
std::uint32_t bytewise_difference(Rgba pixel, Rgba above) {
  constexpr std::uint32_t kTops = 0x8080'8080;
  const auto a = std::bit_cast<std::uint32_t>(pixel), b = std::bit_cast<std::uint32_t>(above);
  return ((a | kTops) - (b & ~kTops)) ^ ((a ^ ~b) & kTops);
}

}  // namespace

void put_chunk(Bytes& file, std::string_view type, ByteView data) {
  put_big_endian(file, data.size(), 4);
  const std::size_t start = file.size();
  file.insert(file.end(), type.begin(), type.end());
  file.insert(file.end(), data.begin(), data.end());
  put_big_endian(file, crc_of(ByteView(file).subspan(start)), 4);
}

Bytes start_file(int width, int height) {
  constexpr std::uint8_t kDepth = 8, kRgbaType = 6;
  Bytes header;
  put_big_endian(header, width, 4);
  put_big_endian(header, height, 4);
  header.insert(header.end(), {kDepth, kRgbaType, 0, 0, 0});
  Bytes file{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
  put_chunk(file, "IHDR", header);
  return file;
}

Bytes packed_rows(const Image& image) {
  constexpr std::uint8_t kUpFilter = 2;
  Bytes packed;
  PixelDeflater deflater(packed);
  const std::vector<Rgba> blank(image.width);
  std::vector<std::uint32_t> filtered(image.width);
  std::span<const Rgba> above = blank;
  for (int y = 0; y < image.height; ++y) {
    const std::span row(&image[0, y], filtered.size());
    for (std::size_t x = 0; x < row.size(); ++x)
      filtered[x] = bytewise_difference(row[x], above[x]);
    deflater.add_byte(kUpFilter);
    deflater.add_pixels(filtered);
    above = row;
  }
  deflater.finish();
  return packed;
}

}  // namespace rigwright::png
