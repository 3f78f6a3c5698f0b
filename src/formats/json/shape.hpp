#pragma once

#include <any>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/bytes.hpp"
#include "base/fields.hpp"
#include "base/shared.hpp"
#include "document/id.hpp"
#include "math/matrix.hpp"

namespace rigwright {

/// Keeps the order of its keys. Only `json.hpp` defines it, as that takes seconds to compile.
using Json = nlohmann::ordered_json;

/// A value that has several forms, left as it was written. It borrows the parsed JSON. A field has
/// a type derived from it, whose `kTakes` puts those forms in words.
struct AnyJson {
  const Json* json = nullptr;

  explicit operator bool() const { return json != nullptr; }
  friend bool operator==(AnyJson, AnyJson) = default;
};

/// One number, or a list of two to four.
struct Numbers {
  std::array<float, 4> values{};
  std::uint32_t count = 0;

  friend bool operator==(const Numbers&, const Numbers&) = default;
};

struct Bounds {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
};

enum class Form : std::uint8_t {
  flag,
  whole,
  real,
  string,
  /// An enum with `names_of`.
  choice,
  /// A `NodeId`, written as the node's name.
  node,
  /// `Bytes`, written as the name of an asset.
  file,
  numbers,
  any,
  /// A fixed count of numbers, such as a vector.
  tuple,
  list,
  optional,
  shared,
  /// A struct with `fields()`.
  record,
};

struct Shape;

struct Member {
  std::string_view name;
  std::string_view help;
  const Shape* shape;
  std::size_t offset;
  Bounds bounds;
  bool is_required;

  [[nodiscard]] void* in(void* record) const { return static_cast<std::byte*>(record) + offset; }
  [[nodiscard]] const void* in(const void* record) const {
    return static_cast<const std::byte*>(record) + offset;
  }
};

/// A type, described as data. One compiled codec then serves every type, and a file that declares
/// a struct pays for this small table alone.
struct Shape {
  struct Items {
    const void* data;
    std::size_t count;
  };

  Form form;
  std::size_t size;
  /// The values that a whole number can hold.
  Bounds range;
  std::span<const std::string_view> names;

  /// What a tuple, list, optional or shared value holds.
  const Shape* element = nullptr;
  /// Whether a tuple is a vector, which may be written with two numbers or with three.
  bool is_vector = false;
  Items (*items)(const void*) = nullptr;
  /// Sets the count of items, keeping those that stay, and gives the first for writing.
  void* (*resize)(void*, std::size_t) = nullptr;
  /// Another handle on a shared value, and its way back.
  std::any (*share)(const void*) = nullptr;
  void (*adopt)(void*, const std::any&) = nullptr;

  std::vector<Member> members;
  const void* defaults = nullptr;

  [[nodiscard]] std::size_t tuple_size() const { return size / element->size; }
  [[nodiscard]] void* at(void* first, std::size_t index) const {
    return static_cast<std::byte*>(first) + index * element->size;
  }
  [[nodiscard]] const void* at(const void* first, std::size_t index) const {
    return static_cast<const std::byte*>(first) + index * element->size;
  }
};

template <class T>
[[nodiscard]] const Shape& shape_of();

namespace detail {

template <class T>
using Tag = std::type_identity<T>;

[[nodiscard]] Shape number_shape(Form form, std::size_t size, Bounds range);
[[nodiscard]] Shape tuple_shape(const Shape& element, std::size_t size, bool is_vector);
[[nodiscard]] Shape choice_shape(std::size_t size, std::span<const std::string_view> names);
[[nodiscard]] Shape record_shape(std::size_t size, const void* defaults,
                                 std::initializer_list<Member> members);

template <class T>
  requires std::is_arithmetic_v<T>
Shape describe(Tag<T> /*unused*/) {
  using Range = std::numeric_limits<T>;
  const Form number = Range::is_integer ? Form::whole : Form::real;
  return number_shape(std::is_same_v<T, bool> ? Form::flag : number, sizeof(T),
                      {static_cast<double>(Range::lowest()), static_cast<double>(Range::max())});
}

template <class T>
  requires requires { names_of(T{}); }
Shape describe(Tag<T> /*unused*/) {
  static constexpr auto kNames = names_of(T{});
  return choice_shape(sizeof(T), kNames);
}

template <class T>
  requires std::is_base_of_v<AnyJson, T>
Shape describe(Tag<T> /*unused*/) {
  return {.form = Form::any, .size = sizeof(T), .names = {&T::kTakes, 1}};
}

Shape describe(Tag<std::string>);
Shape describe(Tag<NodeId>);
Shape describe(Tag<Bytes>);
Shape describe(Tag<Numbers>);
Shape describe(Tag<Vec2>);
Shape describe(Tag<Vec3>);
Shape describe(Tag<Vec4>);
Shape describe(Tag<Quat>);
Shape describe(Tag<Affine>);

template <class T, std::size_t Count>
Shape describe(Tag<std::array<T, Count>> /*unused*/) {
  return tuple_shape(shape_of<T>(), sizeof(T) * Count, false);
}

template <class T>
Shape describe(Tag<std::vector<T>> /*unused*/) {
  using List = std::vector<T>;
  return {.form = Form::list,
          .size = sizeof(List),
          .element = &shape_of<T>(),
          .items = [](const void* at) -> Shape::Items {
            return {static_cast<const List*>(at)->data(), static_cast<const List*>(at)->size()};
          },
          .resize = [](void* at, std::size_t count) -> void* {
            static_cast<List*>(at)->resize(count);
            return static_cast<List*>(at)->data();
          }};
}

template <class T>
Shape describe(Tag<std::optional<T>> /*unused*/) {
  using Maybe = std::optional<T>;
  return {.form = Form::optional,
          .size = sizeof(Maybe),
          .element = &shape_of<T>(),
          .items = [](const void* at) -> Shape::Items {
            const Maybe& maybe = *static_cast<const Maybe*>(at);
            return {maybe ? &*maybe : nullptr, maybe ? 1U : 0U};
          },
          .resize = [](void* at, std::size_t count) -> void* {
            Maybe& maybe = *static_cast<Maybe*>(at);
            if (count == 0) maybe.reset();
            if (count != 0 && !maybe) maybe = T{};
            return maybe ? &*maybe : nullptr;
          }};
}

template <class T>
Shape describe(Tag<Shared<T>> /*unused*/) {
  using Held = Shared<T>;
  return {
      .form = Form::shared,
      .size = sizeof(Held),
      .element = &shape_of<T>(),
      .items = [](const void* at) -> Shape::Items { return {&**static_cast<const Held*>(at), 1}; },
      .resize = [](void* at, std::size_t count) -> void* {
        if (count == 0) *static_cast<Held*>(at) = Held();
        return &static_cast<Held*>(at)->edit();
      },
      .share = [](const void* at) { return std::any(*static_cast<const Held*>(at)); },
      .adopt = [](void* at,
                  const std::any& from) { *static_cast<Held*>(at) = std::any_cast<Held>(from); }};
}

template <class Record, class Owner, class T>
Member member_of(const Record& record, const Field<Owner, T>& field) {
  const auto offset = reinterpret_cast<const std::byte*>(&(record.*field.member)) -
                      reinterpret_cast<const std::byte*>(&record);
  return {field.name,
          field.help,
          &shape_of<T>(),
          static_cast<std::size_t>(offset),
          {field.low, field.high},
          field.is_required};
}

template <Described T>
Shape describe(Tag<T> /*unused*/) {
  static const T kDefaults{};
  return std::apply(
      [](const auto&... each) {
        return record_shape(sizeof(T), &kDefaults, {member_of(kDefaults, each)...});
      },
      T::fields());
}

}  // namespace detail

template <class T>
const Shape& shape_of() {
  static const Shape kShape = detail::describe(detail::Tag<T>{});
  return kShape;
}

/// Whether two values of one shape are equal.
[[nodiscard]] bool same_value(const Shape& shape, const void* a, const void* b);

/// Reads and writes a flag, whole number, real or choice. `value` must be within its range.
[[nodiscard]] double load_number(const Shape& shape, const void* at);
void store_number(const Shape& shape, void* at, double value);

/// Whether a whole number or real can hold `value`, and `bounds` allow it.
[[nodiscard]] bool is_within(const Shape& shape, double value, Bounds bounds);

/// For a list of 32-bit numbers or of tuples of them, which an asset can hold: the numbers' shape.
/// Null for anything else.
[[nodiscard]] const Shape* packed_number(const Shape& shape);

/// A type in a few words, for messages and reference pages: `a list of 2 or 3 numbers`.
[[nodiscard]] std::string shape_in_words(const Shape& shape, Bounds bounds = {});

}  // namespace rigwright
