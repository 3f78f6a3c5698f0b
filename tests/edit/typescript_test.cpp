// The page's types for commands are made here, from the registry.
#include "edit/registry.hpp"
#include "generated.hpp"

namespace rigwright {
namespace {

std::string union_of(std::span<const std::string_view> names) {
  std::vector<std::string> quoted;
  for (const std::string_view name : names) quoted.push_back(text("'{}'", name));
  return join(quoted, " | ");
}

std::string type_of(const Shape& shape);

std::vector<std::string> members_of(const Shape& record) {
  std::vector<std::string> members;
  for (const Member& each : record.members) {
    members.push_back(
        text("{}{}: {}", each.name, each.is_required ? "" : "?", type_of(*each.shape)));
  }
  return members;
}

std::string type_of(const Shape& shape) {
  switch (shape.form) {
    case Form::flag: return "boolean";
    case Form::whole:
    case Form::real: return "number";
    case Form::choice: return union_of(shape.names);
    case Form::numbers: return "number | ReadonlyArray<number>";
    case Form::any: return "unknown";
    case Form::tuple:
    case Form::list: return text("ReadonlyArray<{}>", type_of(*shape.element));
    case Form::optional:
    case Form::shared: return type_of(*shape.element);
    case Form::record: return text("{{ {} }}", join(members_of(shape), "; "));
    default: return "string";
  }
}

std::string command_types() {
  std::string source = text(
      "// Generated from the registry in src/edit. Run the tests with RIGWRIGHT_UPDATE_DOCS=1 to "
      "rewrite it.\n\nexport type NodeKind = {};\nexport type PropertyName = {};\n\n"
      "/** A line of a script. docs/commands.md says what each means. */\nexport type Command =",
      union_of(names_of(NodeKind{})), union_of(names_of(Property{})));
  for (const Command& command : command_registry().commands()) {
    source +=
        text("\n  | {{ do: '{}'; {} }}", command.name, join(members_of(*command.arguments), "; "));
  }
  return source + ";\n";
}

TEST(Docs, ThePagesCommandTypesAreCurrent) {
  expect_current("web/engine/src/studio/commands.ts", command_types());
}

}  // namespace
}  // namespace rigwright
