#include "geometry/weights/flat_weights.hpp"

#include <limits>

#include "support/expect.hpp"
#include "support/property.hpp"

namespace rigwright {
namespace {

/// Unit squares that share no vertices, so every test also relies on welding.
struct Tiles {
  std::vector<Vec2> points;
  std::vector<Triangle> triangles;

  Tiles& add(int left, int bottom, int right, int top) {
    for (int y = bottom; y < top; ++y) {
      for (int x = left; x < right; ++x) {
        const auto first = static_cast<std::uint32_t>(points.size());
        const Vec2 corner{static_cast<float>(x), static_cast<float>(y)};
        for (const Vec2 step : {Vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}})
          points.push_back(corner + step);
        triangles.push_back({first, first + 1, first + 2});
        triangles.push_back({first, first + 2, first + 3});
      }
    }
    return *this;
  }

  [[nodiscard]] Weights solve(const std::vector<FlatBone>& bones) const {
    return must(solve_flat_weights(points, triangles, bones));
  }

  [[nodiscard]] float weight(const Weights& weights, std::uint32_t joint, Vec2 place) const {
    const auto vertex = static_cast<std::size_t>(std::ranges::find(points, place) - points.begin());
    float total = 0;
    for (std::size_t i = vertex * 4; i < vertex * 4 + 4; ++i) {
      if (weights.joints.at(i) == joint) total += weights.values[i];
    }
    return total;
  }
};

bool is_partition_of_unity(const Weights& weights, std::size_t vertices) {
  if (weights.values.size() != vertices * weights.influences) return false;
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    float total = 0;
    for (const float value : weights.values_of(vertex)) total += value >= 0 ? value : 9;
    if (std::abs(total - 1) > 1e-5F) return false;
  }
  return true;
}

TEST(FlatWeights, AJointBlendsSmoothlyAndEachEndIsRigid) {
  const Tiles bar = Tiles{}.add(0, 0, 41, 8);
  const Weights weights = bar.solve({{0, {0, 4}, {20.5F, 4}}, {1, {20.5F, 4}, {41, 4}}});
  EXPECT_EQ(bar.weight(weights, 0, {8, 0}), 1);
  EXPECT_EQ(bar.weight(weights, 1, {33, 8}), 1);
  EXPECT_NEAR(bar.weight(weights, 1, {20, 4}) + bar.weight(weights, 1, {21, 4}), 1, 0.02F);
  for (int x = 0; x < 41; ++x) {
    const float rise =
        bar.weight(weights, 1, {x + 1.0F, 4}) - bar.weight(weights, 1, {x + 0.0F, 4});
    EXPECT_GE(rise, 0) << x;
    EXPECT_LT(rise, 0.25F) << x;
  }
}

TEST(FlatWeights, NoWeightCrossesTheGapBetweenTwoLegs) {
  // The thick leg's inner edge is nearer to the thin leg's bone than to its own.
  const Tiles legs = Tiles{}.add(0, 30, 15, 40).add(0, 0, 12, 30).add(13, 0, 15, 30);
  const Weights weights =
      legs.solve({{0, {2, 35}, {13, 35}}, {1, {2, 29}, {2, 1}}, {2, {14, 29}, {14, 1}}});
  for (int y = 0; y < 22; ++y) {
    EXPECT_EQ(legs.weight(weights, 2, {12, y + 0.0F}), 0) << y;
    EXPECT_EQ(legs.weight(weights, 2, {13, y + 0.0F}), 1) << y;
  }
}

TEST(FlatWeights, AThinLegDoesNotTakeTheBellyBesideIt) {
  const Tiles beast = Tiles{}.add(0, 15, 40, 39).add(19, 0, 21, 15);
  const Weights weights = beast.solve({{0, {10, 27}, {30, 27}}, {1, {20, 15}, {20, 0}}});
  EXPECT_EQ(beast.weight(weights, 0, {27, 15}), 1);
  EXPECT_EQ(beast.weight(weights, 1, {19, 8}), 1);
}

TEST(FlatWeights, ASpeckAndALooseVertexRideRigidlyWithTheNearestPart) {
  Tiles shape = Tiles{}.add(0, 0, 30, 4).add(10, 9, 28, 10).add(27, 7, 28, 9);
  shape.points.push_back({-3, 2});
  const Weights weights = shape.solve({{0, {0, 2}, {15, 2}}, {1, {15, 2}, {30, 2}}});
  EXPECT_EQ(shape.weight(weights, 1, {27, 7}), 1);
  EXPECT_EQ(shape.weight(weights, 1, {10, 10}), 1);
  EXPECT_EQ(shape.weight(weights, 0, {-3, 2}), 1);
}

TEST(FlatWeights, ABoneOutsideTheMeshGetsItsNearestPart) {
  const Tiles bar = Tiles{}.add(0, 0, 40, 4);
  const Weights weights = bar.solve({{0, {0, 2}, {20, 2}}, {1, {30, 15}, {40, 15}}});
  EXPECT_GT(bar.weight(weights, 1, {36, 0}), 0.95F);
  EXPECT_EQ(bar.weight(weights, 0, {10, 4}), 1);
}

TEST(FlatWeights, TheResultDoesNotDependOnScale) {
  Tiles bar = Tiles{}.add(0, 0, 21, 4);
  const Weights small = bar.solve({{0, {0, 2}, {10.5F, 2}}, {1, {10.5F, 2}, {21, 2}}});
  for (Vec2& point : bar.points) point *= 64;
  const Weights large = bar.solve({{0, {0, 128}, {672, 128}}, {1, {672, 128}, {1344, 128}}});
  EXPECT_THAT(large.values, testing::Pointwise(testing::FloatNear(1e-4F), small.values));
}

TEST(FlatWeights, SliversDuplicatesAndNonManifoldEdgesStillSumToOne) {
  for_all([] {
    Tiles soup;
    for (int i = 0; i < 12; ++i)
      soup.points.push_back({any_int(0, 4) + 0.0F, any_int(0, 2) * 0.01F});
    const auto corner = [] { return static_cast<std::uint32_t>(any_int(0, 11)); };
    for (int i = any_int(0, 15); i > 0; --i)
      soup.triangles.push_back({corner(), corner(), corner()});
    std::vector<FlatBone> bones;
    for (int i = any_int(1, 7); i > 0; --i) bones.push_back({corner(), any_vec2(5), any_vec2(5)});
    RC_ASSERT(is_partition_of_unity(soup.solve(bones), soup.points.size()));
  });
}

TEST(FlatWeights, BadInputIsRefusedWithAReason) {
  Tiles tile = Tiles{}.add(0, 0, 1, 1);
  const std::vector<FlatBone> bone{{0, {0, 0}, {1, 1}}};
  EXPECT_THAT(error_of(solve_flat_weights(tile.points, tile.triangles, {})), HasSubstr("no bones"));
  tile.triangles[0][0] = 4;
  EXPECT_THAT(error_of(solve_flat_weights(tile.points, tile.triangles, bone)),
              HasSubstr("vertex 4 of 4"));
  tile.points[0].x = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT(error_of(solve_flat_weights(tile.points, {}, bone)), HasSubstr("not finite"));
}

}  // namespace
}  // namespace rigwright
