#include "formats/json/shape.hpp"

#include <algorithm>
#include <cstring>

#include "base/text.hpp"

namespace rigwright {
namespace {

template <class T>
double load_as(const void* at) {
  T value;
  std::memcpy(&value, at, sizeof(T));
  return static_cast<double>(value);
}

template <class T>
void store_as(void* at, double value) {
  const auto narrowed = static_cast<T>(value);
  std::memcpy(at, &narrowed, sizeof(T));
}

/// Calls `use` with a value of the C++ type that holds a number of this shape.
template <class Use>
auto with_number_type(const Shape& shape, const Use& use) {
  if (shape.form == Form::real) return shape.size == 4 ? use(float{}) : use(double{});
  const bool is_signed = shape.range.low < 0;
  switch (shape.size) {
    case 1: return is_signed ? use(std::int8_t{}) : use(std::uint8_t{});
    case 2: return is_signed ? use(std::int16_t{}) : use(std::uint16_t{});
    case 4: return is_signed ? use(std::int32_t{}) : use(std::uint32_t{});
    default: return is_signed ? use(std::int64_t{}) : use(std::uint64_t{});
  }
}

template <class T>
bool same_as(const void* a, const void* b) {
  return *static_cast<const T*>(a) == *static_cast<const T*>(b);
}

bool same_items(const Shape& shape, Shape::Items a, Shape::Items b) {
  if (a.count != b.count) return false;
  for (std::size_t i = 0; a.data != b.data && i < a.count; ++i) {
    if (!same_value(*shape.element, shape.at(a.data, i), shape.at(b.data, i))) return false;
  }
  return true;
}

std::string bounds_in_words(Bounds bounds) {
  if (std::isfinite(bounds.high)) return text(" from {} to {}", bounds.low, bounds.high);
  return std::isfinite(bounds.low) ? text(" of at least {}", bounds.low) : "";
}

/// Without an article, and in the plural if there are `many`.
std::string noun_for(const Shape& shape, Bounds bounds, bool many) {
  const std::string_view s = many ? "s" : "";
  switch (shape.form) {
    case Form::whole: return text("whole number{}{}", s, bounds_in_words(bounds));
    case Form::real: return text("number{}{}", s, bounds_in_words(bounds));
    case Form::string: return text("string{}", s);
    case Form::node: return text("node name{}", s);
    case Form::file: return text("asset name{}", s);
    case Form::record: return text("object{}", s);
    case Form::list: return text("list{} of {}", s, noun_for(*shape.element, bounds, true));
    case Form::tuple: {
      const bool either = shape.is_vector && shape.tuple_size() == 3;
      return text("list{} of {}{} {}", s, either ? "2 or " : "", shape.tuple_size(),
                  noun_for(*shape.element, bounds, true));
    }
    case Form::optional:
    case Form::shared: return noun_for(*shape.element, bounds, many);
    default: return text("value{}", s);
  }
}

template <class T>
Shape floats_shape(bool is_vector) {
  return detail::tuple_shape(shape_of<float>(), sizeof(T), is_vector);
}

}  // namespace

namespace detail {

Shape number_shape(Form form, std::size_t size, Bounds range) {
  // Numbers pass through a double, which holds whole numbers exactly up to here.
  constexpr double kExact = 0x1p53;
  if (form == Form::whole) range = {std::max(range.low, -kExact), std::min(range.high, kExact)};
  return {.form = form, .size = size, .range = range};
}

Shape tuple_shape(const Shape& element, std::size_t size, bool is_vector) {
  return {.form = Form::tuple, .size = size, .element = &element, .is_vector = is_vector};
}

Shape choice_shape(std::size_t size, std::span<const std::string_view> names) {
  return {.form = Form::choice, .size = size, .range = {0, names.size() - 1.0}, .names = names};
}

Shape record_shape(std::size_t size, const void* defaults, std::initializer_list<Member> members) {
  return {.form = Form::record, .size = size, .members = members, .defaults = defaults};
}

Shape describe(Tag<std::string> /*unused*/) { return {Form::string, sizeof(std::string)}; }
Shape describe(Tag<NodeId> /*unused*/) { return {Form::node, sizeof(NodeId)}; }
Shape describe(Tag<Bytes> /*unused*/) { return {Form::file, sizeof(Bytes)}; }
Shape describe(Tag<Numbers> /*unused*/) { return {Form::numbers, sizeof(Numbers)}; }
Shape describe(Tag<Vec2> /*unused*/) { return floats_shape<Vec2>(true); }
Shape describe(Tag<Vec3> /*unused*/) { return floats_shape<Vec3>(true); }
Shape describe(Tag<Vec4> /*unused*/) { return floats_shape<Vec4>(false); }
Shape describe(Tag<Quat> /*unused*/) { return floats_shape<Quat>(false); }
Shape describe(Tag<Affine> /*unused*/) { return floats_shape<Affine>(false); }

}  // namespace detail

double load_number(const Shape& shape, const void* at) {
  return with_number_type(shape, [&]<class T>(T) { return load_as<T>(at); });
}

void store_number(const Shape& shape, void* at, double value) {
  with_number_type(shape, [&]<class T>(T) { store_as<T>(at, value); });
}

bool is_within(const Shape& shape, double value, Bounds bounds) {
  if (!(value >= shape.range.low && value <= shape.range.high)) return false;
  if (shape.form != Form::real) {
    return value == std::floor(value) && value >= bounds.low && value <= bounds.high;
  }
  // A bound such as 0.1 admits the float nearest to it, on whichever side that falls.
  const auto held = [&](double x) { return shape.size == 4 ? static_cast<float>(x) : x; };
  return held(value) >= held(bounds.low) && held(value) <= held(bounds.high);
}

bool same_value(const Shape& shape, const void* a, const void* b) {
  switch (shape.form) {
    case Form::string: return same_as<std::string>(a, b);
    case Form::node: return same_as<NodeId>(a, b);
    case Form::file: return same_as<Bytes>(a, b);
    case Form::numbers: return same_as<Numbers>(a, b);
    case Form::any: return same_as<AnyJson>(a, b);
    case Form::tuple: return same_items(shape, {a, shape.tuple_size()}, {b, shape.tuple_size()});
    case Form::list:
    case Form::optional:
    case Form::shared: return same_items(shape, shape.items(a), shape.items(b));
    case Form::record:
      return std::ranges::all_of(shape.members, [&](const Member& member) {
        return same_value(*member.shape, member.in(a), member.in(b));
      });
    default: return load_number(shape, a) == load_number(shape, b);
  }
}

const Shape* packed_number(const Shape& shape) {
  if (shape.form != Form::list) return nullptr;
  const Shape* item = shape.element->form == Form::tuple ? shape.element->element : shape.element;
  return (item->form == Form::real || item->form == Form::whole) && item->size == 4 ? item
                                                                                    : nullptr;
}

std::string shape_in_words(const Shape& shape, Bounds bounds) {
  switch (shape.form) {
    case Form::flag: return "true or false";
    case Form::any: return std::string(shape.names[0]);
    case Form::numbers: return "a number or a list of up to 4";
    case Form::optional:
    case Form::shared: return shape_in_words(*shape.element, bounds);
    case Form::choice: {
      std::vector<std::string> names;
      names.reserve(shape.names.size());
      for (const std::string_view name : shape.names) names.push_back(in_quotes(name));
      return "one of " + join(names, ", ");
    }
    default: {
      const std::string noun = noun_for(shape, bounds, false);
      return (noun[0] == 'a' || noun[0] == 'o' ? "an " : "a ") + noun;
    }
  }
}

}  // namespace rigwright
