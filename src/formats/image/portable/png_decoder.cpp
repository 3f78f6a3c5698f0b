// Follows the PNG specification, third edition.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

#include "base/byte_order.hpp"
#include "formats/image/decoders.hpp"
#include "formats/image/portable/portable.hpp"
#include "formats/zip/deflate.hpp"

namespace rigwright::codec::portable {
namespace {

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1A\n";

enum class PngType : std::uint8_t { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

struct PngChunks {
  std::uint32_t width = 0, height = 0, depth = 0, channels = 0;
  PngType type = PngType::rgba;
  bool interlaced = false;
  ByteView palette, transparency, exif;
  std::vector<ByteView> data;

  [[nodiscard]] std::size_t row_bytes(std::uint32_t pixels) const {
    return (std::uint64_t{pixels} * channels * depth + 7) / 8;
  }
};

/// The pixels of one pass of an interlaced picture, or all those of a plain one.
struct PngPass {
  std::uint32_t left, top, across, down;

  [[nodiscard]] std::uint32_t columns(const PngChunks& png) const {
    return (png.width + across - 1 - left) / across;
  }
  [[nodiscard]] std::uint32_t rows(const PngChunks& png) const {
    return columns(png) == 0 ? 0 : (png.height + down - 1 - top) / down;
  }
};

std::vector<PngPass> passes_of(const PngChunks& png) {
  if (!png.interlaced) return {{0, 0, 1, 1}};
  return {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
          {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
}

Result<> read_png_header(ByteView header, const Limits& limits, PngChunks& png) {
  constexpr std::array<std::uint32_t, 7> kChannels{1, 0, 3, 1, 2, 0, 4};
  if (header.size() != 13 || header[9] >= kChannels.size()) return damaged("PNG", "a bad header");
  png.width = big_endian(header, 0, 4);
  png.height = big_endian(header, 4, 4);
  png.depth = header[8];
  png.type = static_cast<PngType>(header[9]);
  png.channels = kChannels[header[9]];
  png.interlaced = header[12] == 1;
  const bool packed = png.channels == 1 && (png.depth == 1 || png.depth == 2 || png.depth == 4);
  const bool whole = png.depth == 8 || (png.depth == 16 && png.type != PngType::palette);
  if (png.channels == 0 || !(packed || whole) || png.width == 0 || png.height == 0 ||
      header[10] != 0 || header[11] != 0 || header[12] > 1) {
    return damaged("PNG", "a bad header");
  }
  return check_size(png.width, png.height, limits);
}

/// As in libpng, the first of each that is valid and in its place counts.
void read_png_extra(std::string_view name, ByteView body, PngChunks& png) {
  if (name == "tRNS" && png.transparency.empty() && png.data.empty()) {
    const bool fits =
        png.type == PngType::palette
            ? body.size() <= std::min<std::size_t>(png.palette.size() / 3, 1U << png.depth)
            : body.size() == std::size_t{2} * png.channels;
    if (fits) png.transparency = body;
  }
  const std::string_view start = chars_of(body).substr(0, 4);
  const bool is_tiff =
      start == std::string_view("MM\0*", 4) || start == std::string_view("II*\0", 4);
  if (name == "eXIf" && png.exif.empty() && is_tiff) png.exif = body;
}

Result<> read_png_palette(ByteView body, PngChunks& png) {
  if (!png.palette.empty() || !png.data.empty() || body.size() % 3 != 0 || body.size() > 768) {
    return damaged("PNG", "a bad palette");
  }
  png.palette = body;
  return {};
}

/// Four letters, of which the third is a capital.
bool is_chunk_name(std::string_view name) {
  const auto is_letter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
  return std::ranges::all_of(name, is_letter) && name[2] <= 'Z';
}

Result<PngChunks> read_png_chunks(ByteView file, const Limits& limits) {
  if (file.size() < kPngSignature.size()) return cut_short("PNG");
  if (!chars_of(file).starts_with(kPngSignature)) return damaged("PNG", "a bad signature");
  PngChunks png;
  bool past_data = false;
  for (ByteView rest = file.subspan(kPngSignature.size());;) {
    const std::size_t size = big_endian(rest, 0, 4);
    if (rest.size() < 12 || size > rest.size() - 12) return cut_short("PNG");
    const std::string_view name = chars_of(rest.subspan(4, 4));
    const ByteView body = rest.subspan(8, size);
    const bool sound = crc_of(rest.subspan(4, size + 4)) == big_endian(rest, size + 8, 4);
    rest = rest.subspan(size + 12);
    const bool is_critical = (name[0] & 0x20) == 0;
    if (!is_chunk_name(name)) return damaged("PNG", "a chunk has no name");
    // As in libpng, a wrong checksum is fatal only if the pixels depend on the chunk.
    const bool is_idle = name == "IEND" || (name == "PLTE" && png.type != PngType::palette);
    if (!sound && is_critical && !is_idle) return damaged("PNG", "a checksum is wrong");
    if (!sound && !is_critical) continue;
    if ((name == "IHDR") != (png.width == 0)) return damaged("PNG", "a misplaced header");
    if (name == "IHDR") RW_TRY(read_png_header(body, limits, png));
    if (name == "PLTE" && png.type == PngType::palette) RW_TRY(read_png_palette(body, png));
    read_png_extra(name, body, png);
    past_data = past_data || (name != "IDAT" && !png.data.empty());
    if (name == "IDAT" && !past_data) png.data.push_back(body);
    if (name == "IEND") return png;
    if (is_critical && name != "IHDR" && name != "PLTE" && name != "IDAT") {
      return damaged("PNG", "a critical chunk of an unknown kind");
    }
  }
}

int paeth(int left, int up, int corner) {
  const int to_left = std::abs(up - corner), to_up = std::abs(left - corner);
  const int to_corner = std::abs(left + up - 2 * corner);
  if (to_left <= to_up && to_left <= to_corner) return left;
  return to_up <= to_corner ? up : corner;
}

bool unfilter(std::uint8_t filter, std::span<std::uint8_t> row, ByteView above, std::size_t step) {
  const auto add = [&](const auto& predict) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const bool inside = i >= step;
      row[i] += predict(inside ? row[i - step] : 0, above[i], inside ? above[i - step] : 0);
    }
  };
  if (filter == 1) add([](int left, int, int) { return left; });
  if (filter == 2) add([](int, int up, int) { return up; });
  if (filter == 3) add([](int left, int up, int) { return (left + up) / 2; });
  if (filter == 4) add(paeth);
  return filter <= 4;
}

Rgba png_pixel(const PngChunks& png, ByteView row, std::size_t x) {
  const std::uint32_t top = (1U << png.depth) - 1;
  const auto sample = [&](std::size_t channel) -> std::uint32_t {
    const std::size_t i = x * png.channels + channel;
    if (png.depth == 8) return row[i];
    if (png.depth == 16) return big_endian(row, 2 * i, 2);
    return row[i * png.depth / 8] >> (8 - png.depth - i * png.depth % 8) & top;
  };
  const auto byte = [&](std::size_t channel) {
    return static_cast<std::uint8_t>((sample(channel) * 255 + top / 2) / top);
  };
  const auto keyed_alpha = [&]() -> std::uint8_t {
    if (png.transparency.size() != std::size_t{2} * png.channels) return 255;
    for (std::size_t c = 0; c < png.channels; ++c) {
      if (sample(c) != (big_endian(png.transparency, 2 * c, 2) & top)) return 255;
    }
    return 0;
  };
  switch (png.type) {
    case PngType::grey: return {byte(0), byte(0), byte(0), keyed_alpha()};
    case PngType::grey_alpha: return {byte(0), byte(0), byte(0), byte(1)};
    case PngType::rgb: return {byte(0), byte(1), byte(2), keyed_alpha()};
    case PngType::rgba: return {byte(0), byte(1), byte(2), byte(3)};
    case PngType::palette: break;
  }
  const std::size_t index = sample(0);
  const auto entry = [&](std::size_t c) {
    return static_cast<std::uint8_t>(big_endian(png.palette, 3 * index + c, 1));
  };
  return {entry(0), entry(1), entry(2),
          index < png.transparency.size() ? png.transparency[index] : std::uint8_t{255}};
}

Result<Bytes> filtered_rows(const PngChunks& png) {
  std::size_t size = 0;
  for (const PngPass& pass : passes_of(png)) {
    size += pass.rows(png) * (1 + png.row_bytes(pass.columns(png)));
  }
  Bytes packed;
  for (const ByteView part : png.data) packed.insert(packed.end(), part.begin(), part.end());
  std::optional<Bytes> rows = zlib_inflated(packed, size);
  if (!rows) return damaged("PNG", "its pixels do not unpack");
  return *std::move(rows);
}

}  // namespace

Result<std::pair<int, int>> measure_png(ByteView file, const Limits& limits) {
  RW_ASSIGN(const PngChunks png, read_png_chunks(file, limits));
  return upright_size(static_cast<int>(png.width), static_cast<int>(png.height), png.exif);
}

Result<Image> decode_png(ByteView file, const Limits& limits) {
  RW_ASSIGN(const PngChunks png, read_png_chunks(file, limits));
  if (png.type == PngType::palette && png.palette.empty()) return damaged("PNG", "no palette");
  RW_ASSIGN(Bytes rows, filtered_rows(png));
  Image image(static_cast<int>(png.width), static_cast<int>(png.height));
  const Bytes blank(png.row_bytes(png.width));
  std::span<std::uint8_t> rest = rows;
  for (const PngPass& pass : passes_of(png)) {
    const std::uint32_t columns = pass.columns(png);
    ByteView above = blank;
    for (std::uint32_t y = 0; y < pass.rows(png); ++y) {
      const std::span row = rest.subspan(1, png.row_bytes(columns));
      if (!unfilter(rest[0], row, above, png.row_bytes(1))) return damaged("PNG", "a bad filter");
      Rgba* out = &image[static_cast<int>(pass.left), static_cast<int>(pass.top + y * pass.down)];
      if (png.type == PngType::rgba && png.depth == 8 && pass.across == 1) {
        std::memcpy(static_cast<void*>(out), row.data(), row.size());
      } else {
        for (std::size_t x = 0; x < columns; ++x) out[x * pass.across] = png_pixel(png, row, x);
      }
      above = row;
      rest = rest.subspan(1 + row.size());
    }
  }
  return upright(std::move(image), png.exif);
}

}  // namespace rigwright::codec::portable
