#include <algorithm>
#include <cmath>

#include "formats/json/codec.hpp"
#include "formats/json/json.hpp"

namespace rigwright {
namespace {

Json number_schema(const Shape& shape, Bounds bounds) {
  const bool whole = shape.form == Form::whole;
  if (whole && shape.range.low == 0) bounds.low = std::max(bounds.low, 0.0);
  Json schema;
  schema["type"] = whole ? "integer" : "number";
  if (std::isfinite(bounds.low)) schema["minimum"] = bounds.low;
  if (std::isfinite(bounds.high)) schema["maximum"] = bounds.high;
  return schema;
}

Json schema_within(const Shape& shape, Bounds bounds);

Json record_schema(const Shape& shape) {
  Json schema;
  schema["type"] = "object";
  schema["additionalProperties"] = false;
  Json properties = Json::object();
  for (const Member& member : shape.members) {
    Json property;
    property["description"] = member.help;
    property.update(schema_within(*member.shape, member.bounds));
    const Form form = member.shape->form;
    if (member.is_required) {
      schema["required"].push_back(member.name);
    } else if (form <= Form::choice || form == Form::tuple) {
      const Result<Json> preset = encode(*member.shape, member.in(shape.defaults));
      if (preset) property["default"] = *preset;
    }
    properties[std::string(member.name)] = std::move(property);
  }
  schema["properties"] = std::move(properties);
  return schema;
}

Json schema_within(const Shape& shape, Bounds bounds) {
  Json schema = Json::object();
  switch (shape.form) {
    case Form::whole:
    case Form::real: return number_schema(shape, bounds);
    case Form::record: return record_schema(shape);
    case Form::optional:
    case Form::shared: return schema_within(*shape.element, bounds);
    case Form::any: break;
    case Form::flag: schema["type"] = "boolean"; break;
    case Form::string:
    case Form::node:
    case Form::file: schema["type"] = "string"; break;
    case Form::choice:
      for (const std::string_view name : shape.names) schema["enum"].push_back(name);
      break;
    case Form::numbers:
      schema["type"] = Json::array({"number", "boolean", "array"});
      schema["items"] = number_schema(shape_of<float>(), bounds);
      schema["minItems"] = 1;
      schema["maxItems"] = 4;
      break;
    case Form::tuple:
      schema["type"] = "array";
      schema["items"] = schema_within(*shape.element, bounds);
      schema["minItems"] = shape.is_vector ? 2 : shape.tuple_size();
      schema["maxItems"] = shape.is_vector ? 3 : shape.tuple_size();
      break;
    case Form::list:
      schema["type"] = packed_number(shape) ? Json::array({"array", "string"}) : Json("array");
      schema["items"] = schema_within(*shape.element, bounds);
      break;
  }
  return schema;
}

}  // namespace

Json schema_of(const Shape& shape) { return schema_within(shape, {}); }

}  // namespace rigwright
