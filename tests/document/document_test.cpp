#include "document/document.hpp"

#include <numeric>

#include "document/range_systems.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"

namespace rigwright {
namespace {

TEST(Node, TakesAnyMatrixAsItsLocalTransform) {
  for_all([] {
    const bool flat = any_int(0, 1) == 1;
    const Affine matrix = to_affine(any_transform(flat)) * to_affine(any_transform(flat));
    Node node{.rotate = any_float(-720, 720)};
    const float before = node.rotate;
    node.set_local(matrix);
    RC_ASSERT(difference(to_affine(node.local()), matrix) < 1e-4F);
    RC_ASSERT(std::abs(node.rotate - before) <= 180.01F);
    RC_ASSERT(!flat || node.orientation == Quat{});
  });
}

TEST(Node, EveryPropertyReadsBackWhatWasSet) {
  for (const PropertyInfo& info : all_properties()) {
    Node node{.role = Mesh{.morphs = {{}}}};
    Value value{};
    if (info.property != Property::visible)
      std::iota(value.begin(), value.begin() + info.components, 2.0F);
    node.set(info.property, 0, value);
    EXPECT_EQ(node.get(info.property), value) << info.name();
    EXPECT_EQ(property_named(info.name()), info.property);
  }
}

TEST(Names, RepeatsAndBlanksAreMadeUniqueAndTheRestAreKept) {
  std::vector<std::string> names{"arm", "arm", "", "arm_2", "", "node_4"};
  make_unique_names(names, "node");
  EXPECT_THAT(names, testing::ElementsAre("arm", "arm_3", "node_2", "arm_2", "node_4_2", "node_4"));
}

TEST(Ranges, AreRestatedInAMirroredAndScaledSpace) {
  Document document;
  const NodeId stage = document.add({.name = "stage", .scale = {-2, 2, 1}});
  const NodeId a = document.add({.name = "a", .role = Point{}});
  const NodeId b = document.add({.name = "b", .role = Point{}, .offset = {0, 100, 0}});
  document.ranges = {{a, b, Vec2{80, 120}, Vec2{0, 30}, 80}};
  const auto before = measure_links(document);
  document.find(a)->parent = document.find(b)->parent = stage;
  document.find(b)->offset = {0, 50, 0};
  restate_ranges(document, before);
  EXPECT_EQ(document.ranges[0].distance, (Vec2{40, 60}));
  EXPECT_EQ(document.ranges[0].angle, (Vec2{-30, 0}));
  EXPECT_NEAR(document.ranges[0].zero_angle, 100, 1e-4);
}

}  // namespace
}  // namespace rigwright
