#include "formats/json/json.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "base/number.hpp"

namespace rigwright {
namespace {

/// About what a parsed value takes, with its key or the room that its list has to spare.
constexpr std::uint64_t kBytesOfAValue = 64;

/// An object that keeps its order finds a key by searching, so a huge one would take hours to read.
constexpr int kMostKeys = 2000;

struct Excess {
  std::size_t at;
  std::string why;
};

/// Where brackets first nest too deeply, or an object has too many keys. It counts the values too.
std::optional<Excess> first_excess(std::string_view source, std::uint64_t& values) {
  std::array<int, kDeepest + 1> keys{};
  std::size_t depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < source.size(); ++at) {
    const char c = source[at];
    if (c == '"') in_string = !in_string;
    if (in_string) {
      at += c == '\\' ? 1 : 0;
    } else if (c == ']' || c == '}') {
      depth -= depth > 0 ? 1 : 0;
    } else if (c == ',') {
      ++values;
    } else if (c == '[' || c == '{') {
      if (const Result<> room = check_depth(++depth); !room)
        return Excess{at, room.error().message};
      ++values;
      keys[depth] = 0;
    } else if (c == ':' && ++keys[depth] > kMostKeys) {
      return Excess{at, text("an object has more than {} keys, which is a fixed limit", kMostKeys)};
    }
  }
  return std::nullopt;
}

/// The library's reason, without its error code, its position or its echo of the input.
std::string_view reason_of(std::string_view what) {
  const std::size_t dash = what.find(" - ");
  what.remove_prefix(dash == std::string_view::npos ? what.find("] ") + 2 : dash + 3);
  return what.substr(0, std::min(what.find("; last read"), what.find(" parsing '")));
}

/// Where the number stands that the library found too large. It gives the digits, but no place.
std::size_t place_of_number(std::string_view source, std::string_view what) {
  what.remove_prefix(what.find('\'') + 1);
  what.remove_suffix(1);
  std::size_t place = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < source.size(); ++at) {
    if (source[at] == '"') in_string = !in_string;
    if (in_string) {
      at += source[at] == '\\' ? 1 : 0;
    } else if (const std::size_t end = source.find_first_not_of("+-.0123456789Ee", at); end > at) {
      // An earlier number that holds the same characters may be in range, as `0.001e310` is.
      const std::string_view number = source.substr(at, end - at);
      if (number.starts_with(what)) place = at;
      if (number == what) break;
      at += number.size() - 1;
    }
  }
  return place;
}

/// Whether the digits that end at `at` follow a comma that follows a digit, as in `1,5`.
bool ends_comma_decimals(std::string_view source, std::size_t at) {
  constexpr std::string_view kDigits = "0123456789";
  const std::size_t comma = source.find_last_not_of(kDigits, at);
  return comma > 0 && comma < at && at < source.size() && source[comma] == ',' &&
         kDigits.contains(source[comma - 1]);
}

/// What a word processor or a locale has done to the text, if that is why parsing stopped at `at`.
std::optional<std::string_view> known_cause(std::string_view source, std::size_t at) {
  const std::string_view rest = source.substr(std::min(at, source.size()));
  for (const std::string_view quote : {"“", "”", "„"}) {
    if (rest.starts_with(quote)) return "a quote is curly; write it straight, as \"";
  }
  if (rest.starts_with("\u00A0")) return "there is a no-break space; write a plain one";
  if (ends_comma_decimals(source, at)) {
    return kDecimalCommaAdvice;
  }
  return std::nullopt;
}

}  // namespace

Result<Json> parse_json(std::string_view source, std::string_view name, std::size_t first_line,
                        const Limits& limits) {
  const auto refuse = [&](std::size_t at, std::string_view why) {
    const std::string_view before = source.substr(0, at);
    const std::size_t column = 1 + count_letters(before.substr(before.rfind('\n') + 1));
    return fail("{}:{}: not valid JSON at column {}: {}", name,
                first_line + std::ranges::count(before, '\n'), column, why);
  };
  std::uint64_t values = 0;
  if (const auto excess = first_excess(source, values)) return refuse(excess->at, excess->why);
  RW_TRY(within(text("{}: its JSON, unpacked", name),
                limits.check(&Limits::bytes, values * kBytesOfAValue)));
  // The library takes a zero byte for the end. Some GLB writers pad with them.
  const std::size_t zero = source.find('\0');
  if (source.find_first_not_of(std::string_view("\0 \t\r\n", 5), zero) != std::string_view::npos) {
    return refuse(zero, "a zero byte, with more after it");
  }
  try {
    return Json::parse(source);
  } catch (const Json::parse_error& error) {
    const std::size_t at = error.byte - 1;
    return refuse(at, known_cause(source, at).value_or(reason_of(error.what())));
  } catch (const Json::out_of_range& error) {
    return refuse(place_of_number(source, error.what()), reason_of(error.what()));
  }
}

}  // namespace rigwright
