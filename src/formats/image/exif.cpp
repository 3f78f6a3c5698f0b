#include "base/byte_order.hpp"
#include "base/pixels.hpp"
#include "formats/image/decoders.hpp"

namespace rigwright::codec {
namespace {

/// Tag 0x0112 of the first directory, from 1 to 8, as the EXIF 2.3 standard numbers them.
std::uint64_t orientation_in(ByteView tiff) {
  if (chars_of(tiff).starts_with(std::string_view("Exif\0\0", 6))) tiff = tiff.subspan(6);
  const bool is_big = chars_of(tiff).starts_with("MM");
  const auto number = [&](std::uint64_t at, std::size_t size) -> std::uint64_t {
    if (at + size > tiff.size()) return 0;
    return is_big ? big_endian(tiff, at, size) : little_endian(tiff, at, size);
  };
  if (number(2, 2) != 42) return 1;
  const std::uint64_t directory = number(4, 4);
  for (std::uint64_t i = 0; i < number(directory, 2); ++i) {
    const std::uint64_t entry = directory + 2 + 12 * i;
    // The standard asks for a SHORT, but some phones write a LONG.
    const bool is_long = number(entry + 2, 2) == 4;
    if (number(entry, 2) == 0x0112) return number(entry + 8, is_long ? 4 : 2);
  }
  return 1;
}

}  // namespace

std::pair<int, int> upright_size(int width, int height, ByteView exif) {
  const std::uint64_t orientation = orientation_in(exif);
  return orientation >= 5 && orientation <= 8 ? std::pair(height, width) : std::pair(width, height);
}

Image upright(Image stored, ByteView exif) {
  const std::uint64_t orientation = orientation_in(exif);
  if (orientation < 2 || orientation > 8) return stored;

  const bool transposed = orientation >= 5;
  const bool flip_x = orientation % 4 >= 2;
  const bool flip_y = orientation % 4 == 3 || orientation % 4 == 0;
  Image shown =
      transposed ? Image(stored.height, stored.width) : Image(stored.width, stored.height);
  // In strips, so that what is read down the stored columns stays in cache.
  constexpr int kStrip = 64;
  for (int left = 0; left < shown.width; left += kStrip) {
    for_each_pixel({left, 0, std::min(kStrip, shown.width - left), shown.height},
                   [&](int x, int y) {
                     const int u = flip_x ? shown.width - 1 - x : x;
                     const int v = flip_y ? shown.height - 1 - y : y;
                     shown[x, y] = transposed ? stored[v, u] : stored[u, v];
                   });
  }
  return shown;
}

}  // namespace rigwright::codec
