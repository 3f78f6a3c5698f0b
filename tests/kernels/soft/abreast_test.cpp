#include "kernels/soft/abreast.hpp"

#include "kernels/soft/solver.hpp"
#include "sheets.hpp"
#include "support/expect.hpp"
#include "support/instruction_sets.hpp"

namespace rigwright::soft {
namespace {

/// Crushes each copy in its own way, over its own share of a tick, onto the ground.
void expect_bits_of_stepping_alone(const std::shared_ptr<const Body>& body, std::size_t copies) {
  const Obstacle ground{.is_ground = true, .a = {0, -12, 0}, .b = {0, 1, 0}, .friction = 0.5F};
  std::vector<Solver> solvers(copies, Solver(body, 1));
  std::vector<Motion*> together;
  std::vector<Motion> alone;
  for (std::size_t i = 0; i < copies; ++i) {
    std::vector<Vec2> targets;
    for (const Vec2 p : body->rest) targets.push_back(p + direction(p.x * i + p.y) * 9);
    const Goal goal{targets, i % 2 == 0 ? targets : body->rest, {&ground, 1}};
    together.push_back(must(solvers[i].begin_step(goal, 1 - 0.11F * (i % 3))));
    run_substeps(*body, alone.emplace_back(*together.back()));
  }
  MotionRows room;
  room.make_room(*body);
  run_substeps(*body, together, &room);
  ASSERT_NE(room.lengths[0].lanes[copies - 1], 0) << "they did not go abreast";
  for (std::size_t i = 0; i < copies; ++i) {
    EXPECT_TRUE(together[i]->positions == alone[i].positions) << i << " of " << copies;
    EXPECT_TRUE(together[i]->velocities == alone[i].velocities) << i << " of " << copies;
  }
}

TEST(Abreast, EveryInstructionSetGivesEachCopyTheBitsThatItGetsAlone) {
  const Sheet sheet = grid({40, 30}, 4, 3);
  std::vector<float> softness;
  for (const Vec2 p : sheet.vertices) softness.push_back(p.x / 40 + 0.5F);
  const auto body = std::make_shared<const Body>(
      must(make_body({.vertices = sheet.vertices,
                      .triangles = sheet.triangles,
                      .softness = softness,
                      .settings = {.frequency = 2, .gravity = {0, -9}, .wind = {3, 0}}})));
  on_each_instruction_set([&] {
    for (const std::size_t copies : {11, 16}) expect_bits_of_stepping_alone(body, copies);
  });
}

}  // namespace
}  // namespace rigwright::soft
