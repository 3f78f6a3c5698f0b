// The command reference is made here, from the registry.
#include "base/fields.hpp"
#include "document/role.hpp"
#include "edit/registry.hpp"
#include "edit/roles.hpp"
#include "formats/json/json.hpp"
#include "formats/rig/rig.hpp"
#include "generated.hpp"

namespace rigwright {
namespace {

constexpr std::string_view kIntroduction = R"(# Commands

<!-- Generated from the registry in src/edit. Run the tests with RIGWRIGHT_UPDATE_DOCS=1 to rewrite it. -->

```sh
rigwright new -o hero.rig
rigwright edit hero.rig script.jsonl
```

A script has one JSON object on each line, whose `do` names a command. Blank lines and lines that start with `//` are
skipped. Angles are degrees, times are seconds, and a vector has two or three numbers.
[examples/puppet](../examples/puppet) is a whole character made by one.

A script is all or nothing: an error starts `SCRIPT:LINE:` and leaves the rig as it was. The rig is checked once, after
the last line, so an expression may name a node that a later line adds.

`{"do":"undo"}` takes back the script's last command, and `{"do":"redo"}` brings it back.

)";

constexpr std::string_view kAboutProperties = R"(
## Properties

These can be set, keyed, and driven by [expressions](expressions.md). Two numbers for a vector keep its z, and one serves
as a whole `scale` or `tint`. An `orientation` may be three angles, about x, then y, then z. A `choice` may be a child's
name, and `morph[smile]` names a target by its label.

| property | of | meaning |
|---|---|---|
)";

constexpr std::string_view kAboutSettings = R"(
## Settings

These stay fixed while a rig plays. `set` reaches each by its path after the node's name, as in `p0.fixed` or
`cape.primitives[0].material`. An object changes only the fields that it names, and a path through an optional part, such
as `soft`, makes that part.
)";

constexpr std::string_view kFieldsHeading =
    "\n| field | takes | default | meaning |\n|---|---|---|---|\n";

std::string default_in_words(const Shape& record, const Member& member) {
  if (member.is_required) return "required";
  const Form form = member.shape->form;
  const bool plain = form == Form::flag || form == Form::whole || form == Form::real ||
                     form == Form::choice || form == Form::tuple;
  const auto json = encode(*member.shape, member.in(record.defaults));
  return plain && json ? text("`{}`", print_json(*json)) : "";
}

/// A row for each field, and for each field of those.
std::string field_rows(const Shape& record, std::string_view prefix = "") {
  std::string rows;
  for (const Member& member : record.members) {
    std::string path = text("{}{}", prefix, member.name);
    rows += text("| `{}` | {} | {} | {} |\n", path, shape_in_words(*member.shape, member.bounds),
                 default_in_words(record, member), member.help);
    const Shape* inner = member.shape;
    for (; inner->element; inner = inner->element) path += inner->form == Form::list ? "[i]" : "";
    rows += field_rows(*inner, path + '.');
  }
  return rows;
}

std::string command_reference() {
  std::vector<std::string> links;
  std::string sections;
  for (const Command& command : command_registry().commands()) {
    links.push_back(text("[`{0}`](#{0})", command.name));
    sections += text("\n## {}\n\n{}\n\n```json\n{}\n```\n{}{}", command.name, command.help,
                     command.example, kFieldsHeading, field_rows(*command.arguments));
  }
  std::string page =
      text("{}{}\n{}{}", kIntroduction, join(links, ",\n"), sections, kAboutProperties);
  for (const PropertyInfo& info : all_properties()) {
    page += text("| `{}` | {} | {} |\n", info.name(), info.only ? name_of(*info.only) : "any node",
                 info.help);
  }
  page += kAboutSettings;
  for (std::size_t i = 0; i < std::variant_size_v<Role>; ++i) {
    const auto kind = static_cast<NodeKind>(i);
    const std::string rows = field_rows(shape_of_role(role_of_kind(kind)));
    if (!rows.empty()) page += text("\n### Kind `{}`\n{}{}", name_of(kind), kFieldsHeading, rows);
  }
  return page + text("\n## Materials\n{}{}", kFieldsHeading, field_rows(shape_of<Material>()));
}

TEST(Docs, TheCommandReferenceIsCurrent) {
  expect_current("docs/commands.md", command_reference());
}

TEST(Docs, TheSchemaIsCurrent) { expect_current("docs/rig.schema.json", rig_schema()); }

}  // namespace
}  // namespace rigwright
