#include "base/number.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>
#include <utility>

namespace rigwright {
namespace {

/// Nearly every number in a file, at a fraction of the cost of WebAssembly's `strtod`. A double
/// holds 15 digits and their power of ten exactly, so one division rounds correctly (Clinger,
/// 1990).
std::optional<double> parse_short_decimal(std::string_view word) {
  constexpr int kMostDigits = 15;
  const bool is_negative = word.starts_with('-');
  double whole = 0, scale = 1;
  int digits = 0;
  bool past_point = false;
  for (const char c : word.substr(is_negative ? 1 : 0)) {
    if ((c == '.' || c == ',') && !std::exchange(past_point, true)) continue;
    if (c < '0' || c > '9' || ++digits > kMostDigits) return std::nullopt;
    whole = 10 * whole + (c - '0');
    if (past_point) scale *= 10;
  }
  if (digits == 0) return std::nullopt;
  return (is_negative ? -whole : whole) / scale;
}

std::optional<double> parse_with_point(const std::string& word) {
  const char* end = word.c_str() + word.size();
#ifdef __EMSCRIPTEN__
  // Its libc++ has no `from_chars` for floats. Its `strtod` ignores the locale, but takes blanks
  // and hexadecimal, and gives zero for what is too small.
  if (word.find_first_not_of("+-.0123456789Ee") != std::string::npos) return std::nullopt;
  char* stop = nullptr;
  errno = 0;
  const double value = std::strtod(word.c_str(), &stop);
  const bool is_held = value != 0 || errno == 0;
#else
  double value = 0;
  const auto [stop, error] = std::from_chars(word.c_str(), end, value);
  const bool is_held = error == std::errc();
#endif
  return is_held && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<double> parse_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  if (word.empty() || word.starts_with('+')) return std::nullopt;
  if (const std::optional<double> value = parse_short_decimal(word)) return value;
  std::string pointed(word);
  std::ranges::replace(pointed, ',', '.');
  const std::optional<double> value = parse_with_point(pointed);
  return value && std::abs(*value) <= 1e30 ? value : std::nullopt;
}

std::optional<std::uint64_t> parse_whole(std::string_view digits, int base) {
  std::uint64_t number = 0;
  const char* end = std::to_address(digits.end());
  const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, number, base);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace rigwright
