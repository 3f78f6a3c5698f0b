#include "edit/script.hpp"

#include "edit/editor.hpp"
#include "scripts.hpp"
#include "support/expect.hpp"
#include "workshop.hpp"

namespace rigwright {
namespace {

using testing::StartsWith;

constexpr std::string_view kHenAndEgg = R"({"do":"add","kind":"group","name":"hen"}
{"do":"add","kind":"group","name":"egg"}
)";

std::string add_line(int number) {
  return text(R"({{"do":"add","kind":"group","name":"n{}"}})", number) + '\n';
}

std::string turn_line(int angle) {
  return text(R"({{"do":"set","property":"hen.rotate","value":{}}})", angle) + '\n';
}

TEST(Script, BlankLinesAndCommentsDoNothingButCountAsLines) {
  EXPECT_TRUE(edited("") == Document());
  EXPECT_THAT(script_error("\n  \n// a note\n{\"do\":\"ad\"}"), StartsWith("test:4: "));
}

TEST(Script, AFailedLastLineIsNamedAndChangesNothing) {
  Editor editor = must(Editor::open(edited(kHenAndEgg)));
  const Document before = editor.document();
  EXPECT_EQ(error_of(editor.run(
                add_line(1) + turn_line(5) + R"({"do":"set","property":"nobody.rotate","value":1})",
                "late.jsonl")),
            R"(late.jsonl:3: set: there is no node "nobody"; check its name, or add it first)");
  EXPECT_TRUE(editor.document() == before);
  EXPECT_EQ(editor.steps_to_undo(), 0U);
}

TEST(Script, MistakesComeWithTheLikelyCure) {
  const Document farm = edited(kHenAndEgg);
  for (const auto& [line, wanted] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"({"do":"reprent"})", R"(did you mean "reparent"?)"},
           {R"({"do":"add","kind":"group","name":"a","parnet":"hen"})",
            R"(did you mean "parent"?)"},
           {R"({"do":"remove","node":"Hen"})", R"(did you mean "hen"?)"},
           {R"({"do":"remove","node":null})", "expected a node name"},
           {R"({"do":"add","kind":"bone","name":"hen"})", "already a node"},
           {R"({"do":"set","property":"hen.rotat","value":1})", R"(did you mean "rotate"?)"},
           {R"({"do":"set","property":"hen.rotate","value":[1,2]})", "takes one number"},
           {R"({"do":"set","property":"hen.rotate"})", "a value or an expression"},
           {R"({"do":"add","kind":"picture","name":"a","file":"a.txt"})", "is missing"},
           {R"({"do":"remove","node":"hen","node":"egg"})", R"("node" is given twice)"},
           {R"({"do":"undo"})", "nothing to undo"},
           {R"([{"do":"undo"}])", "expected one command"},
           {R"({"do":"add",})", "not valid JSON at column 13"}}) {
    EXPECT_THAT(script_error(line, farm),
                testing::AllOf(StartsWith("test:1: "), HasSubstr(wanted)));
  }
}

TEST(Script, NullIsRefusedWhereANodeIsNeeded) {
  const Document start =
      edited(R"({"do":"ik","name":"arm","root":"b0","tip":"b3","target":"goal","pole":"p0"})",
             edited(kWorkshop));
  for (const char* line : {R"({"do":"solve_weights","mesh":"cape","bones":["b0",null]})",
                           R"({"do":"spring","root":"b0","settings":{"colliders":[null]}})",
                           R"({"do":"set","property":"arm.target","value":null})",
                           R"({"do":"set","property":"cape.joints[1].node","value":null})"}) {
    EXPECT_THAT(script_error(line, start), HasSubstr("expected a node name, found null")) << line;
  }
  const Document free = edited(R"({"do":"set","property":"arm.pole","value":null})", start);
  EXPECT_EQ(free.find("arm")->as<Ik>()->pole, NodeId::none);
}

TEST(Script, AFaultThatOnlyCompilingFindsIsBlamedOnTheLineThatMadeIt) {
  for (int before = 0; before < 8; ++before) {
    std::string script = std::string(kHenAndEgg) +
                         R"({"do":"set","property":"hen.rotate","expression":"egg.Rotate"})" + '\n';
    for (int i = 0; i < 8; ++i) {
      if (i == before)
        script += R"({"do":"set","property":"egg.rotate","expression":"hen.Rotate"})"
                  "\n";
      script += add_line(i);
    }
    EXPECT_THAT(script_error(script),
                testing::AllOf(StartsWith(text("test:{}: ", 4 + before)), HasSubstr("cycle")));
  }
}

TEST(Script, AnExpressionMayNameALaterNodeAndIsNotBlamedForIt) {
  const std::string early = R"({"do":"set","property":"hen.rotate","expression":"n1.Rotate"})"
                            "\n" +
                            add_line(0) + add_line(1);
  EXPECT_EQ(edited(early, edited(kHenAndEgg)).nodes.size(), 4U);
  EXPECT_THAT(script_error(early + R"({"do":"set","property":"egg.rotate","expression":"1 +"})",
                           edited(kHenAndEgg)),
              StartsWith("test:4: "));
}

TEST(Script, UndoAndRedoStepThroughItsCommands) {
  const std::string undo = "{\"do\":\"undo\"}\n";
  const std::string redo = "{\"do\":\"redo\"}\n";
  const std::string start = std::string(kHenAndEgg) + turn_line(1);
  EXPECT_TRUE(edited(start + turn_line(2) + add_line(0) + undo + undo + redo) ==
              edited(start + turn_line(2)));
  // The second new node takes the id that the first gave back, and must still be found by name.
  const std::string remove = R"({"do":"remove","node":"n1"})";
  EXPECT_TRUE(edited(start + add_line(0) + undo + add_line(1) + remove) ==
              edited(start + add_line(1) + remove));
  EXPECT_THAT(script_error(start + undo + add_line(0) + redo),
              StartsWith("test:6: there is nothing"));
}

TEST(Script, BuildsAChainTenThousandDeepAndRemovesIt) {
  std::string script = add_line(0);
  for (int i = 1; i < 10'000; ++i) {
    script += text(R"({{"do":"add","kind":"bone","name":"n{}","parent":"n{}","offset":[1,0]}})", i,
                   i - 1);
    script += '\n';
  }
  const Document chain = edited(script);
  EXPECT_EQ(shown_at_rest(chain, "n9999").origin.x, 9999);
  EXPECT_EQ(edited(R"({"do":"remove","node":"n1"})", chain).nodes.size(), 1U);
}

TEST(Script, ADocumentThatDoesNotCompileIsNotWorkedOn) {
  Document circle = edited(kHenAndEgg);
  circle.nodes[0].parent = circle.nodes[1].id;
  circle.nodes[1].parent = circle.nodes[0].id;
  EXPECT_THAT(script_error(R"({"do":"reparent","node":"hen"})", circle), HasSubstr("circle"));
}

TEST(Editor, AGestureIsOneStepAndCanBeCancelled) {
  Editor editor = must(Editor::open(edited(kHenAndEgg)));
  editor.begin_gesture();
  for (const int angle : {10, 20, 90}) must(editor.run(turn_line(angle)));
  editor.end_gesture();
  editor.begin_gesture();
  must(editor.run(turn_line(5)));
  editor.cancel_gesture();
  EXPECT_EQ(editor.steps_to_undo(), 1U);
  EXPECT_TRUE(near(editor.rig()->rest_world[0].linear.x, {0, 1, 0}));

  EXPECT_TRUE(editor.undo());
  EXPECT_TRUE(near(editor.rig()->rest_world[0].linear.x, {1, 0, 0}));
  EXPECT_FALSE(editor.undo());
}

TEST(Editor, AnEditThatChangesNothingIsNoStepAndKeepsRedo) {
  Editor editor = must(Editor::open(edited(kHenAndEgg)));
  must(editor.run(turn_line(10)));
  editor.undo();
  must(editor.run(turn_line(0)));
  EXPECT_EQ(editor.steps_to_redo(), 1U);
  must(editor.run(turn_line(20)));
  EXPECT_FALSE(editor.redo());
}

TEST(Change, HoldsOnlyWhatDiffers) {
  std::string script;
  for (int i = 0; i < 500; ++i) script += add_line(i);
  const Document before = edited(script);
  const Document after = edited(R"({"do":"reorder","node":"n3"}
{"do":"remove","node":"n100"}
{"do":"set","property":"n400.rotate","value":1})",
                                before);
  const Change change(before, after);
  EXPECT_EQ(change.size(), 2U + 1 + 2);
  Document document = after;
  change.undo(document);
  EXPECT_TRUE(document == before);
  change.redo(document);
  EXPECT_TRUE(document == after);
}

}  // namespace
}  // namespace rigwright
