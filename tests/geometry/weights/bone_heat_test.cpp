#include "geometry/weights/diffusion.hpp"
#include "geometry/weights/influences.hpp"
#include "support/expect.hpp"

namespace rigwright {
namespace {

/// The heat at two linked vertices, of a joint that owns the first.
Result<std::vector<double>> heat_of_pair(double first_hold, double second_hold) {
  const std::vector<std::optional<std::uint32_t>> owners{0, std::nullopt};
  std::vector<double> heat;
  RW_TRY(diffuse(std::vector<Conductance>{{0, 1, 1}}, std::vector{first_hold, second_hold}, owners,
                 1, [&](std::uint32_t /*joint*/, std::span<const double> w) {
                   heat.assign(w.begin(), w.end());
                 }));
  return heat;
}

TEST(Diffusion, TwoLinkedVerticesShareHeatAsTheFormulaSays) {
  // (1 + 2) a - b = 2 and (1 + 1) b - a = 0.
  EXPECT_THAT(must(heat_of_pair(2, 1)), testing::Pointwise(testing::DoubleNear(1e-12), {0.8, 0.4}));
}

TEST(Diffusion, TheHeatOfEachOfManyJointsSatisfiesItsEquation) {
  constexpr std::uint32_t kVertices = 40, kJoints = 19;
  std::vector<Conductance> links;
  std::vector<double> hold;
  std::vector<std::optional<std::uint32_t>> owners;
  for (std::uint32_t v = 0; v < kVertices; ++v) {
    links.push_back({v, (v + 1) % kVertices, 1.0 + v % 3});
    links.push_back({v, (7 * v + 3) % kVertices, 0.5});
    hold.push_back(0.25 * (v % 5));
    owners.emplace_back(v % kJoints);
  }
  std::uint32_t solved = 0;
  must(diffuse(links, hold, owners, kJoints, [&](std::uint32_t joint, std::span<const double> w) {
    EXPECT_EQ(joint, solved++);
    // (L + H) w - H p
    std::vector<double> residual(kVertices);
    for (std::uint32_t v = 0; v < kVertices; ++v)
      residual[v] = hold[v] * (w[v] - (owners[v] == joint ? 1 : 0));
    for (const auto& [a, b, value] : links) {
      residual[a] += value * (w[a] - w[b]);
      residual[b] += value * (w[b] - w[a]);
    }
    EXPECT_THAT(residual, testing::Each(testing::DoubleNear(0, 1e-12))) << joint;
  }));
  EXPECT_EQ(solved, kJoints);
}

TEST(Diffusion, ASystemThatIsNotPositiveDefiniteIsRefused) {
  for (const double hold : {0.0, -0.5, std::nan("")}) {
    EXPECT_THAT(error_of(heat_of_pair(hold, 0)), HasSubstr("degenerate")) << hold;
  }
}

TEST(StrongestInfluences, AJointHasFadedOutByTheTimeAnotherReplacesIt) {
  StrongestInfluences strongest(2, 2);
  strongest.add(0, std::vector{0.2001, 0.1999});
  strongest.add(1, std::vector{0.6, 0.6});
  strongest.add(2, std::vector{0.1999, 0.2001});
  const Weights weights = strongest.weights(0);
  EXPECT_THAT(weights.joints, testing::ElementsAre(1, 0, 1, 2));
  EXPECT_THAT(weights.values, testing::Pointwise(testing::FloatNear(1e-3F), {1.F, 0.F, 1.F, 0.F}));
}

}  // namespace
}  // namespace rigwright
