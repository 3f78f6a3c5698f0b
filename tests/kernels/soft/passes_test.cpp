#include "kernels/soft/passes.hpp"

#include <set>

#include "sheets.hpp"
#include "support/expect.hpp"
#include "support/instruction_sets.hpp"

namespace rigwright::soft {
namespace {

TEST(Colouring, KeepsEveryTriangleAndSharesNoVertexWithinAColour) {
  const Sheet sheet = grid({9, 7}, 9, 7);
  const Triangles coloured = colour(sheet.triangles, std::vector<float>(sheet.vertices.size(), 1));
  std::multiset<Triangle> all;
  for (std::size_t c = 0; c < coloured.colours(); ++c) {
    std::set<std::uint32_t> used;
    for (std::size_t i = coloured.starts[c]; i < coloured.starts[c + 1]; ++i) {
      all.insert({coloured.corners[0][i], coloured.corners[1][i], coloured.corners[2][i]});
      for (const auto& plane : coloured.corners) EXPECT_TRUE(used.insert(plane[i]).second);
    }
  }
  EXPECT_EQ(all, std::multiset(sheet.triangles.begin(), sheet.triangles.end()));
}

TEST(Passes, ARigidEdgeSharesItsCorrectionByInverseMass) {
  const Edges edge = colour(std::vector<Edge>{{0, 1}}, std::vector<float>{1, 3});
  std::vector<Vec2> ends{{0, 0}, {0, 6}};
  std::vector<float> lambdas{0};
  relax_edges({edge, std::vector<float>{2}, std::vector<float>{1}, 0, lambdas}, ends);
  EXPECT_TRUE(near(ends[0], {0, 1}));
  EXPECT_TRUE(near(ends[1], {0, 3}));
}

TEST(Passes, ACompliantEdgeIsNoStifferForMorePasses) {
  const Edges edge = colour(std::vector<Edge>{{0, 1}}, std::vector<float>{0, 1});
  std::vector<Vec2> ends{{0, 0}, {6, 0}};
  std::vector<float> lambdas{0};
  for (int pass = 0; pass < 5; ++pass) {
    relax_edges({edge, std::vector<float>{2}, std::vector<float>{1}, 3, lambdas}, ends);
    EXPECT_TRUE(near(ends[1], {5, 0}));  // 1 / (1 + 3) of the stretch of 4 goes
  }
}

TEST(Passes, TheGuardTurnsAVerySoftTriangleBack) {
  const Triangles one = colour(std::vector<Triangle>{{0, 1, 2}}, std::vector<float>{0, 0, 1});
  std::vector<Vec2> corners{{0, 0}, {1, 0}, {0, -1}};
  std::vector<float> lambdas{0};
  for (int pass = 0; pass < 4; ++pass) {
    relax_areas({one, std::vector<float>{1}, 1e9F, 0.25F, lambdas}, corners);
  }
  EXPECT_TRUE(near(corners[2], {0, 0.25F}));
}

TEST(Passes, EveryInstructionSetGivesTheBitsOfTheScalarTwins) {
  const Sheet sheet = grid({23, 11}, 23, 11);
  std::vector<float> weights;
  std::vector<Vec2> crumpled;
  for (const Vec2 p : sheet.vertices) {
    const auto seed = static_cast<float>(weights.size());
    weights.push_back(weights.size() % 7 == 0 ? 0.01F : 1.5F + std::sin(seed));
    crumpled.push_back(p + direction(seed * seed) * 0.7F);
  }
  const Edges edges = colour(edges_of(sheet.triangles), weights);
  const Triangles triangles = colour(sheet.triangles, weights);
  const std::vector<float> lengths(edges.size(), 1.1F), floors(triangles.size(), 0.3F);
  const std::vector<float>& slacks = edges.weights[1];
  std::vector<float> areas(triangles.size(), 1);
  for (std::size_t i = 0; i < areas.size(); i += 5) areas[i] = -0.5F;

  on_each_instruction_set([&] {
    std::vector<Vec2> fast = crumpled, plain = crumpled;
    std::vector<float> fast_edge(edges.size()), plain_edge = fast_edge;
    std::vector<float> fast_area(areas.size()), plain_area = fast_area;
    EXPECT_TRUE(any_folded({triangles, floors}, {}, crumpled));
    EXPECT_TRUE(any_folded({triangles, floors, -1}, {}, sheet.vertices));
    EXPECT_TRUE(any_folded({triangles, floors}, {.rounding = 0.3F}, sheet.vertices));
    EXPECT_FALSE(any_folded({triangles, floors}, {1, 0.1F}, sheet.vertices));
    for (int pass = 0; pass < 3; ++pass) {
      EXPECT_EQ(lift_areas({triangles, floors}, fast),
                scalar::lift_areas({triangles, floors}, plain));
      relax_edges({edges, lengths, slacks, 0.4F, fast_edge}, fast);
      scalar::relax_edges({edges, lengths, slacks, 0.4F, plain_edge}, plain);
      relax_areas({triangles, areas, 9, 0.6F, fast_area}, fast);
      scalar::relax_areas({triangles, areas, 9, 0.6F, plain_area}, plain);
      EXPECT_EQ(any_folded({triangles, floors}, {}, fast),
                scalar::any_folded({triangles, floors}, {}, plain));
    }
    EXPECT_EQ(fast, plain);
    EXPECT_EQ(fast_edge, plain_edge);
    EXPECT_EQ(fast_area, plain_area);
    measure_areas(triangles, fast, fast_area);
    scalar::measure_areas(triangles, plain, plain_area);
    EXPECT_EQ(fast_area, plain_area);
  });
}

}  // namespace
}  // namespace rigwright::soft
