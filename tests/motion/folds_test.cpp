
#include "motion/film.hpp"
#include "motion/skin.hpp"
#include "motion/unfold.hpp"

namespace rigwright {
namespace {

/// The runner, with a near arm 12 thick that lies along x, blends over 4 at each joint, and has a
/// vertex every 2.
Document runner_with_tight_arm() {
  Drawing drawing = runner_drawing();
  drawing.strokes[2].joints = {{8, 130}, {38, 130}, {68, 130}, {80, 130}};
  Document document = built(drawing);
  Geometry geometry;
  Weights weights{.influences = 3};
  for (std::uint32_t column = 0; column <= 36; ++column) {
    const auto x = static_cast<float>(8 + 2 * column);
    const float lower = std::clamp((x - 36) / 4, 0.0F, 1.0F);
    const float hand = std::clamp((x - 66) / 4, 0.0F, 1.0F);
    for (const float y : {124.0F, 136.0F}) {
      geometry.positions.push_back({x, y, 0});
      weights.joints.insert(weights.joints.end(), {0, 1, 2});
      weights.values.insert(weights.values.end(), {1 - lower, lower - hand, hand});
    }
    if (column == 0) continue;
    const std::uint32_t at = 2 * column;
    geometry.triangles.push_back({at - 2, at, at + 1});
    geometry.triangles.push_back({at - 2, at + 1, at - 1});
  }
  document.find("2.art")->as<Mesh>()->primitives = {{std::move(geometry), std::move(weights)}};
  return document;
}

Clip elbow_bent_by(const Document& document, float angle) {
  const NodeId forearm = document.find("2.1")->id;
  return {.name = "bend",
          .tracks = {{{forearm, Property::rotate}, std::vector<Key>{{0, {0}}, {1, {angle}}}}}};
}

TEST(Skin, AFoldIsBlamedOnEveryJointBetweenTheLinksThatPullOnIt) {
  using motion::Skin;
  Skin skin;
  skin.add_point({0, 0}, std::array{Skin::Pull{2, 1}});
  skin.add_point({1, 0}, std::array{Skin::Pull{2, 1}});
  skin.add_point({0, 1}, std::array{Skin::Pull{4, 1}});
  skin.add_face({0, 1, 2});
  skin.finish({0, 0, 1, 1, 3, 4});
  const std::vector<motion::Warp> rest(6);
  std::vector<motion::Warp> bent = rest;
  bent[4].origin = {0, -3};
  const std::vector<std::span<const motion::Warp>> frames{rest, rest, bent, rest, rest, bent};
  const std::vector<motion::Folds> found = skin.find_folds(frames);
  ASSERT_EQ(found.size(), frames.size());
  const std::vector<bool> between{false, false, true, true, true, false};
  for (std::size_t f = 0; f < frames.size(); ++f) {
    const bool is_bent = frames[f].data() == bent.data();
    EXPECT_FLOAT_EQ(found[f].least, is_bent ? -2 : 1);
    EXPECT_EQ(found[f].blamed, is_bent ? between : std::vector<bool>{});
  }
}

// Half way through a blend, a triangle keeps cos²(θ/2) − r·w′·sin θ of its area: none, at 37° for
// the tight arm, whose r·w′ is 1.5.
TEST(Unfold, AJointThatWouldCreaseTurnsLessAndASoundClipIsLeftAlone) {
  const Document document = runner_with_tight_arm();
  Clip gentle = elbow_bent_by(document, 15), sharp = elbow_bent_by(document, 120);
  unfold_clip(document, gentle);
  EXPECT_TRUE(gentle == elbow_bent_by(document, 15));
  unfold_clip(document, sharp);
  const Film film(document, sharp);
  EXPECT_GT(film.least_area_share(), 0);
  const Vec2 forearm = film.at("2.2", Film::kSteps) - film.at("2.1", Film::kSteps);
  EXPECT_THAT(degrees(heading(forearm)), testing::AllOf(testing::Gt(18), testing::Lt(37)));
}

}  // namespace
}  // namespace rigwright
