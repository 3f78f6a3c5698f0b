#include "compile/rigs.hpp"
#include "edit/scripts.hpp"
#include "support/property.hpp"

namespace rigwright {
namespace {

constexpr std::string_view kAttachBody =
    R"({"do":"attach","node":"body","from":"point1","to":"point2"})";

Document body_and_points() {
  return edited(R"({"do":"add","kind":"group","name":"stage"}
    {"do":"add","kind":"group","name":"body","parent":"stage","offset":[40,25],"rotate":15}
    {"do":"add","kind":"point","name":"point1","offset":[10,20]}
    {"do":"add","kind":"point","name":"point2","offset":[40,60]})");
}

TEST(Attach, WritesItsTwoExpressionsOnANewParent) {
  const Document document = edited(kAttachBody, body_and_points());
  const Node& matrix = *document.find(document.find("body")->parent);
  EXPECT_EQ(matrix.name, "bodyMatrix");
  EXPECT_EQ(
      matrix.expressions,
      (std::vector<Expression>{{Property::offset, 0, "point1.Pos"},
                               {Property::rotate, 0, "Rotate(point2.Pos;point1.Pos;.Rotate)"}}));
}

TEST(Attach, AndDetachMoveNothingUnderAnyParent) {
  for_all(
      [] {
        Document document = body_and_points();
        const bool flat = any_int(0, 1) == 1;
        for (Node& node : document.nodes) node.set_local(to_affine(any_transform(flat)));
        document.find("point2")->offset.x += 200;
        const Affine before = shown_at_rest(document, "body");
        document = edited(
            std::array{
                kAttachBody, std::string_view(R"({"do":"attach","node":"body","from":"point1"})"),
                std::string_view(
                    R"({"do":"attach","node":"body","from":"point1","to":"point2","stretch":true})")}
                [any_int(0, 2)],
            document);
        RC_ASSERT(difference(shown_at_rest(document, "body"), before) < 1e-3F);

        document.find("point2")->offset += xyz(any_vec2(30));
        const Affine moved = shown_at_rest(document, "body");
        document = edited(R"({"do":"detach","node":"body"})", document);
        RC_ASSERT(difference(shown_at_rest(document, "body"), moved) < 1e-3F);
        RC_ASSERT(document.nodes.size() == 4U);
      },
      60);
}

TEST(Attach, ArtFollowsThePointsRigidlyOrStretches) {
  // The link is 50 long, and the body stands 22 along it and 21 to its right.
  const std::string moves = R"(
    {"do":"set","property":"point1.offset","value":[100,0]}
    {"do":"set","property":"point2.offset","value":[100,100]})";
  const Document rigid = edited(std::string(kAttachBody) + moves, body_and_points());
  EXPECT_TRUE(near(shown_at_rest(rigid, "body").origin, Vec3{121, 22, 0}, 1e-3F));
  const Document stretched = edited(
      R"({"do":"attach","node":"body","from":"point1","to":"point2","stretch":true})" + moves,
      body_and_points());
  EXPECT_TRUE(near(shown_at_rest(stretched, "body").origin, Vec3{121, 44, 0}, 1e-3F));
}

TEST(Attach, KeysOnTheNodePlayAsBefore) {
  const Document keyed =
      edited(R"({"do":"key","clip":"c","property":"body.offset","time":0,"value":[5,5]}
    {"do":"key","clip":"c","property":"body.offset","time":1,"value":[50,-5]}
    {"do":"key","clip":"c","property":"body.rotate","time":0,"value":0}
    {"do":"key","clip":"c","property":"body.rotate","time":1,"value":400})",
             body_and_points());
  Instance before = rigs::playing(keyed);
  Instance after = rigs::playing(edited(kAttachBody, keyed));
  before.advance_to(0.7);
  after.advance_to(0.7);
  EXPECT_TRUE(near(rigs::world(after, "body"), rigs::world(before, "body"), 1e-3F));
}

TEST(Attach, KeepsTheNodesPlaceInASwitch) {
  const Document start = edited(R"({"do":"add","kind":"switch","name":"hands"}
    {"do":"reparent","node":"body","parent":"hands"}
    {"do":"add","kind":"group","name":"other","parent":"hands"})",
                                body_and_points());
  const auto first_child = [](const Document& document) {
    const auto rig = must(compile(document));
    return document.find("hands")->choice == 0 ? rig->names[rig->number_of("hands") + 1] : "";
  };
  const Document attached = edited(kAttachBody, start);
  EXPECT_EQ(first_child(attached), "bodyMatrix");
  EXPECT_EQ(first_child(edited(R"({"do":"detach","node":"body"})", attached)), "body");
}

TEST(Attach, RefusalsNameTheNode) {
  const auto refusal_after = [](std::string_view script) {
    return script_error(kAttachBody, edited(script, body_and_points()));
  };
  EXPECT_THAT(refusal_after(R"({"do":"set","property":"stage.scale","value":[0,1]})"),
              HasSubstr("\"stage\" has a zero scale"));
  EXPECT_THAT(refusal_after(R"({"do":"reparent","node":"point1","parent":"body"})"),
              HasSubstr("\"point1\" moves with \"body\""));
  EXPECT_THAT(refusal_after(kAttachBody), HasSubstr("\"body\" is attached already"));
  EXPECT_THAT(script_error(R"({"do":"detach","node":"body"})", body_and_points()),
              HasSubstr("\"body\" is not attached"));
}

Document three_linked_points() {
  return edited(R"({"do":"add","kind":"point","name":"p0","fixed":true}
    {"do":"add","kind":"point","name":"p1","offset":[100,0]}
    {"do":"add","kind":"point","name":"p2","offset":[150,0]}
    {"do":"range","from":"p0","to":"p1","distance":[60,140]}
    {"do":"range","from":"p1","to":"p2","distance":[40,60]})");
}

TEST(Drag, EachLinkKeepsItsOwnRangeAndAFixedPointStays) {
  const Document document = edited(R"({"do":"drag","point":"p2","to":[300,400]}
    {"do":"drag","point":"p0","to":[5,5]})",
                                   three_linked_points());
  EXPECT_EQ(document.find("p0")->offset, Vec3{});
  EXPECT_TRUE(near(document.find("p1")->offset, Vec3{84, 112, 0}, 0.01F));
  EXPECT_TRUE(near(document.find("p2")->offset, Vec3{120, 160, 0}, 0.01F));
}

TEST(Drag, AngleCountsFromTheLinkAsItWasAndTurnsWithTheLinkBefore) {
  const Document document = edited(R"({"do":"drag","point":"p2","to":[100,50]}
    {"do":"range","from":"p0","to":"p1","distance":[100,100]}
    {"do":"range","from":"p1","to":"p2","distance":[50,50],"angle":[0,0]}
    {"do":"drag","point":"p1","to":[0,100]})",
                                   three_linked_points());
  EXPECT_TRUE(near(document.find("p2")->offset, Vec3{-50, 100, 0}, 0.01F));
}

TEST(Drag, BoneToolMakesPointsThatKeepTheirDistance) {
  const Document document = edited(R"({"do":"bone_tool","points":["a","b"],"from":[0,0],"to":[50,0]}
    {"do":"drag","point":"b","to":[60,80]})");
  EXPECT_TRUE(near(document.find("a")->offset, Vec3{30, 40, 0}, 0.01F));
  const Document loose = edited(R"({"do":"remove_range","from":"a","to":"b"}
    {"do":"drag","point":"b","to":[900,0]})",
                                document);
  EXPECT_EQ(loose.find("a")->offset, document.find("a")->offset);
}

TEST(Attach, AndReparentingKeepWhatExpressionsOnPositionsGive) {
  for (const char* formula : {"Angle(point2.Pos)", ".Pos.x", "10 * .Scale.x"}) {
    const Document start = edited(text(R"({{"do":"set","property":"body.rotate","expression":"{}"}}
      {{"do":"add","kind":"group","name":"cart","offset":[50,5],"scale":2}})",
                                       formula),
                                  body_and_points());
    for (const char* script : {R"({"do":"attach","node":"body","from":"point1"})",
                               R"({"do":"reparent","node":"body","parent":"cart"})"}) {
      EXPECT_TRUE(
          near(shown_at_rest(edited(script, start), "body"), shown_at_rest(start, "body"), 1e-3F))
          << formula << script;
    }
  }
}

TEST(Attach, DetachLeavesNoGroupsBehindAfterRenamingOrCopying) {
  const Document attached = edited(R"({"do":"set","property":"body.rotate","expression":"time"})"
                                   "\n" +
                                       std::string(kAttachBody),
                                   body_and_points());
  const Document renamed = edited(R"({"do":"rename","node":"body","name":"torso"}
    {"do":"detach","node":"torso"})",
                                  attached);
  EXPECT_EQ(renamed.nodes.size(), body_and_points().nodes.size());
  const Document copied = edited(R"({"do":"duplicate","node":"bodyMatrix"}
    {"do":"detach","node":"body_2"})",
                                 attached);
  EXPECT_EQ(copied.find("body_2")->parent, copied.find("stage")->id);
}

TEST(Attach, SwitchStillChoosesTheNodeByName) {
  const Document document = edited(R"({"do":"add","kind":"switch","name":"hands"}
    {"do":"add","kind":"group","name":"other","parent":"hands"}
    {"do":"reparent","node":"body","parent":"hands"}
    {"do":"attach","node":"body","from":"point1"}
    {"do":"set","property":"hands.choice","value":"body"})",
                                   body_and_points());
  EXPECT_EQ(document.find("hands")->choice, 1);
}

}  // namespace
}  // namespace rigwright
