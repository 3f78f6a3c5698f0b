#include "kernels/expr/parser.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/number.hpp"
#include "kernels/expr/functions.hpp"
#include "kernels/expr/lexer.hpp"

namespace rigwright::expr {
namespace {

struct Infix {
  std::string_view symbol;
  int precedence;
  Op op;
  bool swapped = false;
};

constexpr int kConditional = 0;
constexpr int kOrdering = 4;
constexpr int kPrefix = 7;

constexpr auto kInfixes = std::to_array<Infix>({
    {"||", 1, Op::logical_or},
    {"&&", 2, Op::logical_and},
    {"==", 3, Op::equal},
    {"!=", 3, Op::equal},
    {"<", kOrdering, Op::less},
    {"<=", kOrdering, Op::less_equal},
    {">", kOrdering, Op::less, true},
    {">=", kOrdering, Op::less_equal, true},
    {"+", 5, Op::add},
    {"-", 5, Op::subtract},
    {"*", 6, Op::multiply},
    {"/", 6, Op::divide},
    {"%", 6, Op::modulo},
    {"^", kPrefix, Op::power},
});

/// Precedence climbing, which emits code as it goes.
class Parser {
 public:
  Parser(std::string_view source, Scope& scope)
      : source_(source), tokens_(tokenize(source)), scope_(scope) {}

  Result<Program> whole() && {
    RW_ASSIGN(const Operand result, expression(kConditional));
    if (next().kind != TokenKind::end) return expected("an operator or the end");
    return std::move(emitter_).finish(result);
  }

 private:
  [[nodiscard]] const Token& next() const { return tokens_[at_]; }
  const Token& take() { return tokens_[at_++]; }

  bool accept(std::string_view symbol) {
    if (!next().is(symbol)) return false;
    ++at_;
    return true;
  }

  [[nodiscard]] std::unexpected<Error> mistake(const Token& token, std::string_view what) const {
    return fail("column {}: {}", 1 + count_letters(source_.substr(0, token.begin)), what);
  }

  /// Whether the next token is a comma that touches a number on each side.
  [[nodiscard]] bool is_at_decimal_comma() const {
    if (at_ == 0 || !next().is(",")) return false;
    const Token &before = tokens_[at_ - 1], &after = tokens_[at_ + 1];
    return before.kind == TokenKind::number && after.kind == TokenKind::number &&
           before.end + 1 == after.begin;
  }

  [[nodiscard]] std::unexpected<Error> expected(std::string_view what) const {
    const Token& token = next();
    if (token.kind == TokenKind::mistake) return mistake(token, token.text);
    if (is_at_decimal_comma()) {
      return mistake(token, kDecimalCommaAdvice);
    }
    const std::string_view found = source_.substr(token.begin, token.end - token.begin);
    return mistake(
        token, text("expected {}, found {}", what, found.empty() ? "the end" : in_quotes(found)));
  }

  [[nodiscard]] Result<Operand> blame(const Token& token, Result<Operand> result) const {
    return result ? result : mistake(token, result.error().message);
  }

  Result<> require(std::string_view symbol) {
    if (!accept(symbol)) return expected(in_quotes(symbol));
    return {};
  }

  Result<Operand> expression(int lowest) {
    if (const Result<> room = check_depth(++depth_); !room) {
      return mistake(next(), room.error().message);
    }
    RW_ASSIGN(Operand left, prefixed());
    for (const Infix* infix = infix_ahead(); infix && infix->precedence >= lowest;
         infix = infix_ahead()) {
      const Token& token = take();
      RW_ASSIGN(const Operand right,
                expression(infix->precedence + (infix->op == Op::power ? 0 : 1)));
      RW_ASSIGN(left, blame(token, combine(*infix, left, right)));
    }
    if (lowest == kConditional && next().is("?")) {
      RW_ASSIGN(left, branches(left));
    }
    --depth_;
    return left;
  }

  [[nodiscard]] const Infix* infix_ahead() const {
    const auto found =
        std::ranges::find_if(kInfixes, [&](const Infix& infix) { return next().is(infix.symbol); });
    return found == kInfixes.end() ? nullptr : &*found;
  }

  Result<Operand> combine(const Infix& infix, Operand a, Operand b) {
    if (infix.precedence <= kOrdering && (a.size > 1 || b.size > 1)) {
      return fail("{} takes numbers, not vectors; use a component such as .x, or Distance",
                  infix.symbol);
    }
    if (infix.swapped) std::swap(a, b);
    if (infix.op == Op::add || infix.op == Op::subtract) return emitter_.sum(infix.op, a, b);
    const Operand result = emitter_.each(infix.op, {a, b});
    return infix.symbol == "!=" ? emitter_.each(Op::logical_not, {result}) : result;
  }

  Result<Operand> branches(const Operand& condition) {
    const Token& token = take();
    RW_ASSIGN(const Operand then, expression(kConditional));
    RW_TRY(require(":"));
    RW_ASSIGN(const Operand otherwise, expression(kConditional));
    return blame(token, emit_call(emitter_, "If", std::array{condition, then, otherwise}));
  }

  Result<Operand> prefixed() {
    if (accept("+")) return expression(kPrefix);
    if (next().is("-") || next().is("!")) {
      const Op op = take().is("-") ? Op::negate : Op::logical_not;
      RW_ASSIGN(const Operand operand, expression(kPrefix));
      return emitter_.each(op, {operand});
    }
    RW_ASSIGN(const Operand operand, primary());
    if (!accept(".")) return operand;
    if (operand.size == 1) return mistake(next(), "a number has no components");
    const int index = next().kind == TokenKind::word ? component_named(next().text) : -1;
    if (index < 0 || std::cmp_greater_equal(index, operand.size)) {
      return expected(std::array{"x or y", "x, y or z", "x, y, z or w"}[operand.size - 2]);
    }
    take();
    return component(operand, index);
  }

  Result<Operand> primary() {
    const Token& token = next();
    if (token.kind == TokenKind::number) return emitter_.constant(take().number);
    if (token.kind == TokenKind::node || token.is(".")) return reference();
    if (token.kind == TokenKind::word) {
      take();
      return accept("(") ? call(token, token.text, ")") : keyword(token);
    }
    if (accept("[")) return call(token, "Vec", "]");
    if (!accept("(")) return expected("a value");
    RW_ASSIGN(const Operand inner, expression(kConditional));
    RW_TRY(require(")"));
    return inner;
  }

  Result<Operand> call(const Token& token, std::string_view name, std::string_view closer) {
    std::vector<Operand> arguments;
    while (!accept(closer)) {
      if (!arguments.empty() && !accept(",") && !accept(";"))
        return expected(text("\",\" or \"{}\"", closer));
      RW_ASSIGN(const Operand argument, expression(kConditional));
      arguments.push_back(argument);
    }
    return blame(token, emit_call(emitter_, name, arguments));
  }

  Result<Operand> keyword(const Token& token) {
    const std::string word = lower_case(token.text);
    if (word == "time") return emitter_.emit(Op::time);
    if (word == "dt") return emitter_.emit(Op::dt);
    if (word == "value") return scope_.read_value(emitter_);
    if (word == "pi") return emitter_.constant(std::numbers::pi);
    if (word == "true" || word == "false") return emitter_.constant(word == "true" ? 1 : 0);
    return mistake(token, text("{} means nothing alone; write time, value, a function with its "
                               "brackets, or a node with a property, as in body.Pos",
                               in_quotes(token.text)));
  }

  Result<Operand> reference() {
    const Token& first = next();
    Reference named;
    if (first.kind == TokenKind::node) named.node = take().text;
    RW_TRY(require("."));
    if (next().kind != TokenKind::word) return expected("a property, such as Pos or Rotate");
    named.property = take().text;
    if (accept("[")) {
      const double index = next().number;
      if (next().kind != TokenKind::number || index != std::floor(index) || index > 1e6)
        return expected("a whole number");
      take();
      named.index = static_cast<std::uint32_t>(index);
      RW_TRY(require("]"));
    }
    return blame(first, scope_.read(named, emitter_));
  }

  std::string_view source_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  Scope& scope_;
  Emitter emitter_;
};

}  // namespace

Result<Program> parse(std::string_view source, Scope& scope) {
  return Parser(source, scope).whole();
}

}  // namespace rigwright::expr
