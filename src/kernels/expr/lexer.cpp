#include "kernels/expr/lexer.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"

namespace rigwright::expr {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Every byte of a non-Latin letter counts as a letter.
bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

Token scan_number(std::string_view rest) {
  const auto past = [&](std::string_view any, std::size_t from) {
    return std::min(rest.find_first_not_of(any, from), rest.size());
  };
  std::size_t end = past("0123456789.", 0);
  if (past("eE", end) > end) end = past("0123456789", past("+-", end + 1));
  const std::optional<double> value = parse_number(rest.substr(0, end));
  if (!value)
    return {
        .kind = TokenKind::mistake, .text = "this number is misspelt or out of range", .end = end};
  return {.kind = TokenKind::number, .number = *value, .end = end};
}

Token scan_word(std::string_view rest) {
  std::size_t end = 0;
  while (end < rest.size() && (is_letter(rest[end]) || is_digit(rest[end])) &&
         blank_size(rest.substr(end)) == 0) {
    ++end;
  }
  const std::string word(rest.substr(0, end));
  return {.kind = TokenKind::word, .text = word, .end = word.size()};
}

Token scan_quoted(std::string_view rest) {
  std::string name;
  for (std::size_t at = 1; at < rest.size(); ++at) {
    if (rest[at] == '"') return {.kind = TokenKind::node, .text = name, .end = at + 1};
    if (rest[at] == '\\' && at + 1 < rest.size()) ++at;
    name += rest[at];
  }
  return {.kind = TokenKind::mistake, .text = "this quote is never closed", .end = rest.size()};
}

Token scan_symbol(std::string_view rest) {
  for (const std::string_view pair : {"<=", ">=", "==", "!=", "&&", "||"}) {
    if (rest.starts_with(pair))
      return {.kind = TokenKind::symbol, .text = std::string(pair), .end = 2};
  }
  const std::string one(1, rest[0]);
  if (std::string_view("+-*/%^<>!?:()[],;.").contains(one)) {
    return {.kind = TokenKind::symbol, .text = one, .end = 1};
  }
  const std::string_view advice = one == "=" ? "; compare with ==" : "";
  return {.kind = TokenKind::mistake,
          .text = text("{} has no meaning here{}", in_quotes(one), advice),
          .end = 1};
}

Token scan(std::string_view rest) {
  if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1])))
    return scan_number(rest);
  if (is_letter(rest[0])) return scan_word(rest);
  return rest[0] == '"' ? scan_quoted(rest) : scan_symbol(rest);
}

/// No property is named like a component, so `value.x` is a keyword and `value.Pos` is a node.
void mark_nodes(std::vector<Token>& tokens) {
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    const bool is_member = i > 0 && tokens[i - 1].is(".");
    if (tokens[i].kind == TokenKind::word && !is_member && tokens[i + 1].is(".") &&
        component_named(tokens[i + 2].text) < 0) {
      tokens[i].kind = TokenKind::node;
    }
  }
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  const auto past_blanks = [&](std::size_t at) {
    while (const std::size_t size = blank_size(source.substr(at))) at += size;
    return at;
  };
  std::vector<Token> tokens;
  for (std::size_t at = past_blanks(0); at < source.size(); at = past_blanks(tokens.back().end)) {
    Token& token = tokens.emplace_back(scan(source.substr(at)));
    token.begin = at;
    token.end += at;
  }
  tokens.push_back({.begin = source.size(), .end = source.size()});
  mark_nodes(tokens);
  return tokens;
}

int component_named(std::string_view word) {
  const std::size_t found = word.size() == 1 ? std::string_view("xyzwrgb").find(lower_case(word))
                                             : std::string_view::npos;
  return found == std::string_view::npos ? -1 : static_cast<int>(found % 4);
}

}  // namespace rigwright::expr
