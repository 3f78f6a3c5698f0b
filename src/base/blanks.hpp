#pragma once

#include <cstddef>
#include <string_view>

namespace rigwright {

/// The size in bytes of the blank that UTF-8 `words` start with, or 0. Control characters count,
/// since old exporters pad the end with NULs or a Ctrl-Z, and so does the no-break space of text
/// that was pasted from a page.
[[nodiscard]] constexpr std::size_t blank_size(std::string_view words) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  if (words.starts_with(kNoBreakSpace)) return kNoBreakSpace.size();
  return !words.empty() && static_cast<unsigned char>(words[0]) <= ' ' ? 1 : 0;
}

}  // namespace rigwright
