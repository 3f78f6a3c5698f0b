#include "fuzz/bundle.hpp"

#include <algorithm>
#include <ranges>

#include "base/byte_order.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "formats/zip/deflate.hpp"

namespace rigwright::fuzz {
namespace {

Bytes with_sound_checksums(ByteView file) {
  Bytes png(file.begin(), file.end());
  for (std::size_t at = 8; at + 12 <= png.size();) {
    const std::size_t size = big_endian(png, at, 4);
    if (size > png.size() - at - 12) break;
    const std::uint32_t crc = crc_of(ByteView(png).subspan(at + 4, size + 4));
    at += size + 8;
    for (const int shift : {24, 16, 8, 0}) png[at++] = static_cast<std::uint8_t>(crc >> shift);
  }
  return png;
}

Rgba colour_of(char mark) {
  if (mark == ' ') return {};
  if (mark == '.') return {255, 255, 255, 255};
  const auto byte = [&](int factor) { return static_cast<std::uint8_t>(mark * factor); };
  const bool is_digit = mark >= '0' && mark <= '9';
  return {byte(37), byte(101), byte(59),
          static_cast<std::uint8_t>(is_digit ? (mark - '0') * 28 + 1 : 255)};
}

Image sketched(std::string_view sketch) {
  constexpr std::size_t kMostMarks = 48;
  int scale = 1;
  if (sketch.size() > 2 && sketch[0] == 'x' && sketch[2] == '\n') {
    scale = std::clamp(sketch[1] - '0', 1, 5);
    sketch.remove_prefix(3);
  }
  std::vector<std::string_view> rows;
  std::size_t width = 1;
  for (const auto& line : std::views::split(sketch, '\n') | std::views::take(kMostMarks)) {
    width = std::max(width, rows.emplace_back(std::string_view(line).substr(0, kMostMarks)).size());
  }
  if (rows.empty()) rows.emplace_back();
  Image image(static_cast<int>(width) * scale, static_cast<int>(rows.size()) * scale);
  for (int y = 0; y < image.height; ++y) {
    const std::string_view row = rows[y / scale];
    for (int x = 0; x < std::ssize(row) * scale; ++x) image[x, y] = colour_of(row[x / scale]);
  }
  return image;
}

}  // namespace

Bundle::Bundle(ByteView input) {
  for (const auto& piece : std::views::split(chars_of(input), std::string_view("\n@@ "))) {
    const std::string_view part(piece);
    if (part.data() == chars_of(input).data()) {
      first.assign(part.begin(), part.end());
      continue;
    }
    const std::string_view name = part.substr(0, part.find('\n'));
    const ByteView file = bytes_of(part.substr(std::min(name.size() + 1, part.size())));
    others.emplace_back(
        name, name.ends_with(".png") ? as_picture(file) : Bytes(file.begin(), file.end()));
  }
}

SideFiles Bundle::side_files() const {
  return [this](std::string_view wanted) -> Result<Bytes> {
    for (const auto& [name, file] : others) {
      if (name == wanted) return file;
    }
    return fail("there is no file {}", in_quotes(wanted));
  };
}

Bytes as_picture(ByteView file) {
  if (chars_of(file).starts_with("\xFF\xD8\xFF")) return {file.begin(), file.end()};
  if (chars_of(file).starts_with("\x89PNG")) return with_sound_checksums(file);
  return encode_png(sketched(chars_of(file))).value();
}

}  // namespace rigwright::fuzz
