#include "formats/bvh/scanner.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"

namespace rigwright::bvh {
namespace {

bool is_space(char c) { return blank_size({&c, 1}) > 0; }

bool stands_alone(char c) { return c == '{' || c == '}' || c == ':'; }

}  // namespace

void Scanner::skip_blanks() {
  while (!rest_.empty() && rest_.front() != '\n') {
    if (const std::size_t size = blank_size(rest_)) {
      rest_.remove_prefix(size);
    } else if (rest_.starts_with('#') || rest_.starts_with("//")) {
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    } else {
      return;
    }
  }
}

bool Scanner::at_line_end() {
  skip_blanks();
  return rest_.empty() || rest_.front() == '\n';
}

std::string_view Scanner::word() {
  while (at_line_end()) {
    if (rest_.empty()) return {};
    rest_.remove_prefix(1);
    ++line_;
  }
  word_line_ = line_;
  std::size_t size = 1;
  while (!stands_alone(rest_.front()) && size < rest_.size() && !stands_alone(rest_[size]) &&
         blank_size(rest_.substr(size)) == 0) {
    ++size;
  }
  const std::string_view found = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return found;
}

bool Scanner::accept(std::string_view keyword) {
  Scanner ahead = *this;
  if (!same_ignoring_case(ahead.word(), keyword)) return false;
  *this = ahead;
  return true;
}

std::string_view Scanner::label() {
  std::string_view found = rest_.substr(0, rest_.find_first_of("{\n"));
  rest_.remove_prefix(found.size());
  while (!found.empty() && is_space(found.front())) found.remove_prefix(1);
  while (!found.empty() && is_space(found.back())) found.remove_suffix(1);
  return found;
}

Result<> Scanner::expect(std::string_view keyword) {
  if (accept(keyword)) return {};
  return unexpected(in_quotes(keyword), word());
}

Result<double> Scanner::number(std::string_view what) {
  const std::string_view found = word();
  if (const std::optional<double> value = parse_number(found)) return *value;
  return unexpected(what, found);
}

std::unexpected<Error> Scanner::unexpected(std::string_view wanted, std::string_view found) const {
  if (found.empty()) {
    return fail("{}: expected {}, but the file ends; export or copy it again", place(line()),
                wanted);
  }
  return fail("{}: expected {}, found {}", place(line()), wanted, in_quotes(found));
}

}  // namespace rigwright::bvh
