#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "base/encoding.hpp"
#include "base/result.hpp"

namespace rigwright::obj {

/// Steps through the statements of an OBJ or MTL file: a keyword and its words, with comments and
/// blank lines passed over, and lines that end in a backslash joined to the next.
class Statements {
 public:
  Statements(ByteView file, std::string_view name) : source_(decode_text(file)), name_(name) {}

  /// False at the end of the file.
  bool next();

  [[nodiscard]] bool is(std::string_view keyword) const {
    return same_ignoring_case(words_[0], keyword);
  }
  [[nodiscard]] std::span<const std::string_view> arguments() const {
    return std::span(words_).subspan(1);
  }

  /// The arguments from `first` on as one text, for names that hold spaces.
  [[nodiscard]] std::string rest(std::size_t first = 0) const;

  /// All the arguments, of which there must be at least `least`.
  [[nodiscard]] Result<std::vector<float>> numbers(std::size_t least) const;

  /// `NAME:LINE`.
  [[nodiscard]] std::string place() const { return text("{}:{}", name_, line_); }

 private:
  std::string source_;
  std::string name_;
  std::size_t at_ = 0;
  std::size_t line_ = 0;
  std::vector<std::string_view> words_;
};

}  // namespace rigwright::obj
