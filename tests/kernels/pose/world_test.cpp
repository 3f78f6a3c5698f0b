#include "kernels/pose/world.hpp"

#include "kernels/pose/poses.hpp"
#include "support/expect.hpp"

namespace rigwright {
namespace {

std::vector<std::int32_t> random_parents(std::uint32_t count, Dice& dice) {
  std::vector<std::int32_t> parents(count);
  for (std::uint32_t node = 0; node < count; ++node) {
    parents[node] = static_cast<std::int32_t>(dice.below(2) ? node : dice.below(node + 1)) - 1;
  }
  return parents;
}

TEST(LocalToWorld, AChildIsCarriedByItsParent) {
  OwnedPose pose({.nodes = 2});
  pose.view().set_vec3(Plane::offset_x, 0, {10, 0, 0});
  pose.view().at(Plane::rotate, 0) = 450;
  pose.view().at(Plane::scale_x, 0) = 2;
  pose.view().set_vec3(Plane::offset_x, 1, {3, 1, 5});
  on_each_instruction_set([&] {
    std::vector<Affine> world(2);
    local_to_world(pose.view(), std::array{kNoParent, 0}, 0, 2, world);
    EXPECT_TRUE(near(world[1], Affine{{{0, 2, 0}, {-1, 0, 0}, {0, 0, 1}}, {9, 6, 5}}, 1e-5F));
  });
}

TEST(LocalToWorld, AgreesWithItsTwin) {
  Dice dice(1);
  for (const std::uint32_t nodes : {1, 7, 16, 65, 150}) {
    OwnedPose pose = random_pose({.nodes = nodes}, dice);
    const std::vector<std::int32_t> parents = random_parents(nodes, dice);
    std::vector<Affine> wanted(nodes);
    scalar::local_to_world(pose.view(), parents, 0, nodes, wanted);
    on_each_instruction_set([&] {
      std::vector<Affine> world(nodes);
      local_to_world(pose.view(), parents, 0, nodes, world);
      for (std::uint32_t i = 0; i < nodes; ++i) ASSERT_TRUE(near(world[i], wanted[i], 2e-5F)) << i;
    });
  }
}

TEST(LocalToWorld, RunsGiveExactlyTheWholeAndTouchNothingElse) {
  constexpr std::uint32_t kNodes = 80;
  Dice dice(2);
  OwnedPose pose = random_pose({.nodes = kNodes}, dice);
  for (std::uint32_t node = 20; node < 60; ++node) pose.view().at(Plane::rotate, node) = 0;
  const std::vector<std::int32_t> parents = random_parents(kNodes, dice);
  on_each_instruction_set([&] {
    std::vector<Affine> whole(kNodes), pieces(kNodes);
    local_to_world(pose.view(), parents, 0, kNodes, whole);
    for (std::uint32_t first = 0, count = 0; first < kNodes; first += count) {
      count = std::min(dice.below(12), kNodes - first);
      local_to_world(pose.view(), parents, first, count, pieces);
      ASSERT_TRUE(first + count == kNodes || pieces[first + count] == Affine{});
    }
    EXPECT_TRUE(pieces == whole);
  });
}

TEST(PlaceAll, IsThePlainProductToTheLastBit) {
  Dice dice(7);
  OwnedPose pose = random_pose({.nodes = 7}, dice);
  std::vector<Affine> world(7), wanted;
  scalar::local_to_world(pose.view(), random_parents(7, dice), 0, 7, world);
  const Affine placement = world[3];
  wanted.reserve(world.size());
  for (const Affine& m : world) wanted.push_back(placement * m);
  on_each_instruction_set([&] {
    std::vector<Affine> placed(world.size());
    place_all(placement, world, placed);
    EXPECT_TRUE(placed == wanted);
  });
}

TEST(LocalToWorld, AnyAngleGivesARotation) {
  OwnedPose pose({.nodes = 1});
  on_each_instruction_set([&] {
    for (const float angle : {180.0F, -180.0F, 1e7F, 3e38F}) {
      pose.view().at(Plane::rotate, 0) = angle;
      std::array<Affine, 1> world;
      local_to_world(pose.view(), std::array{kNoParent}, 0, 1, world);
      EXPECT_NEAR(determinant(world[0].linear), 1, 2e-6F) << angle;
    }
  });
}

}  // namespace
}  // namespace rigwright
