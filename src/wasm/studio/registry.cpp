// As the `Registry` of web/engine/src/studio.
#include "edit/registry.hpp"

#include <cmath>

#include "document/role.hpp"
#include "edit/roles.hpp"
#include "kernels/clip/curve.hpp"
#include "wasm/studio/objects.hpp"

namespace rigwright::wasm {
namespace {

val describe_fields(const Shape& record);

val describe_shape(const Shape& shape) {
  // In the order of `Form`.
  constexpr std::array kForms{"flag",    "whole", "real",  "string", "choice", "node", "file",
                              "numbers", "any",   "tuple", "list",   "",       "",     "record"};
  if (shape.form == Form::optional || shape.form == Form::shared) {
    return describe_shape(*shape.element);
  }
  val out = object({{"form", std::string(kForms[std::to_underlying(shape.form)])}});
  if (shape.form == Form::choice) {
    out.set("choices",
            array_of(shape.names, [](std::string_view name) { return std::string(name); }));
  }
  if (shape.form == Form::tuple) out.set("size", shape.tuple_size());
  if (shape.form == Form::record) out.set("fields", describe_fields(shape));
  if (shape.element != nullptr) out.set("element", describe_shape(*shape.element));
  return out;
}

val describe_fields(const Shape& record) {
  return array_of(record.members, [&](const Member& field) {
    const Form form = field.shape->form;
    val out =
        object({{"name", field.name},
                {"help", field.help},
                {"shape", describe_shape(*field.shape)},
                {"required", field.is_required},
                {"optional", form == Form::optional || (form == Form::node && !field.is_required)},
                {"bulk", is_bulk(field)}});
    if (std::isfinite(field.bounds.low)) out.set("min", field.bounds.low);
    if (std::isfinite(field.bounds.high)) out.set("max", field.bounds.high);
    if (field.is_required || is_bulk(field)) return out;
    const val usual = plain_value(*field.shape, field.in(record.defaults), {});
    if (!usual.isNull()) out.set("default", usual);
    return out;
  });
}

val describe_property(const PropertyInfo& info) {
  constexpr std::array kInterpolations{"numbers", "rotation", "held"};
  val out = object(
      {{"name", info.name()},
       {"help", info.help},
       {"components", info.components},
       {"interpolation", std::string(kInterpolations[std::to_underlying(info.interpolation)])}});
  if (info.only) out.set("only", std::string(name_of(*info.only)));
  return out;
}

val describe_registry() {
  val settings = val::object();
  for (std::size_t i = 0; i < std::variant_size_v<Role>; ++i) {
    const auto kind = static_cast<NodeKind>(i);
    settings.set(std::string(name_of(kind)), describe_fields(shape_of_role(role_of_kind(kind))));
  }
  const auto describe_command = [](const Command& command) {
    return object({{"name", command.name},
                   {"help", command.help},
                   {"example", command.example},
                   {"fields", describe_fields(*command.arguments)}});
  };
  return object({{"commands", array_of(command_registry().commands(), describe_command)},
                 {"properties", array_of(all_properties(), describe_property)},
                 {"settings", settings},
                 {"material", describe_fields(shape_of<Material>())}});
}

Vec3 to_angles(const val& orientation) {
  const auto at = [&](int i) { return orientation[i].as<float>(); };
  return to_euler(normalized(Quat{at(0), at(1), at(2), at(3)})) * degrees(1) + Vec3{};
}

val from_angles(Vec3 angles) { return to_js(as_value(from_euler(angles * radians(1)))); }

}  // namespace

EMSCRIPTEN_BINDINGS(registry) {
  emscripten::function("registry", &describe_registry);
  emscripten::function("toAngles", &to_angles);
  emscripten::function("fromAngles", &from_angles);
}

}  // namespace rigwright::wasm
