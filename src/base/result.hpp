#pragma once

#include <expected>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace rigwright {

/// One line that says where, what, and what to do: `hero.bvh:41: expected 57 numbers, found 54`.
struct Error {
  std::string message;
};

template <class T = void>
using Result = std::expected<T, Error>;

/// What was odd about an input but did not stop the job, a line each.
using Warnings = std::vector<std::string>;

template <class... Args>
[[nodiscard]] std::unexpected<Error> fail(std::format_string<const Args&...> pattern,
                                          const Args&... args) {
  return std::unexpected(Error{detail::vformat(pattern.get(), std::make_format_args(args...))});
}

/// Starts a failure's message with the place that it came from.
template <class T>
[[nodiscard]] Result<T> within(std::string_view place, Result<T> result) {
  if (!result) return fail("{}: {}", place, result.error().message);
  return result;
}

/// Appends `notes`, each starting with the place that it came from, as `within` does for a failure.
inline void warn_within(std::string_view place, const Warnings& notes, Warnings& warnings) {
  for (const std::string& note : notes) warnings.push_back(text("{}: {}", place, note));
}

}  // namespace rigwright

/// Returns from the caller if a `Result` is a failure.
#define RW_TRY(...)                                         \
  do {                                                      \
    if (auto rw_result = (__VA_ARGS__); !rw_result) {       \
      return std::unexpected(std::move(rw_result).error()); \
    }                                                       \
  } while (false)

/// `RW_ASSIGN(const Image image, decode(bytes));` takes the value, or returns the failure.
#define RW_ASSIGN(target, ...) RW_ASSIGN_VIA(RW_JOIN(rw_result_, __LINE__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations
#define RW_ASSIGN_VIA(result, target, ...)                        \
  auto result = (__VA_ARGS__);                                    \
  if (!result) return std::unexpected(std::move(result).error()); \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define RW_JOIN(a, b) RW_JOIN_EXPANDED(a, b)
#define RW_JOIN_EXPANDED(a, b) a##b
