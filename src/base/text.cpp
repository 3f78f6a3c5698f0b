#include "base/text.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace rigwright {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool continues_letter(char c) { return (c & 0xC0) == 0x80; }

/// Levenshtein's distance, ignoring case.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replace = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

constexpr std::size_t kLongestShown = 80;

}  // namespace

std::string detail::vformat(std::string_view pattern, std::format_args arguments) {
  return std::vformat(pattern, arguments);
}

std::string join(std::span<const std::string> parts, std::string_view between) {
  std::string whole;
  for (const std::string& part : parts) {
    if (&part != parts.data()) whole += between;
    whole += part;
  }
  return whole;
}

std::string lower_case(std::string_view words) {
  std::string lowered(words);
  std::ranges::transform(lowered, lowered.begin(), lower);
  return lowered;
}

bool same_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::size_t count_letters(std::string_view words) {
  return words.size() - std::ranges::count_if(words, continues_letter);
}

std::string in_quotes(std::string_view words) {
  std::string shown = "\"";
  for (const char c : words) {
    const auto byte = static_cast<unsigned char>(c);
    if (shown.size() > kLongestShown + (continues_letter(c) ? 3 : 0)) return shown + "…\"";
    shown += byte < 0x20 || byte == 0x7F ? text("\\x{:02x}", byte) : std::string(1, c);
  }
  return shown + '"';
}

std::string suggestion(std::string_view word, std::span<const std::string> candidates) {
  if (word.size() > kLongestShown) return {};
  const std::string* best = nullptr;
  std::size_t fewest = (word.size() + 1) / 3 + 1;
  for (const std::string& candidate : candidates) {
    if (candidate.size() > 2 * kLongestShown) continue;
    if (const std::size_t edits = edits_between(word, candidate); edits < fewest) {
      fewest = edits;
      best = &candidate;
    }
  }
  return best ? text("; did you mean {}?", in_quotes(*best)) : std::string();
}

}  // namespace rigwright
