#include <map>

#include "formats/json/codec.hpp"
#include "formats/json/json.hpp"

namespace rigwright {
namespace {

/// A list of more numbers than this goes into an asset.
constexpr std::size_t kMostNumbersInline = 96;

Result<double> checked_number(const Shape& shape, const void* at, Bounds bounds) {
  const double value = load_number(shape, at);
  if (!is_within(shape, value, bounds)) {
    return fail("expected {}, found {}", shape_in_words(shape, bounds), value);
  }
  // Adding zero turns -0 into the 0 that it equals, so that equal values give equal bytes.
  return value + 0;
}

class Encoder {
 public:
  explicit Encoder(const JsonSink& sink) : sink_(sink) {}

  [[nodiscard]] std::string_view trail() const {
    return std::string_view(trail_).substr(trail_.starts_with('.') ? 1 : 0);
  }

  /// `before` is what a reader will have there already, if not the shape's own defaults.
  Result<Json> write(const Shape& shape, const void* at, Bounds bounds,
                     const void* before = nullptr) {
    switch (shape.form) {
      case Form::flag: return Json(*static_cast<const bool*>(at));
      case Form::string: return Json(*static_cast<const std::string*>(at));
      case Form::whole:
      case Form::real:
      case Form::choice: return write_number(shape, at, bounds);
      case Form::node: return write_node(*static_cast<const NodeId*>(at));
      case Form::file:
        if (!sink_.asset) return fail("a file cannot be written here");
        return Json(sink_.asset(*static_cast<const Bytes*>(at)));
      case Form::any: {
        const Json* json = static_cast<const AnyJson*>(at)->json;
        return json ? *json : Json();
      }
      case Form::numbers: {
        const auto& [values, count] = *static_cast<const Numbers*>(at);
        if (count == 1) return write(shape_of<float>(), values.data(), bounds);
        return write_items(shape_of<std::array<float, 4>>(), {values.data(), count}, bounds);
      }
      case Form::tuple: return write_items(shape, {at, shape.tuple_size()}, bounds);
      case Form::list: return write_list(shape, at, bounds);
      case Form::optional: {
        const void* held = shape.items(at).data;
        if (!held) return Json();
        return write(*shape.element, held, bounds, before ? shape.items(before).data : nullptr);
      }
      case Form::shared: return write_shared(shape, shape.items(at).data, bounds);
      case Form::record: return write_record(shape, at, before ? before : shape.defaults);
    }
    std::unreachable();
  }

 private:
  static Result<Json> write_number(const Shape& shape, const void* at, Bounds bounds) {
    RW_ASSIGN(const double value, checked_number(shape, at, bounds));
    if (shape.form == Form::choice) return Json(shape.names[static_cast<std::size_t>(value)]);
    return shape.form == Form::real ? Json(value) : Json(static_cast<std::int64_t>(value));
  }

  [[nodiscard]] Result<Json> write_node(NodeId id) const {
    if (id == NodeId::none) return Json();
    if (!sink_.node) return fail("a node cannot be named here");
    RW_ASSIGN(const std::string name, sink_.node(id));
    return Json(name);
  }

  Result<Json> write_items(const Shape& shape, Shape::Items items, Bounds bounds) {
    Json list = Json::array();
    for (std::size_t i = 0; i < items.count; ++i) {
      Result<Json> item = write(*shape.element, shape.at(items.data, i), bounds);
      if (!item) {
        trail_.insert(0, text("[{}]", i));
        return item;
      }
      list.push_back(*std::move(item));
    }
    return list;
  }

  Result<Json> write_list(const Shape& shape, const void* at, Bounds bounds) {
    const Shape::Items items = shape.items(at);
    const Shape* number = packed_number(shape);
    const std::size_t size = items.count * shape.element->size;
    if (!number || !sink_.asset || size <= kMostNumbersInline * number->size) {
      return write_items(shape, items, bounds);
    }
    Bytes bytes(size);
    for (std::size_t offset = 0; offset < size; offset += number->size) {
      const void* from = static_cast<const std::byte*>(items.data) + offset;
      RW_ASSIGN(const double value, checked_number(*number, from, bounds));
      store_number(*number, &bytes[offset], value);
    }
    return Json(sink_.asset(std::move(bytes)));
  }

  Result<Json> write_shared(const Shape& shape, const void* held, Bounds bounds) {
    if (const auto known = shared_.find(held); known != shared_.end()) return known->second;
    RW_ASSIGN(Json json, write(*shape.element, held, bounds));
    shared_.emplace(held, json);
    return json;
  }

  Result<Json> write_record(const Shape& shape, const void* at, const void* before) {
    Json object = Json::object();
    // Growing would copy each value that it holds, with all below it.
    object.get_ref<Json::object_t&>().reserve(shape.members.size());
    for (const Member& member : shape.members) {
      if (!member.is_required && same_value(*member.shape, member.in(at), member.in(before))) {
        continue;
      }
      Result<Json> value = write(*member.shape, member.in(at), member.bounds, member.in(before));
      if (value && value->is_null() && member.is_required) value = fail("it must be given");
      if (!value) {
        trail_.insert(0, text(".{}", member.name));
        return value;
      }
      object[std::string(member.name)] = *std::move(value);
    }
    return object;
  }

  const JsonSink& sink_;
  std::string trail_;
  std::map<const void*, Json> shared_;
};

}  // namespace

Result<Json> encode(const Shape& shape, const void* value, const JsonSink& sink) {
  Encoder encoder(sink);
  Result<Json> json = encoder.write(shape, value, {});
  if (encoder.trail().empty()) return json;
  return within(encoder.trail(), std::move(json));
}

}  // namespace rigwright
