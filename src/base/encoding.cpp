#include "base/encoding.hpp"

#include <algorithm>

namespace rigwright {
namespace {

void append_utf8(std::string& out, std::uint32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const int tail = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out += static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)));
  for (int i = tail - 1; i >= 0; --i) out += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string from_utf16(ByteView bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> std::uint32_t {
    if (at + 1 >= bytes.size()) return 0;
    return big_endian ? bytes[at] << 8 | bytes[at + 1] : bytes[at + 1] << 8 | bytes[at];
  };
  std::string out;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    std::uint32_t code = unit(at);
    if ((code & 0xFC00) == 0xD800 && (unit(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
    } else if ((code & 0xF800) == 0xD800) {
      code = 0xFFFD;
    }
    append_utf8(out, code);
  }
  return out;
}

std::string from_utf32(ByteView bytes, bool big_endian) {
  std::string out;
  for (std::size_t at = 0; at + 3 < bytes.size(); at += 4) {
    std::uint32_t code = 0;
    for (std::size_t i = 0; i < 4; ++i) code = code << 8 | bytes[at + (big_endian ? i : 3 - i)];
    append_utf8(out, code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0xFFFD : code);
  }
  return out;
}

/// The length of the well-formed sequence that starts `bytes`, or 0 (Unicode, table 3-7).
std::size_t utf8_length(ByteView bytes) {
  const std::uint8_t lead = bytes[0];
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || bytes.size() < size) return 0;
  const int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  const auto continues = [](std::uint8_t byte) { return (byte & 0xC0) == 0x80; };
  const bool whole = std::ranges::all_of(bytes.subspan(1, size - 1), continues);
  return whole && bytes[1] >= lowest && bytes[1] <= highest ? size : 0;
}

std::string from_utf8(ByteView bytes) {
  std::string out;
  out.reserve(bytes.size());
  for (std::size_t at = 0; at < bytes.size();) {
    if (const std::size_t size = bytes[at] < 0x80 ? 0 : utf8_length(bytes.subspan(at))) {
      out += chars_of(bytes.subspan(at, size));
      at += size;
    } else {
      append_utf8(out, bytes[at++]);
    }
  }
  return out;
}

std::string from_any_encoding(ByteView bytes) {
  if (bytes.size() < 2) return from_utf8(bytes);
  if (chars_of(bytes).starts_with(std::string_view("\xFF\xFE\0\0", 4)))
    return from_utf32(bytes, false);
  if (chars_of(bytes).starts_with(std::string_view("\0\0\xFE\xFF", 4)))
    return from_utf32(bytes, true);
  // Without a mark, UTF-16 shows by the zero half of the ASCII letter that each format starts with.
  const bool little = (bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] != 0 && bytes[1] == 0);
  const bool big = (bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[1] != 0);
  return little || big ? from_utf16(bytes, big) : from_utf8(bytes);
}

}  // namespace

std::string decode_text(ByteView bytes) {
  std::string out = from_any_encoding(bytes);
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  std::size_t kept = 0;
  for (std::size_t at = out.starts_with(kMark) ? kMark.size() : 0; at < out.size(); ++at) {
    if (out[at] != '\r') {
      out[kept++] = out[at];
    } else if (out[at + 1] != '\n') {
      out[kept++] = '\n';
    }
  }
  out.resize(kept);
  return out;
}

}  // namespace rigwright
