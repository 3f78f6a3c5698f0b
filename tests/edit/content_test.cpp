#include "edit/influences.hpp"
#include "scripts.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"
#include "workshop.hpp"

namespace rigwright {
namespace {

using testing::ElementsAre;

Document workshop_after(std::string_view script) { return edited(script, edited(kWorkshop)); }
std::string workshop_error(std::string_view script) {
  return script_error(script, edited(kWorkshop));
}

const Mesh& cape_of(const Document& document) { return mesh_named(document, "cape"); }
const Geometry& cloth_of(const Document& document) {
  return *cape_of(document).primitives[0].geometry;
}

float weight_of(const Document& document, std::size_t vertex, std::string_view joint) {
  float sum = 0;
  for (const JointPull pull : pulls_on(*cape_of(document).primitives[0].weights, vertex)) {
    if (cape_of(document).joints[pull.joint].node == document.find(joint)->id) sum += pull.weight;
  }
  return sum;
}

Vec3 skinned_at_rest(const Document& document, std::size_t vertex) {
  Vec3 sum;
  for (const JointPull pull : pulls_on(*cape_of(document).primitives[0].weights, vertex)) {
    const Joint& joint = cape_of(document).joints[pull.joint];
    sum += pull.weight * (document.rest_world(joint.node) * joint.inverse_bind *
                          cloth_of(document).positions[vertex]);
  }
  return sum;
}

/// The area, if every triangle is anticlockwise and the picture lies on each as it first did.
float sound_area(const Geometry& geometry) {
  float total = 0;
  for (const auto& [a, b, c] : geometry.triangles) {
    const std::vector<Vec3>& at = geometry.positions;
    const float area = signed_area(xy(at[a]), xy(at[b]), xy(at[c]));
    if (area <= 0 || !near(geometry.uvs[a], {at[a].x / 10, 1 - at[a].y / 10})) return -1;
    total += area;
  }
  return total;
}

TEST(Set, TwoNumbersKeepZAndOneIsAWholeScale) {
  const Document document = workshop_after(R"({"do":"set","property":"body.offset","value":[1,2,3]}
{"do":"set","property":"body.Offset","value":[4,5]}
{"do":"set","property":"body.scale","value":2}
{"do":"set","property":"body.visible","value":false}
{"do":"key","clip":"hop","property":"body.offset","time":0,"value":[6,7]})");
  EXPECT_EQ(document.find("body")->offset, (Vec3{4, 5, 3}));
  EXPECT_EQ(document.find("body")->scale, (Vec3{2, 2, 2}));
  EXPECT_EQ(document.find("cart")->scale, (Vec3{2, 0.5F, 1}));
  EXPECT_FALSE(document.find("body")->visible);
  EXPECT_THAT(document.clips[1].tracks[0].keys->at(0).value, ElementsAre(6, 7, 3, 0));
}

TEST(Set, AnOrientationIsEulerDegreesOrAQuaternion) {
  for (const char* value : {"[90,0,0]", "[3,0,0,3]"}) {
    const Document document =
        workshop_after(text(R"({{"do":"set","property":"body.orientation","value":{}}})", value));
    EXPECT_TRUE(near(shown_at_rest(document, "body").linear.y, {0, 0, 1}));
  }
}

TEST(Set, AValueAloneReplacesAnExpression) {
  const Document both = workshop_after(
      R"({"do":"set","property":"b0.offset","value":[1,0],"expression":"value * 2"})");
  EXPECT_EQ(shown_at_rest(both, "b0").origin.x, 2);
  const Document plain = edited(R"({"do":"set","property":"b0.offset","value":[5,0]})", both);
  EXPECT_EQ(shown_at_rest(plain, "b0").origin.x, 5);
}

TEST(Set, ReachesSettingsMorphsAndNamesWithDots) {
  const Document document = workshop_after(R"({"do":"rename","node":"p0","name":"cape.L"}
{"do":"set","property":"cape.L.fixed","value":true}
{"do":"set","property":"cape.skinning","value":"dqs"}
{"do":"set","property":"cape.soft.damping","value":3}
{"do":"set","property":"cape.morph[frown]","value":0.5})");
  EXPECT_TRUE(document.find("cape.L")->as<Point>()->fixed);
  EXPECT_EQ(cape_of(document).skinning, Skinning::dqs);
  EXPECT_EQ(cape_of(document).soft->damping, 3);
  EXPECT_EQ(cape_of(document).morphs[1].weight, 0.5F);
}

TEST(Set, RefusesAMeshWhoseListsDisagree) {
  EXPECT_THAT(
      workshop_error(
          R"({"do":"set","property":"cape.primitives[0].geometry.triangles[0]","value":[0,1,9]})"),
      HasSubstr("no vertex 9"));
  EXPECT_THAT(workshop_error(R"({"do":"set","property":"cape.joints","value":[]})"),
              HasSubstr("no joint 0"));
}

TEST(Keys, StayInOrderAndReplaceOneAtTheSameTime) {
  const Document document = workshop_after(
      R"({"do":"key","clip":"walk","property":"body.rotate","time":0.33333,"value":1}
{"do":"key","clip":"walk","property":"body.rotate","time":0.3333,"value":2,"ease":[0,0,1,1]}
{"do":"key","clip":"walk","property":"body.rotate","time":2,"value":3,"out":4}
{"do":"move_key","clip":"walk","property":"body.rotate","time":0,"to":3}
{"do":"remove_key","clip":"walk","property":"body.rotate","time":1})");
  EXPECT_THAT(*document.clips[0].tracks[0].keys,
              ElementsAre(Key{0.3333F, {2}, Curve::bezier, {0, 0, 1, 1}},
                          Key{.time = 2, .value = {3}, .curve = Curve::cubic, .out = {4}}, Key{3}));
}

TEST(Clips, AreCopiedRetimedRenamedAndReordered) {
  const Document document =
      workshop_after(R"({"do":"clip","clip":"run","copy":"walk","speed":2,"loop":true,"index":0}
{"do":"clip","clip":"walk","name":"stroll"}
{"do":"remove_event","clip":"stroll","name":"step","time":0.25})");
  const Clip& run = document.clips.at(0);
  EXPECT_TRUE(run.name == "run" && run.loop && run.duration() == 0.5F);
  EXPECT_THAT(run.events, ElementsAre(Event{0.125F, "step"}));
  const Clip& stroll = document.clips.at(1);
  EXPECT_TRUE(stroll.name == "stroll" && stroll.duration() == 1 && stroll.events.empty());
}

TEST(Pictures, OneFileIsKeptOnceAndRepaintingKeepsItsName) {
  const Document document =
      workshop_after(R"({"do":"add","kind":"picture","name":"again","file":"art\\face.png"}
{"do":"picture","picture":"face","file":"new.png"})");
  EXPECT_EQ(document.find("again")->as<Sprite>()->material, 0U);
  EXPECT_EQ(document.pictures.size(), 2U);
  EXPECT_TRUE(document.pictures[0].name == "face" && document.pictures[0].height == 7);
}

TEST(Pictures, AreRemovedOnlyWhenUnusedAndLaterIndicesFollow) {
  EXPECT_THAT(workshop_error(R"({"do":"remove_picture","picture":0})"), HasSubstr("shows it"));
  EXPECT_THAT(workshop_error(R"({"do":"remove_material","material":0})"), HasSubstr("uses it"));
  const Document document = workshop_after(R"({"do":"remove","node":"portrait"}
{"do":"material","material":"plain","settings":{"picture":1}}
{"do":"set","property":"cape.primitives[0].material","value":1}
{"do":"remove_material","material":"face"}
{"do":"remove_picture","picture":"face"})");
  const Material& material = document.materials.at(*cape_of(document).primitives[0].material);
  EXPECT_EQ(document.pictures.at(*material.picture).name, "spare");
}

TEST(Pictures, AModelsOtherTexturesKeepTheirPictures) {
  Document model = workshop_after(R"({"do":"picture","file":"bumps.png"})");
  model.gltf = R"({"textures":[{"source":0},{"source":2,"extensions":{"webp":{"source":2}}}]})";
  EXPECT_THAT(script_error(R"({"do":"remove_picture","picture":"bumps"})", model),
              HasSubstr("has it as a texture"));
  EXPECT_EQ(edited(R"({"do":"remove_picture","picture":"spare"})", model).gltf,
            R"({"textures":[{"source":0},{"source":1,"extensions":{"webp":{"source":1}}}]})");
}

TEST(Vertices, ANewOneSplitsATriangleOrAnEdgeOrExtendsTheOutline) {
  for (const auto& [at, triangles, area, upper] :
       {std::tuple{"[7,2]", 4U, 100.0F, 0.2F}, std::tuple{"[4,4]", 4U, 100.0F, 0.4F},
        std::tuple{"[5,0]", 3U, 100.0F, 0.0F}, std::tuple{"[5,14]", 3U, 120.0F, 1.0F}}) {
    const Document document =
        workshop_after(text(R"({{"do":"add_vertex","mesh":"cape","at":{}}})", at));
    EXPECT_EQ(cloth_of(document).triangles.size(), triangles) << at;
    EXPECT_NEAR(sound_area(cloth_of(document)), area, 1e-3) << at;
    EXPECT_NEAR(weight_of(document, 4, "b1"), upper, 1e-5) << at;
  }
}

TEST(Vertices, AddingAndRemovingThemLeavesNoHoleAndNoFold) {
  const Document start = edited(kWorkshop);
  for_all(
      [&] {
        Document document = start;
        for (int x = 0; x <= 10; ++x) {
          const int y = any_int(1, 9);
          document =
              edited(text(R"({{"do":"add_vertex","mesh":"cape","at":[{},{}]}})", x, y), document);
        }
        for (int last = 14; last >= 4; --last) {
          document = edited(
              text(R"({{"do":"remove_vertex","mesh":"cape","vertex":{}}})", any_int(4, last)),
              document);
          RC_ASSERT(std::abs(sound_area(cloth_of(document)) - 100) < 1e-3F);
        }
        RC_ASSERT(weight_of(document, 3, "b1") == 1);
      },
      40);
}

TEST(Vertices, RemovingOneKeepsPinsAndSoftnessOnTheirVertices) {
  const Document document = workshop_after(
      R"({"do":"set","property":"cape.soft","value":{"softness":[0,0.25,0.5,1],"pins":[{"node":"p0","vertices":[1,3]}]}}
{"do":"remove_vertex","mesh":"cape","vertex":1})");
  EXPECT_THAT(*cape_of(document).soft->softness, ElementsAre(0, 0.5F, 1));
  EXPECT_THAT(cape_of(document).soft->pins[0].vertices, ElementsAre(2));
}

TEST(Vertices, MovingOneLeavesThePictureStillAndCannotFold) {
  const Document moved =
      workshop_after(R"({"do":"move_vertex","mesh":"cape","vertex":0,"to":[-2,0]})");
  EXPECT_NEAR(sound_area(cloth_of(moved)), 110, 1e-3);
  EXPECT_THAT(workshop_error(R"({"do":"move_vertex","mesh":"cape","vertex":0,"to":[11,5]})"),
              HasSubstr("fold"));
}

TEST(Triangles, AreRemovedAndAddedInAnyOrderOfCorners) {
  const Document document =
      workshop_after(R"({"do":"remove_triangle","mesh":"cape","corners":[2,1,0]}
{"do":"add_triangle","mesh":"cape","corners":[0,2,1]})");
  EXPECT_EQ(sound_area(cloth_of(document)), 100);
}

TEST(Weights, AreScaledToSumToOneAndANewJointMovesNothing) {
  const Document document = workshop_after(
      R"({"do":"set_weights","mesh":"cape","vertices":[1],"joints":["cart","b0"],"weights":[3,1]})");
  EXPECT_EQ(weight_of(document, 1, "cart"), 0.75F);
  EXPECT_EQ(weight_of(document, 2, "b1"), 1);
  EXPECT_TRUE(near(skinned_at_rest(document, 1), {10, 0, 0}));
}

TEST(Weights, OfARemovedJointGoToTheJointAboveOrToTheRestOrToTheMesh) {
  EXPECT_EQ(weight_of(workshop_after(R"({"do":"remove","node":"b1"})"), 2, "b0"), 1);
  const Document document = workshop_after(
      R"({"do":"set_weights","mesh":"cape","vertices":[1],"joints":["cart","b0","p2"],"weights":[3,4,1]}
{"do":"remove","node":"b0"})");
  EXPECT_EQ(weight_of(document, 1, "cart"), 0.75F);
  EXPECT_EQ(weight_of(document, 2, "cape"), 1);
  EXPECT_TRUE(near(skinned_at_rest(document, 2), {10, 10, 0}));
}

TEST(MoveJoint, MovesThePivotAndNothingElse) {
  const Document before = workshop_after(R"({"do":"set","property":"b1.rotate","value":30}
{"do":"set","property":"b0.scale","value":[2,1]}
{"do":"key","clip":"hop","property":"b1.offset","time":0})");
  const Document after = edited(R"({"do":"move_joint","node":"b1","to":[5,6]})", before);
  EXPECT_TRUE(near(shown_at_rest(after, "b1").origin, {5, 6, 0}));
  EXPECT_TRUE(near(shown_at_rest(after, "b3"), shown_at_rest(before, "b3")));
  EXPECT_TRUE(near(skinned_at_rest(after, 2), skinned_at_rest(before, 2)));
  EXPECT_NEAR(after.clips[1].tracks[0].keys->at(0).value[0], 2.5, 1e-4);
}

TEST(MoveCommands, TwoNumbersKeepZ) {
  const Document document = workshop_after(R"({"do":"set_space","space":"3d"}
{"do":"move_joint","node":"tip","to":[1,2,3]}
{"do":"move_joint","node":"tip","to":[4,5]}
{"do":"move_vertex","mesh":"cape","vertex":0,"to":[1,2,3]}
{"do":"move_vertex","mesh":"cape","vertex":0,"to":[4,5]})");
  EXPECT_EQ(document.find("tip")->offset, (Vec3{4, 5, 3}));
  EXPECT_EQ(cloth_of(document).positions[0], (Vec3{4, 5, 3}));
}

TEST(Morphs, LaterOnesKeepTheirKeysWhenOneIsRemoved) {
  const Document document =
      workshop_after(R"({"do":"key","clip":"face","property":"cape.morph[0]","time":0,"value":1}
{"do":"key","clip":"face","property":"cape.morph[1]","time":0,"value":2}
{"do":"remove_morph","mesh":"cape","index":0})");
  EXPECT_EQ(cape_of(document).morphs.at(0).name, "frown");
  ASSERT_EQ(document.clips[1].tracks.size(), 1U);
  const Track& track = document.clips[1].tracks[0];
  EXPECT_TRUE(track.channel.index == 0 && track.keys->at(0).value[0] == 2);
}

}  // namespace
}  // namespace rigwright
