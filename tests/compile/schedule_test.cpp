#include "compile/rigs.hpp"

namespace rigwright::rigs {
namespace {

TEST(Schedule, ExpressionsRunInTheOrderOfTheirNeeds) {
  Document document;
  for (const char* name : {"a", "b", "c"}) document.add({.name = name});
  drive(document, "a", Property::rotate, "2 * c.Rotate");
  drive(document, "b", Property::rotate, "5");
  drive(document, "c", Property::rotate, "b.Rotate + 1");
  Instance instance = playing(document);
  EXPECT_EQ(angle(instance, "a"), 12);
}

TEST(Schedule, TwoNodesMayLookAtEachOther) {
  Document document;
  add_point(document, "a", {0, 0, 0});
  add_point(document, "b", {5, 5, 0});
  drive(document, "a", Property::rotate, "Angle(b.Pos - .Pos)");
  drive(document, "b", Property::rotate, "Angle(a.Pos - .Pos)");
  Instance instance = playing(document);
  EXPECT_NEAR(angle(instance, "a"), 45, 1e-4);
  EXPECT_NEAR(angle(instance, "b"), -135, 1e-4);
}

TEST(Schedule, CycleIsSpelledOut) {
  Document document;
  const NodeId hen = document.add({.name = "hen"});
  document.add({.name = "egg", .parent = hen});
  drive(document, "hen", Property::offset, "egg.Pos");
  EXPECT_THAT(
      error_of(compile(document)),
      HasSubstr(
          "a cycle: \"hen.offset\" needs the transform of \"hen\", which needs \"hen.offset\""));

  document.nodes[0].expressions = {{Property::rotate, 0, "hen.Rotate + 1"}};
  EXPECT_THAT(error_of(compile(document)), HasSubstr("write .Rotate for its previous value"));
}

TEST(Schedule, ChainTenThousandDeepIsEvaluated) {
  constexpr int kDepth = 10'000;
  Document document;
  NodeId parent = NodeId::none;
  for (int i = 0; i < kDepth; ++i) {
    parent = document.add({.name = text("n{}", i), .parent = parent, .offset = {1, 0, 0}});
    if (i + 1 < kDepth)
      document.nodes.back().expressions = {{Property::offset, 0, text("n{}.Offset", i + 1)}};
  }
  document.nodes.back().offset = {0, 2, 0};
  Instance instance = playing(document);
  EXPECT_EQ(instance.show().world.back().origin, (Vec3{0, 2 * kDepth, 0}));
}

}  // namespace
}  // namespace rigwright::rigs
