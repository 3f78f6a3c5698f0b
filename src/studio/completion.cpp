#include "studio/completion.hpp"

#include <algorithm>

#include "base/fields.hpp"
#include "base/text.hpp"
#include "kernels/expr/functions.hpp"
#include "kernels/expr/rename.hpp"

namespace rigwright::studio {
namespace {

constexpr std::size_t kMostCompletions = 50;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_in_word(char c) {
  const auto lower = static_cast<unsigned char>(c | 0x20);
  return is_digit(c) || c == '_' || (lower >= 'a' && lower <= 'z') || lower >= 0x80;
}

/// The word at the end of `typed`, or the quoted name that is still open there.
std::string_view last_word(std::string_view typed) {
  std::size_t start = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < typed.size(); ++i) {
    if (quoted && typed[i] == '\\') {
      ++i;
    } else if (typed[i] == '"') {
      quoted = !quoted;
      start = quoted ? i : i + 1;
    } else if (!quoted && !is_in_word(typed[i])) {
      start = i + 1;
    }
  }
  return typed.substr(start);
}

/// What may follow the dot after `before`.
std::vector<Completion> members(const Document& document, const Node& owner,
                                std::string_view before) {
  const Node* subject = nullptr;
  const std::string_view word = last_word(before);
  if (before.ends_with('"')) {
    for (const Node& node : document.nodes) {
      if (before.ends_with(expr::spell_name(node.name))) subject = &node;
    }
  } else if (word.empty()) {
    subject = before.ends_with(')') || before.ends_with(']') ? nullptr : &owner;
  } else if (is_digit(word[0])) {
    return {};
  } else if (!before.substr(0, before.size() - word.size()).ends_with('.')) {
    subject = document.find(word);
  }
  if (subject == nullptr) {
    return {{"x", "property", "The first component."},
            {"y", "property", "The second component."},
            {"z", "property", "The third component."}};
  }
  std::vector<Completion> items{
      {"Pos", "property", "Its position, in the owner's parent's space."}};
  for (const PropertyInfo& info : all_properties()) {
    if (!subject->has(info.property)) continue;
    std::string name(info.name());
    name[0] = static_cast<char>(name[0] - 'a' + 'A');
    if (info.property == Property::morph) name += "[0]";
    items.push_back({name, "property", std::string(info.help)});
  }
  return items;
}

std::vector<Completion> names(const Document& document) {
  std::vector<Completion> items{{"time", "property", "Seconds since the character started."},
                                {"value", "property", "What it would be with no expression."},
                                {"dt", "property", "Seconds since the last tick."},
                                {"pi", "property", "3.14159…"}};
  for (const Node& node : document.nodes) {
    const std::string_view kind = name_of(node.kind());
    items.push_back({expr::spell_name(node.name), "node", std::string(kind)});
  }
  for (const std::string_view signature : expr::function_signatures()) {
    items.push_back({std::string(signature.substr(0, signature.find('(') + 1)), "function",
                     std::string(signature)});
  }
  return items;
}

}  // namespace

Completions complete(const Document& document, const Node& owner, std::string_view typed) {
  const std::string_view stem = last_word(typed);
  if (!stem.empty() && is_digit(stem[0])) return {stem};
  const std::string_view before = typed.substr(0, typed.size() - stem.size());
  std::vector<Completion> items =
      before.ends_with('.') ? members(document, owner, before.substr(0, before.size() - 1))
                            : names(document);
  const std::string wanted = lower_case(stem.substr(stem.starts_with('"') ? 1 : 0));
  const auto place_in = [&](const Completion& item) {
    return lower_case(item.text.substr(item.text.starts_with('"') ? 1 : 0)).find(wanted);
  };
  std::erase_if(items, [&](const Completion& item) { return place_in(item) == std::string::npos; });
  std::ranges::stable_partition(items, [&](const Completion& item) { return place_in(item) == 0; });
  items.resize(std::min(items.size(), kMostCompletions));
  return {stem, std::move(items)};
}

}  // namespace rigwright::studio
