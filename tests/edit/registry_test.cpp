#include "edit/registry.hpp"

#include <set>

#include "autorig/autorig.hpp"
#include "base/encoding.hpp"
#include "document/artwork.hpp"
#include "document/creature.hpp"
#include "edit/editor.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "formats/rig/rig.hpp"
#include "retarget/mannequin.hpp"
#include "scripts.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"
#include "workshop.hpp"

namespace rigwright {
namespace {

Document with_creature(Document workshop) {
  workshop.creature = Creature{.root = workshop.find("body")->id, .body = workshop.find("b0")->id};
  return workshop;
}

/// Tries a command's example on the workshop, as the examples that make things add to it.
Result<Edited> try_example(const Command& wanted) {
  constexpr std::array kMakers{"bone_tool", "attach", "add_mesh", "pin", "ik"};
  Document document = wanted.name == "retarget" ? mannequin() : edited(kWorkshop);
  if (wanted.name == "motion" || wanted.name == "creature") document = with_creature(document);
  if (wanted.name == "cut_limb") {
    Image block(8, 8);
    for (int i = 0; i < 36; ++i) block[1 + i % 6, 1 + i / 6] = {200, 100, 50, 255};
    document = must(rig_picture(block, {.width = 8, .height = 8, .file = must(encode_png(block))}));
  }
  if (wanted.name == "mark_layer") {
    document.artwork =
        Artwork{.layers = {{.path = {"cape"}, .meshes = {document.find("cape")->id}}}};
  }
  if (wanted.example.contains(R"("mesh":"body")")) {
    document = edited(R"({"do":"rename","node":"body","name":"torso"}
{"do":"rename","node":"cape","name":"body"})",
                      document);
  }
  Result<Edited> outcome = run_script(document, wanted.example, "example", pretend_host());
  for (const Command& maker : command_registry().commands()) {
    if (outcome || !std::ranges::contains(kMakers, maker.name)) continue;
    document = edited(maker.example, document);
    outcome = run_script(document, wanted.example, "example", pretend_host());
  }
  return outcome;
}

TEST(Registry, EveryCommandHasItsOwnNameAndAnExampleThatWorks) {
  std::set<std::string_view> names{"undo", "redo"};
  for (const Command& command : command_registry().commands()) {
    EXPECT_TRUE(names.insert(command.name).second) << command.name;
    EXPECT_THAT(std::string(command.example), HasSubstr(text(R"({{"do":"{}")", command.name)));
    const Result<Edited> outcome = try_example(command);
    EXPECT_TRUE(outcome) << error_of(outcome);
  }
}

TEST(MotionCommand, KeepsSettingsLeftOutAndReplacesAnEditedClipOnlyWhenTold) {
  const Document made = edited(R"({"do":"motion","motion":"hit","energy":0.5}
{"do":"motion","clip":"hit","speed":2})",
                               with_creature(edited(kWorkshop)));
  const Recipe recipe = made.find_clip("hit")->recipe.value();
  EXPECT_EQ(recipe.energy, 0.5F);
  EXPECT_EQ(recipe.speed, 2);
  const Document keyed =
      edited(R"({"do":"key","clip":"hit","property":"b1.rotate","time":0.1,"value":9})", made);
  EXPECT_THAT(script_error(R"({"do":"motion","clip":"hit"})", keyed), HasSubstr("would be lost"));
  EXPECT_TRUE(edited(R"({"do":"motion","clip":"hit","replace":true})", keyed) == made);
  EXPECT_THAT(script_error(R"({"do":"motion","clip":"walk"})", made),
              HasSubstr("was not generated"));
}

template <class List>
const auto& any_of_these(const List& list) {
  return list[any_int(0, static_cast<int>(list.size()) - 1)];
}

/// A command's example, or one of the commonest commands on any nodes. Many do not apply.
std::string any_command(const Document& document) {
  if (document.nodes.empty() || any_int(0, 2) == 0) {
    return std::string(any_of_these(command_registry().commands()).example);
  }
  const std::string a = any_of_these(document.nodes).name;
  const std::string b = any_of_these(document.nodes).name;
  const std::string fresh = text("n{}", any_int(0, 50));
  const std::string_view property = any_of_these(all_properties()).name();
  const Vec2 v = any_vec2(5);
  const std::string value = any_int(0, 1) == 1 ? text("{}", v.x) : text("[{},{}]", v.x, v.y);
  return any_of_these(std::array{
      text(R"({{"do":"add","kind":"point","name":"{}","parent":"{}","rotate":{}}})", fresh, a, v.x),
      text(R"({{"do":"set","property":"{}.{}","value":{}}})", a, property, value),
      text(R"({{"do":"set","property":"{}.offset","expression":"{}.Pos"}})", a, b),
      text(R"({{"do":"key","clip":"c","property":"{}.{}","time":{},"value":{}}})", a, property, v.y,
           value),
      text(R"({{"do":"reparent","node":"{}","parent":"{}"}})", a, b),
      text(R"({{"do":"reorder","node":"{}","before":"{}"}})", a, b),
      text(R"({{"do":"rename","node":"{}","name":"{}"}})", a, fresh),
      text(R"({{"do":"duplicate","node":"{}"}})", a),
      text(R"({{"do":"remove","node":"{}","keep_children":{}}})", a, v.x > 0),
      text(R"({{"do":"attach","node":"{}","from":"p1","to":"p2"}})", a),
      text(R"({{"do":"move_joint","node":"{}","to":[{},{}]}})", a, v.x, v.y)});
}

TEST(AnyCommands, UndoAndRedoToTheSameBytes) {
  const Document start = edited(kWorkshop);
  for_all(
      [&] {
        Editor editor = must(Editor::open(start, pretend_host()));
        std::vector<std::string> saves{rig_text(start)};
        std::string script;
        std::string undoing;
        for (int i = 0; i < 20; ++i) {
          const std::string line = any_command(editor.document());
          if (!editor.run(line)) continue;
          script += line + '\n';
          undoing += "{\"do\":\"undo\"}\n";
          if (editor.steps_to_undo() == saves.size()) saves.push_back(rig_text(editor.document()));
        }
        RC_ASSERT(rig_text(edited(script, start)) == saves.back());
        RC_ASSERT(rig_text(edited(script + undoing, start)) == saves.front());
        while (editor.undo())
          RC_ASSERT(rig_text(editor.document()) == saves[editor.steps_to_undo()]);
        while (editor.redo())
          RC_ASSERT(rig_text(editor.document()) == saves[editor.steps_to_undo()]);
      },
      30);
}

TEST(AnyCommands, LeaveADocumentThatSavesOpensAndSavesToTheSameBytes) {
  const Document start = edited(kWorkshop);
  for_all(
      [&] {
        Editor editor = must(Editor::open(start, pretend_host()));
        for (int i = 0; i < 30; ++i) std::ignore = editor.run(any_command(editor.document()));
        const Bytes saved = must(write_rigz(editor.document()));
        const Document opened = must(read_rigz(saved, "saved"));
        RC_ASSERT(opened == editor.document());
        RC_ASSERT(must(write_rigz(opened)) == saved);
      },
      30);
}

}  // namespace
}  // namespace rigwright
