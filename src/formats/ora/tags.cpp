#include "formats/ora/tags.hpp"

#include <algorithm>
#include <array>

#include "base/byte_order.hpp"
#include "base/bytes.hpp"
#include "base/encoding.hpp"
#include "base/number.hpp"

namespace rigwright::ora {
namespace {

constexpr std::string_view kSpace = " \t\n";

std::string_view take_until(std::string_view& xml, std::size_t end) {
  const std::string_view taken = xml.substr(0, end);
  xml.remove_prefix(taken.size());
  return taken;
}

bool skip(std::string_view& xml, std::string_view expected) {
  take_until(xml, xml.find_first_not_of(kSpace));
  if (!xml.starts_with(expected)) return false;
  xml.remove_prefix(expected.size());
  return true;
}

/// What stands between `&` and `;`.
std::optional<std::string> character_of(std::string_view reference) {
  using Entity = std::pair<std::string_view, const char*>;
  constexpr auto kEntities = std::to_array<Entity>(
      {{"amp", "&"}, {"lt", "<"}, {"gt", ">"}, {"quot", "\""}, {"apos", "'"}});
  // NOLINTNEXTLINE(readability-qualified-auto): under Emscripten, the iterator is no pointer
  const auto entity = std::ranges::find(kEntities, reference, &Entity::first);
  if (entity != kEntities.end()) return entity->second;
  if (!skip(reference, "#")) return std::nullopt;
  const int base = skip(reference, "x") ? 16 : 10;
  const std::uint64_t code = parse_whole(reference, base).value_or(0);
  if (code == 0 || code > 0x10FFFF) return std::nullopt;
  Bytes utf16{0xFE, 0xFF};
  if (code > 0xFFFF) put_big_endian(utf16, 0xD800 + ((code - 0x10000) >> 10), 2);
  put_big_endian(utf16, code > 0xFFFF ? 0xDC00 + (code & 0x3FF) : code, 2);
  return decode_text(utf16);
}

std::string unescaped(std::string_view value) {
  constexpr std::size_t kLongestReference = 12;
  std::string words(take_until(value, value.find('&')));
  while (!value.empty()) {
    const std::size_t end = value.substr(0, kLongestReference).find(';');
    const auto character =
        end == std::string_view::npos ? std::nullopt : character_of(value.substr(1, end - 1));
    words += character.value_or("&");
    value.remove_prefix(character ? end + 1 : 1);
    words += take_until(value, value.find('&'));
  }
  return words;
}

/// Up to the next `<` that starts an element's tag, or the end.
void skip_to_element(std::string_view& xml) {
  while (true) {
    take_until(xml, xml.find('<'));
    if (!xml.starts_with("<!") && !xml.starts_with("<?")) return;
    take_until(xml, xml.find(xml.starts_with("<!--")        ? "-->"
                             : xml.starts_with("<![CDATA[") ? "]]>"
                                                            : ">"));
  }
}

}  // namespace

std::string_view Tag::attribute(std::string_view key, std::string_view fallback) const {
  for (const auto& [each, value] : attributes) {
    if (each == key) return value;
  }
  return fallback;
}

Result<std::optional<Tag>> take_tag(std::string_view& xml) {
  constexpr std::string_view kNameEnd = " \t\n/>=";
  skip_to_element(xml);
  if (!skip(xml, "<")) return std::nullopt;
  Tag tag;
  tag.closes = skip(xml, "/");
  tag.opens = !tag.closes;
  tag.name = take_until(xml, xml.find_first_of(kNameEnd));
  while (!skip(xml, ">")) {
    if (skip(xml, "/>")) {
      tag.closes = true;
      break;
    }
    const std::string_view key = take_until(xml, xml.find_first_of(kNameEnd));
    const bool assigned = skip(xml, "=");
    const std::string_view quote = skip(xml, "'") ? "'" : "\"";
    if (!assigned || (quote == "\"" && !skip(xml, quote)) || !xml.contains(quote)) {
      return fail("the tag {} is malformed", in_quotes(tag.name));
    }
    tag.attributes.emplace_back(key, unescaped(take_until(xml, xml.find(quote))));
    xml.remove_prefix(1);
  }
  return tag;
}

}  // namespace rigwright::ora
