#include "compile/rigs.hpp"

namespace rigwright::rigs {
namespace {

TEST(Tree, GroupsMultiplyDownWhateverTheirOrderInTheDocument) {
  Document document;
  document.add({.name = "child", .parent = NodeId{2}, .offset = {1, 2, 0}});
  document.add({.name = "parent", .offset = {5, 0, 0}, .rotate = 90, .scale = {2, 1, 1}});
  Instance instance = playing(document);
  EXPECT_TRUE(near(world(instance, "child").origin, Vec3{3, 2, 0}));
}

TEST(Tree, BrokenTreesAreRefusedByName) {
  const auto refusal = [](auto spoil) {
    Document document;
    document.add({.name = "a"});
    document.add({.name = "b", .parent = NodeId{1}});
    spoil(document.nodes[0], document.nodes[1]);
    return error_of(compile(document));
  };
  EXPECT_THAT(refusal([](Node& a, Node& b) { a.parent = b.id; }),
              HasSubstr("\"a\": its parents lead round in a circle"));
  EXPECT_THAT(refusal([](Node&, Node& b) { b.parent = NodeId{9}; }),
              HasSubstr("\"b\": its parent, 9, does not exist"));
  EXPECT_THAT(refusal([](Node&, Node& b) { b.name = "a"; }),
              HasSubstr("two nodes are named \"a\""));
  EXPECT_THAT(refusal([](Node& a, Node& b) { b.id = a.id; }), HasSubstr("\"b\": its id"));
  EXPECT_THAT(refusal([](Node&, Node& b) { b.scale.y = NAN; }),
              HasSubstr("\"b.scale\" is not a finite number"));
  EXPECT_THAT(refusal([](Node& a, Node& b) { a.scale.x = b.scale.x = 1e30F; }),
              HasSubstr("\"b\": its transform is too large"));
}

}  // namespace
}  // namespace rigwright::rigs
