#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "base/bytes.hpp"
#include "base/fields.hpp"
#include "document/document.hpp"
#include "formats/json/shape.hpp"
#include "wasm/bridge/values.hpp"

// Plain JavaScript values, made and read.
namespace rigwright::wasm {

using emscripten::val;

struct Entry {
  template <class T>
  Entry(const char* its_name, const T& its_value) : name(its_name), value(its_value) {}
  Entry(const char* its_name, std::string_view words) : name(its_name), value(std::string(words)) {}
  Entry(const char* its_name, val its_value) : name(its_name), value(std::move(its_value)) {}

  const char* name;
  val value;
};

[[nodiscard]] val object(std::initializer_list<Entry> entries);

/// An array of what `describe` makes of each item.
template <class List, class Describe>
[[nodiscard]] val array_of(const List& list, const Describe& describe) {
  val out = val::array();
  for (const auto& item : list) out.call<void>("push", describe(item));
  return out;
}

template <class T>
[[nodiscard]] val or_null(const std::optional<T>& value) {
  return value ? val(*value) : val::null();
}

/// Nothing if `from` lacks it, or has it as null.
template <class T>
[[nodiscard]] std::optional<T> member(const val& from, const char* name) {
  const val found = from[name];
  return found.isUndefined() || found.isNull() ? std::nullopt : std::optional(found.as<T>());
}

[[nodiscard]] Bytes bytes_from(const val& array);
[[nodiscard]] val bytes_to_js(ByteView bytes);
[[nodiscard]] val value_to_js(const Value& value, Property property);

// Failures cross as values. An exception thrown through the core would leak its stack.
/// The message, or null.
[[nodiscard]] val refusal_of(const Result<>& result);
/// The object, or `{error}`.
[[nodiscard]] val outcome_of(const Result<val>& result);

/// Whether a field is too large, or too inward, to be shown with the rest.
[[nodiscard]] bool is_bulk(const Member& member);

/// Any described value, as a script would write it, with its defaults and without its bulk.
[[nodiscard]] val plain_value(const Shape& shape, const void* value, const Document& document);

template <class T>
[[nodiscard]] val plain_value(const T& value, const Document& document) {
  return plain_value(shape_of<T>(), &value, document);
}

}  // namespace rigwright::wasm
