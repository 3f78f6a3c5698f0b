#include "formats/gltf/uri.hpp"

#include <algorithm>

#include "base/number.hpp"

namespace rigwright::gltf {
namespace {

std::string percent_decoded(std::string_view uri) {
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    const bool has_room = uri[at] == '%' && at + 2 < uri.size();
    const auto byte = has_room ? parse_whole(uri.substr(at + 1, 2), 16) : std::nullopt;
    path += byte ? static_cast<char>(*byte) : uri[at];
    if (byte) at += 2;
  }
  return path;
}

int base64_digit(char c) {
  if (c >= 'A' && c <= 'Z') return c - 'A';
  if (c >= 'a' && c <= 'z') return c - 'a' + 26;
  if (c >= '0' && c <= '9') return c - '0' + 52;
  return c == '+' ? 62 : c == '/' ? 63 : -1;
}

Result<Bytes> from_base64(std::string_view digits) {
  Bytes bytes;
  bytes.reserve(digits.size() / 4 * 3 + 2);
  std::uint32_t bits = 0;
  int held = 0;
  for (const char c : digits) {
    if (c == '=' || c == ' ' || c == '\n' || c == '\r') continue;
    const int digit = base64_digit(c);
    if (digit < 0) return fail("its data is not base64; export the model again");
    bits = bits << 6 | digit;
    held += 6;
    if (held >= 8) bytes.push_back(static_cast<std::uint8_t>(bits >> (held -= 8)));
  }
  return bytes;
}

}  // namespace

Result<Bytes> read_uri(std::string_view uri, const SideFiles& files) {
  if (same_ignoring_case(uri.substr(0, 5), "data:")) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos)
      return fail("its data URI has no data; export the model again");
    if (lower_case(uri.substr(0, comma)).ends_with(";base64"))
      return from_base64(uri.substr(comma + 1));
    const std::string plain = percent_decoded(uri.substr(comma + 1));
    return Bytes(plain.begin(), plain.end());
  }
  if (uri.starts_with("//") || uri.substr(0, uri.find('/')).contains(':')) {
    return fail(
        "{} names a host or a drive, and nothing is fetched; put the file beside the model, and "
        "name it by a relative path",
        in_quotes(uri));
  }
  if (!files) return fail("{} is a separate file; export the model as one GLB", in_quotes(uri));
  std::string path = percent_decoded(uri);
  // Exporters on Windows write its own separator.
  std::ranges::replace(path, '\\', '/');
  return files(path);
}

}  // namespace rigwright::gltf
