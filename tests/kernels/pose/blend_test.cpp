#include "kernels/pose/blend.hpp"

#include "kernels/pose/poses.hpp"
#include "support/expect.hpp"

namespace rigwright {
namespace {

constexpr PoseLayout kUneven{.nodes = 21, .morphs = 19};

/// Padding is left out.
void expect_same_pose(const OwnedPose& a, const OwnedPose& b) {
  for (std::uint32_t slot = 0; slot < kUneven.morph_slot(kUneven.morphs); ++slot) {
    if (slot < kUneven.morph_slot(0) && slot % kUneven.stride() >= kUneven.nodes) continue;
    const bool angle = slot / kUneven.stride() == static_cast<std::uint32_t>(Plane::rotate);
    ASSERT_NEAR(a.values[slot], b.values[slot], angle ? 3e-4F : 1e-6F) << "slot " << slot;
  }
}

float blended(Plane plane, float from, float to, float weight) {
  OwnedPose a({.nodes = 1}), b({.nodes = 1});
  a.view().at(plane, 0) = from;
  b.view().at(plane, 0) = to;
  blend(a.view(), b.values, weight);
  return a.view().at(plane, 0);
}

TEST(Blend, NumbersMoveInProportion) { EXPECT_EQ(blended(Plane::offset_y, 2, 10, 0.25F), 4); }

TEST(Blend, AnglesGoTheShortWayAndKeepTheTurnsOfTheNearerEnd) {
  EXPECT_EQ(blended(Plane::rotate, 350, 10, 0.25F), 355);
  EXPECT_EQ(blended(Plane::rotate, 350, 10, 0.75F), 5);
  EXPECT_EQ(blended(Plane::rotate, 0, 730, 1), 730);
}

TEST(Blend, ChoicesSwitchHalfWay) {
  EXPECT_EQ(blended(Plane::choice, 0, 4, 0.4F), 0);
  EXPECT_EQ(blended(Plane::choice, 0, 4, 0.6F), 4);
}

TEST(Blend, APointIsHeldWhileEitherSideCounts) {
  EXPECT_EQ(blended(Plane::held, 0, 1, 0), 0);
  EXPECT_EQ(blended(Plane::held, 0, 1, 0.1F), 1);
  EXPECT_EQ(blended(Plane::held, 1, 0, 0.9F), 1);
  EXPECT_EQ(blended(Plane::held, 1, 0, 1), 0);
}

TEST(Blend, OrientationsOfOppositeSignGoTheShortWay) {
  OwnedPose a({.nodes = 1}), b({.nodes = 1});
  b.view().set_orientation(0, -about_z(1));
  blend(a.view(), b.values, 0.5F);
  EXPECT_TRUE(near(a.view().orientation(0), about_z(0.5F)));
}

TEST(Blend, AgreesWithItsTwinWithAndWithoutAMask) {
  Dice dice(3);
  const OwnedPose from = random_pose(kUneven, dice), to = random_pose(kUneven, dice);
  std::vector<float> weights(mask_size(kUneven));
  for (float& weight : weights) weight = std::clamp(dice.between(-0.5F, 1.5F), 0.0F, 1.0F);
  for (const std::vector<float>& mask : {weights, {}}) {
    for (const float weight : {0.0F, 0.3F, 0.8F, 1.0F}) {
      OwnedPose wanted = from;
      scalar::blend(wanted.view(), to.values, weight, mask);
      on_each_instruction_set([&] {
        OwnedPose pose = from;
        blend(pose.view(), to.values, weight, mask);
        expect_same_pose(pose, wanted);
      });
    }
  }
}

TEST(Blend, OnlyThePlanesAskedForChange) {
  Dice dice(4);
  const OwnedPose from = random_pose(kUneven, dice), to = random_pose(kUneven, dice);
  const PlaneSet planes = plane_bit(Plane::offset_x) | plane_bit(Plane::tint_g) | kMorphWeights;
  OwnedPose mixed = from, copied = from;
  blend(mixed.view(), to.values, 1, {}, planes);
  copy_planes(copied.view(), to.values, planes);
  expect_same_pose(mixed, copied);
  for (std::uint32_t slot = 0; slot < kUneven.size(); ++slot) {
    const bool asked = (planes >> std::min(slot / kUneven.stride(), kPlaneCount) & 1) != 0;
    ASSERT_EQ(copied.values[slot], (asked ? to : from).values[slot]);
  }
}

TEST(AddChange, TakesTheReferenceItselfToTheTarget) {
  Dice dice(5);
  const OwnedPose reference = random_pose(kUneven, dice), target = random_pose(kUneven, dice);
  OwnedPose pose = reference;
  add_change(pose.view(), reference.values, target.values);
  expect_same_pose(pose, target);
}

TEST(AddChange, AgreesWithItsTwin) {
  Dice dice(6);
  const OwnedPose base = random_pose(kUneven, dice);
  const OwnedPose reference = random_pose(kUneven, dice), target = random_pose(kUneven, dice);
  OwnedPose wanted = base;
  scalar::add_change(wanted.view(), reference.values, target.values);
  on_each_instruction_set([&] {
    OwnedPose pose = base;
    add_change(pose.view(), reference.values, target.values);
    expect_same_pose(pose, wanted);
  });
}

}  // namespace
}  // namespace rigwright
