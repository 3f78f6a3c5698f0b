#include "base/number.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

namespace rigwright {
namespace {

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
