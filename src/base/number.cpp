#include "base/number.hpp"

#include <boost/charconv/detail/fast_float/fast_float.hpp>
#include <charconv>
#include <cmath>

namespace rigwright {

std::optional<double> parse_number(std::string_view word) {
  // libc++ 19 has no std::from_chars for floats, and Boost's public one is not header-only. This
  // part of it promises no stable interface, so pixi.toml pins Boost's minor version.
  namespace fast_float = boost::charconv::detail::fast_float;
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  if (word.empty()) return std::nullopt;
  const char* begin = std::to_address(word.begin());
  const char* end = begin + word.size();
  for (const char point : {'.', ','}) {
    double value = 0;
    const fast_float::parse_options options(boost::charconv::chars_format::general, point);
    const auto parsed = fast_float::from_chars_advanced(begin, end, value, options);
    if (parsed.ec == std::errc{} && parsed.ptr == end && std::abs(value) <= 1e30) return value;
  }
  return std::nullopt;
}

std::optional<std::uint64_t> parse_whole(std::string_view digits, int base) {
  std::uint64_t number = 0;
  const char* end = std::to_address(digits.end());
  const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, number, base);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace rigwright
