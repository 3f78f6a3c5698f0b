#include "base/files.hpp"
#include "compile/soft_rigs.hpp"
#include "scripts.hpp"
#include "support/files.hpp"

namespace rigwright {
namespace {

float area_of_shape(const std::string& arguments) {
  const Document document = edited(R"({"do":"add_mesh","name":"m","soft":true,)" + arguments + "}");
  const Geometry& geometry = *mesh_named(document, "m").primitives[0].geometry;
  float area = 0;
  for (const auto [a, b, c] : geometry.triangles) {
    area += signed_area(xy(geometry.positions[a]), xy(geometry.positions[b]),
                        xy(geometry.positions[c]));
  }
  return area;
}

/// Vertex 0 is its lower left corner, at (80, 40), and vertex 4 its lower right.
Document pinned_sheet() {
  return edited(R"({"do":"add","kind":"point","name":"p","offset":[80,40]}
{"do":"add","kind":"point","name":"q","offset":[120,40]}
{"do":"add_mesh","name":"sheet","size":[40,20],"offset":[100,50],"spacing":10}
{"do":"pin","mesh":"sheet","to":"p","radius":10})");
}

std::vector<Vec2> sheet_at_rest(const Document& document) {
  Instance still = rigs::playing_without_physics(document);
  return rigs::points_at(still, 0);
}

TEST(AddMesh, EachShapeHasTheAreaOfItsFormula) {
  EXPECT_NEAR(area_of_shape(R"("shape":"rectangle","size":[300,60],"spacing":7)"), 18'000, 0.5F);
  EXPECT_NEAR(area_of_shape(R"("shape":"disc","size":[20,10])"), 50 * kPi, 0.5F);
  EXPECT_NEAR(area_of_shape(R"("shape":"ring","size":[20,20],"hole":0.6)"), 64 * kPi, 0.5F);
  EXPECT_NEAR(area_of_shape(R"("shape":"outline","outline":[[0,0],[0,9],[12,0]],)"
                            R"("holes":[[[1,1],[3,1],[3,3],[1,3]]],"spacing":2)"),
              50, 0.01F);
}

TEST(AddMesh, MeshesShareOneCheckeredMaterial) {
  const Document document = edited(R"({"do":"add_mesh","name":"b","size":[5,5]})", pinned_sheet());
  EXPECT_EQ(document.pictures.size(), 1);
  ASSERT_EQ(document.materials.size(), 1);
  EXPECT_EQ(document.materials[0].wrap_u, Wrap::repeat);
}

TEST(AddMesh, RefusesWhatItCannotBuild) {
  const auto refusal = [](const std::string& arguments) {
    return script_error(R"({"do":"add_mesh","name":"m",)" + arguments + "}");
  };
  EXPECT_THAT(refusal(R"("shape":"disc")"), HasSubstr("\"size\" is missing"));
  EXPECT_THAT(refusal(R"("size":[0,5])"), HasSubstr("size"));
  EXPECT_THAT(refusal(R"("size":[1e6,1e6],"spacing":1e-6)"), HasSubstr("vertices"));
  EXPECT_THAT(refusal(R"("shape":"outline","outline":[[0,0],[1,1]])"), HasSubstr("three or more"));
}

TEST(PinCommand, TakesTheVerticesInReachAndMovesNothing) {
  const Document document = pinned_sheet();
  EXPECT_THAT(mesh_named(document, "sheet").soft->pins.at(0).vertices,
              testing::ElementsAre(0, 1, 5));
  EXPECT_TRUE(near(sheet_at_rest(document)[1], {90, 40}));
  EXPECT_TRUE(near(sheet_at_rest(document)[14], {120, 60}));
}

TEST(PinCommand, ASheetFollowsAPinThatIsMovedAndTurnedAtRest) {
  const Document moved = edited(R"({"do":"set","property":"p.offset","value":[0,0]}
{"do":"set","property":"p.rotate","value":90})",
                                pinned_sheet());
  EXPECT_TRUE(near(sheet_at_rest(moved)[1], {0, 10}));
  EXPECT_TRUE(near(sheet_at_rest(moved)[4], {0, 40}));
}

TEST(PinCommand, ALaterPinTakesVerticesOverAndUnpinFreesThem) {
  const Document both =
      edited(R"({"do":"pin","mesh":"sheet","to":"q","vertices":[4,1]})", pinned_sheet());
  EXPECT_THAT(mesh_named(both, "sheet").soft->pins.at(0).vertices, testing::ElementsAre(0, 5));
  const Document one = edited(R"({"do":"unpin","mesh":"sheet","from":"p"})", both);
  ASSERT_EQ(mesh_named(one, "sheet").soft->pins.size(), 1);
  EXPECT_THAT(mesh_named(one, "sheet").soft->pins[0].vertices, testing::ElementsAre(1, 4));
  EXPECT_THAT(script_error(R"({"do":"unpin","mesh":"sheet","from":"p"})", one),
              HasSubstr("no such pin"));
}

TEST(PinCommand, SaysWhyItTakesNothing) {
  EXPECT_THAT(script_error(R"({"do":"add","kind":"point","name":"far","offset":[50,40]}
{"do":"pin","mesh":"sheet","to":"far","radius":5})",
                           pinned_sheet()),
              HasSubstr("no vertex is within 5 of \"far\"; the nearest is 30 away"));
  EXPECT_THAT(
      script_error(R"({"do":"pin","mesh":"sheet","to":"q","vertices":[15]})", pinned_sheet()),
      HasSubstr("there is no vertex 15"));
}

TEST(SetSoftness, SetsAllVerticesOrThoseChosen) {
  const Document document = edited(R"({"do":"set_softness","mesh":"sheet","value":0.5}
{"do":"set_softness","mesh":"sheet","value":0,"near":"q","radius":1}
{"do":"set_softness","mesh":"sheet","value":1,"vertices":[2]})",
                                   pinned_sheet());
  const std::vector<float>& softness = *mesh_named(document, "sheet").soft->softness;
  EXPECT_THAT(std::span(softness).first(6), testing::ElementsAre(0.5F, 0.5F, 1, 0.5F, 0, 0.5F));
}

TEST(SpringCommand, SpringsAChainThatThenDrapesOverACollider) {
  const Document document = edited(R"({"do":"add","kind":"bone","name":"a"}
{"do":"add","kind":"bone","name":"b","parent":"a","offset":[10,0]}
{"do":"add","kind":"bone","name":"c","parent":"b","offset":[10,0]}
{"do":"spring","root":"a","settings":{"frequency":0,"gravity":[0,-50]}}
{"do":"add_collider","name":"floor","shape":"ground","offset":[0,-6]})");
  EXPECT_FALSE(document.find("c")->as<Bone>()->spring);
  Instance chain = rigs::playing(document);
  EXPECT_TRUE(near(rigs::world(chain, "c").origin, {18, -6, 0}, 0.01F));
  EXPECT_THAT(script_error(R"({"do":"spring","root":"c"})", document), HasSubstr("has no length"));
}

Document three_points() {
  return edited(chars_of(must(read_file(source_path("examples/three-points.jsonl")))));
}

constexpr std::array kThreePoints{"point0", "point1", "point2"};

TEST(ThreePoints, ThePointsMoveTheSameWithoutTheMeshesConstraints) {
  Document stiff = three_points();
  for (const char* name : {"wide", "narrow"}) stiff.find(name)->as<Mesh>()->soft.reset();
  Instance with = rigs::playing(three_points()), without = rigs::playing(stiff);
  std::array<float, 2> shortest{INFINITY, INFINITY}, longest{};
  for (int frame = 0; frame < 25; ++frame) {
    with.advance_to(frame / 10.0);
    without.advance_to(frame / 10.0);
    for (const char* point : kThreePoints) {
      EXPECT_EQ(rigs::world(with, point), rigs::world(without, point));
    }
    for (std::size_t link = 0; link < 2; ++link) {
      const float span = distance(rigs::world(with, kThreePoints[link]).origin,
                                  rigs::world(with, kThreePoints[link + 1]).origin);
      shortest[link] = std::min(shortest[link], span);
      longest[link] = std::max(longest[link], span);
    }
  }
  EXPECT_GT(longest[0] - shortest[0], 100);
  EXPECT_LT(longest[1] - shortest[1], 40.1F);
}

TEST(ThreePoints, TheMeshesMoveTheSameWithoutTheRangesIfThePointsAreLedAlongTheSamePaths) {
  Document unlinked = three_points();
  unlinked.ranges.clear();
  Instance with = rigs::playing(three_points());
  Instance led = rigs::playing(unlinked), loose = led;
  for (int tick = 0; tick <= 40; ++tick) {
    with.advance_to(tick / 60.0);
    for (const char* point : kThreePoints) {
      led.move(rigs::number(led, point), rigs::world(with, point).origin);
    }
    led.advance_to(tick / 60.0);
  }
  for (std::size_t v = 0; v < with.show().positions.x.size(); v += 7) {
    EXPECT_TRUE(near(led.show().positions[v], with.show().positions[v], 0.01F));
  }
  EXPECT_GT(soft::furthest_apart(rigs::points_at(loose, with.time()), rigs::points_at(with, 0)),
            10);
}

}  // namespace
}  // namespace rigwright
