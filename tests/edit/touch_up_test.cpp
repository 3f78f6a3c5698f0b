#include "edit/whole_skin.hpp"
#include "scripts.hpp"
#include "support/expect.hpp"
#include "workshop.hpp"

namespace rigwright {
namespace {

/// At the vertex that rests nearest to a place.
float weight_near(const Document& document, std::string_view name, Vec3 place,
                  std::string_view joint) {
  const Mesh& mesh = mesh_named(document, name);
  const WholeSkin skin(mesh);
  const auto nearest =
      std::ranges::min_element(skin.points, {}, [&](Vec3 p) { return distance(p, place); });
  for (const JointPull pull : skin.pulls[nearest - skin.points.begin()]) {
    if (document.find(mesh.joints[pull.joint].node)->name == joint) return pull.weight;
  }
  return 0;
}

TEST(PaintWeightsCommand, GivesAndTakesAmongTheJointsThatAreNotLocked) {
  const Document start =
      edited(R"({"do":"set_weights","mesh":"cape","vertices":[0],"joints":["b0","b1","b2"],)"
             R"("weights":[2,1,1]})",
             edited(kWorkshop));
  // The first corner's neighbours average a third of b0 and two thirds of b1.
  const std::pair<std::string_view, Vec3> kCases[] = {
      {R"("joint":"b1")", {0.25F, 0.625F, 0.125F}},
      {R"("joint":"b1","locked":["b0"])", {0.5F, 0.375F, 0.125F}},
      {R"("joint":"b0","mode":"subtract")", {0.25F, 0.375F, 0.375F}},
      {R"("joint":"b0","mode":"subtract","locked":["b2"])", {0.25F, 0.5F, 0.25F}},
      {R"("mode":"smooth")", {5 / 12.0F, 11 / 24.0F, 0.125F}}};
  for (const auto& [arguments, wanted] : kCases) {
    const Document after = edited(
        text(R"({{"do":"paint_weights","mesh":"cape","at":[[0,0]],"radius":5,{}}})", arguments),
        start);
    const auto share = [&](const char* joint) { return weight_near(after, "cape", {}, joint); };
    EXPECT_TRUE(near(Vec3{share("b0"), share("b1"), share("b2")}, wanted)) << arguments;
    EXPECT_EQ(weight_near(after, "cape", {10, 0, 0}, "b0"), 1) << arguments;
  }
}

TEST(PaintWeightsCommand, FindsVerticesWhereTheClipPutsThemAndHandsALoneWeightUp) {
  const Document after = edited(
      R"({"do":"key","clip":"walk","property":"b1.offset","time":1,"value":[40,90]}
{"do":"paint_weights","mesh":"cape","joint":"b1","mode":"subtract","at":[[10,100],[10,100]],)"
      R"("radius":5,"clip":"walk","time":1})",
      edited(kWorkshop));
  EXPECT_NEAR(weight_near(after, "cape", {10, 10, 0}, "b0"), 0.75F, 1e-4F);
}

TEST(PaintSoftnessCommand, LeavesAMeshThatWasNotSoftFirmElsewhere) {
  const Document after = edited(
      R"({"do":"paint_softness","mesh":"cape","vertices":[2],"amounts":[0.5]})", edited(kWorkshop));
  EXPECT_EQ(*mesh_named(after, "cape").soft->softness, (std::vector<float>{0, 0, 0.25F, 0}));
}

/// A bar from x = 0 to 120 over b0 to b3, with a patch at its left end painted onto b2.
Document painted_bar() {
  return edited(R"({"do":"add_mesh","name":"bar","size":[120,10],"offset":[60,0],"spacing":5}
{"do":"solve_weights","mesh":"bar","bones":["b0","b1","b2","b3"]}
{"do":"paint_weights","mesh":"bar","joint":"b2","at":[[0,5]],"radius":4,"strength":1})",
                edited(kWorkshop));
}

TEST(JointCommands, SolveWeightsAroundTheChangeAndKeepPaintElsewhere) {
  struct Case {
    std::string_view script;
    float x;
    std::string_view owner;
  };
  const Document start = painted_bar();
  for (const auto& [script, x, owner] :
       {Case{R"({"do":"move_joint","node":"b2","to":[105,0],"solve":true})", 90, "b1"},
        Case{R"({"do":"add_joint","name":"new","at":[100,0],"before":"b3"})", 115, "new"},
        Case{R"({"do":"move_joint","node":"b3","to":[100,0]}
{"do":"add_joint","name":"new","at":[120,0],"parent":"b3"})",
             115, "b3"},
        Case{R"({"do":"remove_joint","node":"b1"})", 60, "b0"}}) {
    const Document after = edited(script, start);
    EXPECT_LT(weight_near(start, "bar", {x - 60, 0, 0}, owner), 0.2F) << script;
    EXPECT_GT(weight_near(after, "bar", {x - 60, 0, 0}, owner), 0.8F) << script;
    EXPECT_NEAR(weight_near(after, "bar", {-60, 5, 0}, "b2"), 1, 1e-3F) << script;
    for (const Joint& joint : mesh_named(after, "bar").joints) {
      EXPECT_TRUE(near(after.rest_world(joint.node) * joint.inverse_bind, translation({60, 0, 0})))
          << script;
    }
  }
}

TEST(JointCommands, AMovedTipTakesTheTargetThatRestedOnIt) {
  const Document after = edited(R"({"do":"set","property":"goal.offset","value":[120,0]}
{"do":"ik","name":"arm","root":"b0","tip":"b3","target":"goal"}
{"do":"move_joint","node":"b3","to":[110,20]})",
                                edited(kWorkshop));
  EXPECT_TRUE(near(after.find("goal")->offset, Vec3{110, 20, 0}));
}

TEST(CutOutCommands, TheMeshFollowsAStrokeAndKeepsItsRigging) {
  // The picture is 8 by 40, from the origin, and its foot follows b1.
  const Document start =
      edited(text(R"({{"do":"add","kind":"picture","name":"art","file":"{}.png","pivot":[0,0]}}
{{"do":"trace","node":"art"}}
{{"do":"set_weights","mesh":"art","joints":["b0"]}}
{{"do":"paint_weights","mesh":"art","joint":"b1","at":[[0,0],[8,0]],"radius":8,"strength":1}}
{{"do":"pin","mesh":"art","to":"p0","radius":1}})",
                  std::string(36, 'a')),
             edited(kWorkshop));
  const auto stroked = [](const Document& from, std::string_view mode) {
    return edited(text(R"({{"do":"correct_cut_out","mesh":"art","mode":"{}",)"
                       R"("path":[[-9,40],[20,40]],"radius":20}})",
                       mode),
                  from);
  };
  const auto top_of = [](const Document& document) {
    return std::ranges::max(WholeSkin(mesh_named(document, "art")).points, {}, &Vec3::y).y;
  };
  const Document cut = stroked(start, "remove");
  EXPECT_EQ(top_of(start), 40);
  EXPECT_NEAR(top_of(cut), 21, 1.01F);
  EXPECT_EQ(cut.pictures.back().original, start.pictures.back().file);
  EXPECT_NEAR(weight_near(cut, "art", {}, "b1"), 1, 1e-3F);
  EXPECT_NEAR(weight_near(cut, "art", {0, 20, 0}, "b0"), 1, 1e-3F);
  EXPECT_EQ(mesh_named(cut, "art").soft->pins.size(), 1U);
  EXPECT_EQ(cut.clips, start.clips);
  EXPECT_EQ(top_of(stroked(cut, "keep")), 40);
  EXPECT_THAT(script_error(R"({"do":"correct_cut_out","mesh":"art","mode":"remove",)"
                           R"("path":[[0,0]],"radius":99})",
                           start),
              HasSubstr("nothing of the picture would be left"));
}

}  // namespace
}  // namespace rigwright
