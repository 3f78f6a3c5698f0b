#pragma once

#include <cstddef>
#include <format>
#include <span>
#include <string>
#include <string_view>

namespace rigwright {

namespace detail {
std::string vformat(std::string_view pattern, std::format_args arguments);
}

/// `std::format`, compiled once for the whole program: using it directly costs every file seconds.
template <class... Args>
[[nodiscard]] std::string text(std::format_string<const Args&...> pattern, const Args&... args) {
  return detail::vformat(pattern.get(), std::make_format_args(args...));
}

[[nodiscard]] std::string join(std::span<const std::string> parts, std::string_view between);

/// Lowers ASCII letters, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view words);
[[nodiscard]] bool same_ignoring_case(std::string_view a, std::string_view b);

/// Code points in UTF-8, which is how an editor counts columns.
[[nodiscard]] std::size_t count_letters(std::string_view words);

/// The size in bytes of the blank that UTF-8 `words` start with, or 0. Control characters count,
/// since old exporters pad the end with NULs or a Ctrl-Z, and so does the no-break space of text
/// that was pasted from a page.
[[nodiscard]] constexpr std::size_t blank_size(std::string_view words) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  if (words.starts_with(kNoBreakSpace)) return kNoBreakSpace.size();
  return !words.empty() && static_cast<unsigned char>(words[0]) <= ' ' ? 1 : 0;
}

/// A user's text as a message shows it: in double quotes, on one line, and cut short if long.
[[nodiscard]] std::string in_quotes(std::string_view words);

/// `; did you mean "x"?` for the candidate that `word` most likely misspells, or nothing.
[[nodiscard]] std::string suggestion(std::string_view word,
                                     std::span<const std::string> candidates);

}  // namespace rigwright
