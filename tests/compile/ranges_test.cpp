#include "compile/rigs.hpp"

namespace rigwright::rigs {
namespace {

Document linked_chain() {
  Document document;
  const NodeId p0 = add_point(document, "p0", {0, 0, 0}, true);
  const NodeId p1 = add_point(document, "p1", {50, 0, 0});
  const NodeId p2 = add_point(document, "p2", {100, 0, 0});
  document.ranges = {{p0, p1, Vec2{10, 80}}, {p1, p2, Vec2{10, 50}}};
  return document;
}

TEST(Ranges, KeyedPointPullsTheOthersWhichStayWhereTheyAreLeft) {
  Document document = linked_chain();
  key(document, "p2", Property::offset, {{100, 0}, {120, 0}, {100, 0}});
  Instance instance = playing(document);
  instance.advance_to(1);
  EXPECT_TRUE(near(world(instance, "p1").origin, Vec3{70, 0, 0}, 1e-3F));
  instance.advance_to(2);
  EXPECT_TRUE(near(world(instance, "p1").origin, Vec3{70, 0, 0}, 1e-3F));
  EXPECT_TRUE(near(world(instance, "p2").origin, Vec3{100, 0, 0}, 1e-3F));
}

TEST(Ranges, ScaleAndMirrorWithTheGroupAboveThem) {
  Document document = linked_chain();
  const NodeId stage = document.add({.name = "stage", .scale = {-2, 2, 1}});
  for (const char* name : {"p0", "p1", "p2"}) document.find(name)->parent = stage;
  Instance instance = playing(document);
  instance.move(number(instance, "p2"), Vec3{500, 0, 0});
  EXPECT_TRUE(near(world(instance, "p2").origin, Vec3{-260, 0, 0}, 1e-2F));
}

TEST(Ranges, PointMayHangUnderAnotherOfItsSystem) {
  Document document = linked_chain();
  document.nodes[2].parent = document.nodes[1].id;
  document.nodes[2].offset = {70, 0, 0};
  Instance instance = playing(document);
  EXPECT_TRUE(near(world(instance, "p1").origin, Vec3{60, 0, 0}, 1e-2F));
  EXPECT_TRUE(near(world(instance, "p2").origin, Vec3{110, 0, 0}, 1e-2F));
}

TEST(Ranges, BadBoundsAreRefusedByName) {
  Document document = linked_chain();
  document.ranges[1].distance = Vec2{9, 3};
  EXPECT_THAT(error_of(compile(document)), HasSubstr("from \"p1\" to \"p2\": its distance"));
}

}  // namespace
}  // namespace rigwright::rigs
