#include "base/fields.hpp"
#include "trees.hpp"

namespace rigwright::trees {
namespace {

class EverySolver : public testing::TestWithParam<IkSolver> {};
INSTANTIATE_TEST_SUITE_P(Ik, EverySolver, testing::ValuesIn(kIterative),
                         [](const auto& each) { return std::string(name_of(each.param)); });

TEST_P(EverySolver, ReachesAndKeepsItsLengths) {
  for_all(
      [] {
        const Vec3 target = normalized(any_vec3(1)) * any_float(5, 150);
        IkTree tree = reaching(straight(4), target);
        const IkReport report = solve(tree, GetParam());
        RC_ASSERT(distance(tip(tree), target) < 0.1F);
        RC_ASSERT(std::abs(report.miss.distance - distance(tip(tree), target)) < 1e-4F);
        for (std::uint32_t j = 0; j < 4; ++j)
          RC_ASSERT(std::abs(distance(tree.place(j), tree.place(j + 1)) - 40) < 1e-3F);
      },
      40);
}

TEST_P(EverySolver, StraightChainBendsToReachTargetOnItsAxis) {
  IkTree tree = reaching(straight(3), {100, 0, 0});
  EXPECT_TRUE(solve(tree, GetParam()).reached);
  EXPECT_TRUE(near(tip(tree), Vec3{100, 0, 0}, 0.02F));
  for (std::uint32_t j = 0; j < 4; ++j) EXPECT_EQ(tree.frame(j).linear.z, (Vec3{0, 0, 1}));
}

TEST_P(EverySolver, ReachesATargetNearFullReach) {
  for (const int bones : {2, 4, 11}) {
    for (const float share : {0.97F, 0.99F, 0.998F}) {
      const Vec3 target = Vec3{0.6F, 0.8F, 0} * (40 * share * bones);
      IkTree tree = reaching(straight(bones), target);
      IkWorkspace(tree).solve(tree, {.solver = GetParam(), .restarts = 0, .slack = 2e-3F});
      EXPECT_LT(distance(tip(tree), target), 1e-4F * 40 * bones) << bones << ' ' << share;
    }
  }
}

TEST_P(EverySolver, TargetOutOfReachGivesTheNearestPose) {
  for_all(
      [] {
        const Vec3 way = normalized(any_vec3(1));
        IkTree tree = reaching(straight(3), way * any_float(121, 5000));
        RC_ASSERT(!solve(tree, GetParam()).reached);
        RC_ASSERT(distance(tip(tree), way * 120) < 0.01F);
      },
      20);

  IkTree limited = reaching(straight(3, hinge(-80, 80)), {300, 400, 0});
  solve(limited, GetParam());
  EXPECT_TRUE(near(tip(limited), Vec3{72, 96, 0}, 2.0F));

  auto uneven = straight(2);
  uneven[1].offset.x = 100;
  IkTree folded = reaching(uneven, {0, 10, 0});
  EXPECT_NEAR(solve(folded, GetParam()).miss.distance, 50, 0.5F);
}

TEST_P(EverySolver, ReachesWhatItsHingesAllow) {
  for_all(
      [] {
        Vec2 target;
        float angle = 0;
        for (int j = 0; j < 3; ++j) target += 40 * direction(angle += radians(any_float(0, 100)));
        IkTree tree = reaching(straight(3, hinge(0, 100)), xyz(target));
        solve(tree, GetParam());
        RC_ASSERT(distance(tip(tree), xyz(target)) < 0.6F);
      },
      30);
}

TEST_P(EverySolver, ReachesWhatAShoulderAndAnElbowAllow) {
  for_all(
      [] {
        auto joints = straight(2, cone(70, 40));
        joints[1].limit = hinge(0, 140);
        const Quat shoulder =
            from_rotation_vector({0, any_float(-0.8F, 0.8F), any_float(-0.8F, 0.8F)});
        const Vec3 target =
            rotate(shoulder, xyz(Vec2{40, 0} + 40 * direction(any_float(0.3F, 2.3F))));
        IkTree tree = reaching(joints, target);
        solve(tree, GetParam());
        RC_ASSERT(distance(tip(tree), target) < 0.8F);
      },
      30);
}

TEST_P(EverySolver, NeverPassesALimit) {
  for_all(
      [] {
        auto joints = straight(3, cone(35, 10));
        joints[1].limit = hinge(-10, 70, {0, 1, 0});
        for (IkJoint& joint : joints) {
          joint.limit.rest = any_rotation();
          joint.rotation = any_rotation();
        }
        IkTree tree = reaching(joints, any_vec3(150));
        IkWorkspace(tree).solve(tree, {.solver = GetParam(), .iterations = 30, .restarts = 2});
        const auto from_rest = [&](int j) {
          return conjugate(joints[j].limit.rest) * tree.pose()[j].rotation;
        };
        const Vec3 bend = to_rotation_vector(from_rest(1));
        RC_ASSERT(std::hypot(bend.x, bend.z) < 1e-4F);
        RC_ASSERT(std::abs(degrees(bend.y) - 30) < 40.01F);
        for (const int j : {0, 2}) {
          const Quat swing = rotation_between({1, 0, 0}, rotate(from_rest(j), {1, 0, 0}));
          RC_ASSERT(degrees(angle_between({}, swing)) < 35.01F);
          RC_ASSERT(degrees(angle_between(swing, from_rest(j))) < 10.01F);
        }
      },
      40);
}

TEST_P(EverySolver, ReachesWithScaledShearedAndMirroredBones) {
  for_all(
      [] {
        auto joints = straight(3);
        for (IkJoint& joint : joints) {
          const Vec3 scale{any_float(0.8F, 1.3F), any_float(0.8F, 1.3F) * (any_int(0, 1) * 2 - 1),
                           1};
          joint.shape =
              to_affine(Transform{.scale = scale, .shear = {any_float(-0.2F, 0.2F)}}).linear;
        }
        const Vec3 target = xyz(direction(any_float(0, 7)) * any_float(30, 65));
        IkTree tree = reaching(joints, target);
        solve(tree, GetParam());
        RC_ASSERT(distance(tip(tree), target) < 0.1F);
      },
      30);
}

TEST_P(EverySolver, TwoHandsOnOneSpineBothReach) {
  auto joints = straight(2);
  for (const float side : {1.0F, -1.0F}) {
    const auto first = static_cast<std::int32_t>(joints.size());
    joints.push_back({.parent = 2, .offset = {0, 10 * side}});
    joints.push_back({.parent = first, .offset = {0, 30 * side}});
    joints.push_back({.parent = first + 1, .offset = {0, 30 * side}});
  }
  // Neither is within its arm's length of the upright spine.
  IkTree tree(joints, {{5, {20, 100, 0}}, {8, {90, 60, 10}}});
  solve(tree, GetParam());
  EXPECT_TRUE(near(tree.place(5), Vec3{20, 100, 0}, 0.2F));
  EXPECT_TRUE(near(tree.place(8), Vec3{90, 60, 10}, 0.2F));
}

TEST_P(EverySolver, MeetsAFullPose) {
  const Quat facing = from_euler({0.4F, -0.7F, 1.2F});
  IkTree tree(straight(3), {{3, {50, 40, 30}, facing}});
  solve(tree, GetParam());
  EXPECT_TRUE(near(tip(tree), Vec3{50, 40, 30}, 0.1F));
  EXPECT_LT(angle_between(to_quat(tree.frame(3).linear), facing), 2e-3F);
}

TEST_P(EverySolver, NoInputGivesAPoseThatIsNotFinite) {
  for_all(
      [] {
        const auto awkward = [] {
          return *rc::gen::element(0.0F, 0.0F, 1e-30F, 1e-6F, 40.0F, -40.0F, 1e12F);
        };
        auto joints = straight(any_int(1, 3));
        for (IkJoint& joint : joints) {
          joint.offset = {awkward(), awkward(), 0};
          joint.shape.x.x = *rc::gen::element(1.0F, 1.0F, 0.0F, -1.0F, 1e-9F);
          joint.limit =
              std::array{TurnLimit{}, hinge(0, 0), cone(0, 0), cone(180, 180)}[any_int(0, 3)];
        }
        IkTree tree =
            reaching(joints, {*rc::gen::element(0.0F, 40.0F, 3e38F, NAN, INFINITY), awkward()});
        const IkReport report =
            IkWorkspace(tree).solve(tree, {.solver = GetParam(), .restarts = 2});
        RC_ASSERT(!std::isnan(report.miss.total));
        for (std::uint32_t j = 0; j < tree.size(); ++j) RC_ASSERT(is_finite(tree.frame(j)));
      },
      200);
}

TEST_P(EverySolver, StepsOneIterationAtATime) {
  IkTree tree = reaching(straight(4), {60, 70, 0});
  IkWorkspace workspace(tree);
  const IkSettings settings{.solver = GetParam(), .tolerance = 1e-3F};
  IkReport report = workspace.step(tree, settings);
  EXPECT_EQ(report.iterations, 1U);
  EXPECT_LT(report.miss.distance, distance(Vec3{160, 0, 0}, Vec3{60, 70, 0}));
  while (!report.reached && report.iterations < 300)
    report = workspace.step(tree, settings, report);
  EXPECT_TRUE(near(tip(tree), Vec3{60, 70, 0}, 0.16F));
}

TEST(IkWorkspace, RestartsOnlyWhenStuckAndAlwaysAlike) {
  IkTree easy = reaching(straight(3, hinge(-170, 170)), {60, 50, 0});
  EXPECT_EQ(solve(easy, IkSolver::automatic).restarts, 0U);

  // The short way round to the target ends at the limit.
  auto joints = straight(2, hinge(-10, 270));
  joints[1].limit = hinge(0, 0);
  IkTree first = reaching(joints, {0, -80, 0}), second = first;
  EXPECT_GT(solve(first, IkSolver::automatic).restarts, 0U);
  solve(second, IkSolver::automatic);
  EXPECT_NEAR(degrees(first.pose()[0].angle), 270, 0.02F);
  EXPECT_EQ(first.pose()[0].rotation, second.pose()[0].rotation);
}

}  // namespace
}  // namespace rigwright::trees
