#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace rigwright {

/// The whole of `word` as a number, with a decimal point or comma, whatever the locale. Nothing if
/// it is not one, or is beyond 1e30, past which sums of floats would not stay finite.
[[nodiscard]] std::optional<double> parse_number(std::string_view word);

/// What to say in a language where a comma already has a meaning.
inline constexpr std::string_view kDecimalCommaAdvice =
    "a number has a decimal comma; write it with a point, as in 1.5";

/// The whole of `digits` as a number with no sign, or nothing.
[[nodiscard]] std::optional<std::uint64_t> parse_whole(std::string_view digits, int base = 10);

}  // namespace rigwright
