#include "formats/obj/statements.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"

namespace rigwright::obj {
namespace {

/// 3ds Max names its materials `Material #25`, and exporters keep those names.
bool starts_comment(std::string_view rest, std::span<const std::string_view> before) {
  if (!rest.starts_with('#')) return false;
  const bool in_name = !before.empty() && (same_ignoring_case(before[0], "newmtl") ||
                                           same_ignoring_case(before[0], "usemtl"));
  return !in_name || !parse_whole(rest.substr(1, 1));
}

void add_words(std::string_view line, std::vector<std::string_view>& words) {
  while (!line.empty() && !starts_comment(line, words)) {
    std::size_t size = 0;
    while (size < line.size() && blank_size(line.substr(size)) == 0) ++size;
    if (size > 0) words.push_back(line.substr(0, size));
    line.remove_prefix(size > 0 ? size : blank_size(line));
  }
}

}  // namespace

bool Statements::next() {
  words_.clear();
  while (at_ < source_.size()) {
    const std::size_t end = std::min(source_.find('\n', at_), source_.size());
    const std::string_view line = std::string_view(source_).substr(at_, end - at_);
    at_ = end + 1;
    ++line_;
    add_words(line, words_);
    if (words_.empty()) continue;
    if (!words_.back().ends_with('\\')) return true;
    words_.back().remove_suffix(1);
    if (words_.back().empty()) words_.pop_back();
  }
  return !words_.empty();
}

std::string Statements::rest(std::size_t first) const {
  if (first >= arguments().size()) return {};
  return {arguments()[first].begin(), words_.back().end()};
}

Result<std::vector<float>> Statements::numbers(std::size_t least) const {
  if (arguments().size() < least) {
    return fail("{}: expected {} numbers, found {}; export the model again", place(), least,
                arguments().size());
  }
  std::vector<float> values;
  for (const std::string_view word : arguments()) {
    const std::optional<double> value = parse_number(word);
    if (!value)
      return fail("{}: expected a finite number, found {}; export the model again", place(),
                  in_quotes(word));
    values.push_back(static_cast<float>(*value));
  }
  return values;
}

}  // namespace rigwright::obj
