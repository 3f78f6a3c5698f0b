#include "autorig/bends.hpp"

#include <algorithm>

#include "document/creature.hpp"
#include "support/expect.hpp"

namespace rigwright {
namespace {

/// An arm 12 thick that lies along x, with its elbow at 30 and its wrist at 60. It blends over 4 at
/// each joint, and has a vertex every 2.
struct TightArm {
  TightArm() {
    BodyChain chain{.name = "arm", .part = BodyPart::arm};
    for (const float x : {0.0F, 30.0F, 60.0F}) {
      chain.bones.push_back(
          document.add({.name = text("{}", x), .role = Bone{}, .offset = {x, 0, 0}}));
      mesh.joints.push_back({chain.bones.back()});
    }
    chain.tip = document.add({.name = "tip", .role = Bone{}, .offset = {72, 0, 0}});
    document.creature = Creature{.chains = {chain}};

    Weights weights{.influences = 3};
    for (std::uint32_t at = 0; at <= 72; at += 2) {
      const auto x = static_cast<float>(at);
      const float lower = std::clamp((x - 28) / 4, 0.0F, 1.0F);
      const float hand = std::clamp((x - 58) / 4, 0.0F, 1.0F);
      for (const float y : {-6.0F, 6.0F}) {
        points.push_back({x, y});
        weights.joints.insert(weights.joints.end(), {0, 1, 2});
        weights.values.insert(weights.values.end(), {1 - lower, lower - hand, hand});
      }
      if (at == 0) continue;
      triangles.push_back({at - 2, at, at + 1});
      triangles.push_back({at - 2, at + 1, at - 1});
    }
    mesh.primitives = {{.weights = std::move(weights)}};
  }

  /// Of any triangle, under linear blend skinning, with the elbow bent by `angle` degrees.
  [[nodiscard]] float least_area_share(float angle) const {
    constexpr Vec2 kElbow{30, 0};
    const Weights& weights = *mesh.primitives[0].weights;
    std::vector<Vec2> bent(points.size());
    for (std::size_t i = 0; i < weights.joints.size(); ++i) {
      const std::size_t v = i / weights.influences;
      const float turn = weights.joints[i] == 0 ? 0 : radians(angle);
      bent[v] += (kElbow + rotated(points[v] - kElbow, turn)) * weights.values[i];
    }
    float least = 1;
    for (const auto [a, b, c] : triangles) {
      least = std::min(least, signed_area(bent[a], bent[b], bent[c]) /
                                  signed_area(points[a], points[b], points[c]));
    }
    return least;
  }

  Document document;
  Mesh mesh;
  std::vector<Vec2> points;
  std::vector<Triangle> triangles;
};

// Half way through a blend, a triangle keeps cos²(θ/2) − r·w′·sin θ of its area: none, at 37° for
// the tight arm, whose r·w′ is 1.5.
TEST(Bends, AnElbowThatCreasedAtFortyDegreesFoldsToARightAngle) {
  TightArm arm;
  EXPECT_GT(arm.least_area_share(25), 0);
  EXPECT_LT(arm.least_area_share(45), 0);
  widen_bends(arm.document, arm.mesh, arm.points, arm.triangles);
  for (const float angle : {-90.0F, 90.0F}) EXPECT_GT(arm.least_area_share(angle), 0.1F);
}

}  // namespace
}  // namespace rigwright
