#include "geometry/weights/solid_weights.hpp"

#include <algorithm>

#include "support/expect.hpp"
#include "support/property.hpp"

namespace rigwright {
namespace {

struct Pipes {
  /// An open tube from y = 0 to y = 10, around the line through `x`.
  void add(float x, float radius, bool inside_out = false) {
    constexpr std::uint32_t kRings = 21, kSides = 12;
    const auto first = static_cast<std::uint32_t>(points.size());
    for (std::uint32_t i = 0; i < kRings * kSides; ++i) {
      const std::uint32_t ring = i / kSides;
      const Vec2 around =
          direction(2 * kPi * (i % kSides) / kSides * (inside_out ? -1 : 1)) * radius;
      points.push_back({x + around.x, ring / 2.0F, around.y});
      const std::uint32_t a = first + i, b = first + ring * kSides + (i + 1) % kSides;
      if (ring + 1 < kRings)
        triangles.insert(triangles.end(), {{a, b + kSides, b}, {a, a + kSides, b + kSides}});
    }
  }

  /// A thigh, a shin and a tip, up the line through `x`.
  void add_leg(float x) {
    const auto first = static_cast<std::uint32_t>(joints.size());
    joints.insert(joints.end(),
                  {{{x, 0.5F, 0}, {}}, {{x, 5, 0}, first}, {{x, 9.5F, 0}, first + 1}});
  }

  void solve() { weights = must(solve_solid_weights(points, triangles, joints)); }

  [[nodiscard]] float weight(std::size_t vertex, std::uint32_t first_joint,
                             std::uint32_t count = 1) const {
    float total = 0;
    for (std::uint32_t i = 0; i < weights.influences; ++i) {
      if (weights.joints_of(vertex)[i] - first_joint < count) total += weights.values_of(vertex)[i];
    }
    return total;
  }

  std::vector<Vec3> points;
  std::vector<Triangle> triangles;
  std::vector<SolidJoint> joints;
  Weights weights;
};

TEST(SolidWeights, JointSharesItsRingEvenlyAndFadesAlongTheLimb) {
  Pipes leg;
  leg.add(0, 1);
  leg.add_leg(0);
  leg.solve();
  constexpr std::size_t kRing = 12;
  EXPECT_NEAR(leg.weight(10 * kRing, 0), 0.5, 0.25);
  EXPECT_EQ(leg.weight(2 * kRing, 0), 1);
  EXPECT_EQ(leg.weight(16 * kRing, 0), 0);
  for (std::size_t v = kRing; v < leg.points.size(); ++v) {
    const float drop = leg.weight(v - kRing, 0) - leg.weight(v, 0);
    ASSERT_TRUE(drop >= -1e-6F && drop < 0.45F) << v;
  }
}

TEST(SolidWeights, NoWeightCrossesAGapEvenToANearerBone) {
  for (const bool inside_out : {false, true}) {
    Pipes legs;
    legs.add(0, 2, inside_out);
    const std::size_t thick = legs.points.size();
    legs.add(2.55F, 0.5F);
    legs.add_leg(0);
    legs.add_leg(2.55F);
    legs.solve();
    for (std::size_t v = 0; v < legs.points.size(); ++v)
      ASSERT_NEAR(legs.weight(v, 0, 3), v < thick ? 1 : 0, 1e-6) << v;
  }
}

TEST(SolidWeights, SplitSeamsChangeNothing) {
  Pipes whole;
  whole.add(0, 1);
  whole.add_leg(0);
  Pipes split{.joints = whole.joints};
  for (const auto [a, b, c] : whole.triangles) {
    const auto first = static_cast<std::uint32_t>(split.points.size());
    split.points.insert(split.points.end(), {whole.points[a], whole.points[b], whole.points[c]});
    split.triangles.push_back({first, first + 1, first + 2});
  }
  whole.solve();
  split.solve();
  for (std::size_t v = 0; v < split.points.size(); ++v)
    ASSERT_NEAR(split.weight(v, 1), whole.weight(whole.triangles[v / 3][v % 3], 1), 1e-5);
}

TEST(SolidWeights, BoneOutsideGetsItsNearestPartButARootOnTheFloorGetsNone) {
  Pipes leg;
  leg.add(0, 1);
  leg.add_leg(0);
  leg.joints.push_back({{3, 8, 0}, {}});
  leg.joints.push_back({{0, -4, 0}, {}});
  leg.joints[0] = {{0, 1, 0}, 4};
  leg.solve();
  EXPECT_GT(leg.weight(16 * 12, 3), 0.3F);
  EXPECT_EQ(leg.weight(2 * 12, 3), 0);
  for (std::size_t v = 0; v < leg.points.size(); ++v) ASSERT_EQ(leg.weight(v, 4), 0);
}

TEST(SolidWeights, FirstBoneAtTheVeryBaseHoldsIt) {
  Pipes trunk;
  trunk.add(0, 1);
  trunk.add_leg(0);
  trunk.joints[0].place.y = -0.1F;
  trunk.solve();
  EXPECT_EQ(trunk.weight(0, 0), 1);
}

TEST(SolidWeights, DistantBoneTakesNothingFromAPartThatHasItsOwn) {
  Pipes leg;
  leg.add(0, 1);
  leg.add_leg(0);
  leg.add_leg(8);
  leg.solve();
  for (std::size_t v = 0; v < leg.points.size(); ++v) ASSERT_EQ(leg.weight(v, 3, 3), 0);
}

TEST(SolidWeights, AnySoupOfTrianglesGetsWeightsThatSumToOne) {
  for_all([] {
    Pipes soup;
    const auto coarse = [] {
      return Vec3{static_cast<float>(any_int(0, 3)), static_cast<float>(any_int(0, 3)),
                  static_cast<float>(any_int(0, 2))};
    };
    for (int i = any_int(1, 30); i > 0; --i) soup.points.push_back(coarse());
    const auto corner = [&] {
      return static_cast<std::uint32_t>(any_int(0, static_cast<int>(soup.points.size()) - 1));
    };
    for (int i = any_int(0, 40); i > 0; --i)
      soup.triangles.push_back({corner(), corner(), corner()});
    for (std::uint32_t j = 0, count = any_int(1, 6); j < count; ++j)
      soup.joints.push_back({coarse(), j > 0 ? std::optional(j / 2) : std::nullopt});
    soup.solve();
    for (std::size_t v = 0; v < soup.points.size(); ++v) {
      RC_ASSERT(std::abs(soup.weight(v, 0, soup.joints.size()) - 1) < 1e-5F);
      RC_ASSERT(std::ranges::min(soup.weights.values_of(v)) >= 0);
    }
  });
}

TEST(SolidWeights, NoVerticesGetNoWeightsAndAMissingParentIsRefused) {
  Pipes bare;
  bare.add_leg(0);
  bare.solve();
  EXPECT_TRUE(bare.weights.values.empty());
  bare.joints[1].parent = 3;
  EXPECT_THAT(error_of(solve_solid_weights({}, {}, bare.joints)), HasSubstr("parent 3 of 3"));
}

}  // namespace
}  // namespace rigwright
