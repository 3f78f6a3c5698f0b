#include "formats/json/repeats.hpp"

#include <algorithm>
#include <vector>

#include "formats/json/json.hpp"

namespace rigwright {
namespace {

std::string unquoted(std::string_view quoted) {
  if (quoted.contains('\\')) return Json::parse(quoted).get<std::string>();
  return std::string(quoted.substr(1, quoted.size() - 2));
}

}  // namespace

Result<> refuse_repeated_keys(std::string_view source, std::string_view name,
                              std::size_t first_line) {
  // The keys of all the objects that are open, and where those of each begin.
  std::vector<std::string> keys;
  std::vector<std::size_t> starts;
  std::string_view last_string;
  for (std::size_t at = 0; at < source.size() && source[at] != '\0'; ++at) {
    if (source[at] == '"') {
      const std::size_t first = at++;
      while (source[at] != '"') at += source[at] == '\\' ? 2 : 1;
      last_string = source.substr(first, at + 1 - first);
    } else if (source[at] == '{') {
      starts.push_back(keys.size());
    } else if (source[at] == '}') {
      keys.resize(starts.back());
      starts.pop_back();
    } else if (source[at] == ':') {
      std::string key = unquoted(last_string);
      if (std::ranges::contains(std::span(keys).subspan(starts.back()), key)) {
        return fail("{}:{}: {} is given twice; keep one", name,
                    first_line + std::ranges::count(source.substr(0, at), '\n'), in_quotes(key));
      }
      keys.push_back(std::move(key));
    }
  }
  return {};
}

}  // namespace rigwright
