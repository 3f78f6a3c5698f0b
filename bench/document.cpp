#include "bench/rows.hpp"
#include "bench/scenes.hpp"
#include "edit/editor.hpp"
#include "runtime/instance.hpp"

namespace rigwright {
namespace {

/// Limbs of ten nodes, each turned by an expression that reads the time and an earlier limb.
Document driven_limbs(int limbs) {
  Document document;
  for (int limb = 0; limb < limbs; ++limb) {
    const std::string source =
        limb == 0 ? "10 * time"
                  : text("0.5 * n{}_0.Rotate + 20 * Sin(90 * time + {})", limb / 2, limb);
    NodeId parent = NodeId::none;
    for (int i = 0; i < 10; ++i) {
      Node node{
          .name = text("n{}_{}", limb, i), .parent = parent, .offset = {5, 1, 0}, .rotate = 3};
      if (i == 0) node.expressions = {{Property::rotate, 0, source}};
      parent = document.add(std::move(node));
    }
  }
  return document;
}

/// A square of `side` by `side` vertices, each moved by four of the joints.
Mesh weighted_grid(std::uint32_t side, const std::vector<Joint>& joints) {
  Geometry grid = cell_grid(side, side);
  Weights weights{.influences = 4};
  for (std::uint32_t v = 0; v < side * side; ++v) {
    const std::uint32_t row = v / side;
    grid.uvs.push_back(xy(grid.positions[v]) / static_cast<float>(side));
    grid.positions[v] *= 10;
    for (std::uint32_t i = 0; i < 4; ++i) {
      weights.joints.push_back(static_cast<std::uint32_t>((row + i) % joints.size()));
      weights.values.push_back(0.25F);
    }
  }
  return {.primitives = {{grid, weights}}, .joints = joints, .soft = Soft{}};
}

Document typical_rig() {
  Document document = driven_limbs(4);
  std::vector<Joint> joints;
  for (Node& node : document.nodes) {
    node.role = Bone{};
    joints.push_back({node.id, inverse(document.rest_world(node.id)).value()});
  }
  document.add({.name = "body", .role = weighted_grid(32, joints)});
  for (int c = 0; c < 4; ++c) {
    Clip& clip = document.clips.emplace_back(Clip{.name = text("clip{}", c)});
    for (const Joint& joint : joints) {
      std::vector<Key> keys(16);
      for (int k = 0; k < 16; ++k) keys[k] = {k / 15.0F, {20 * std::sin(k * 0.4F + c)}};
      clip.tracks.push_back({{joint.node, Property::rotate}, keys});
    }
  }
  return document;
}

Result<BenchTiming> time_evaluation() {
  RW_ASSIGN(const Editor editor, Editor::open(driven_limbs(1000)));
  Instance instance(editor.rig());
  float turned = 0;
  const double best = fastest_ns([&] {
    instance.advance(1.0 / 60);
    turned = heading(xy(instance.show().world[0].linear.x));
  });
  RW_TRY(check_against_twin(std::abs(wrap_angle(turned - radians(10 * instance.time()))), 1e-3));
  return BenchTiming{best}.per(1e6);
}

Result<BenchTiming> time_edit() {
  RW_ASSIGN(Editor editor, Editor::open(typical_rig()));
  Result<> outcome;
  std::size_t edits = 0;
  const double best = fastest_ns([&] {
    if (!outcome) return;
    outcome = editor.run(text(R"({{"do":"set","property":"n1_5.rotate","value":{}}})", ++edits));
  });
  RW_TRY(outcome);
  if (editor.steps_to_undo() != edits) return fail("an edit was not recorded");
  return BenchTiming{best}.per(1e6);
}

}  // namespace

void add_document_rows(BenchRows& rows) {
  rows.push_back({"document.evaluate", "ms", "a frame of 10,000 nodes with 1,000 expressions",
                  time_evaluation});
  rows.push_back({"document.edit", "ms",
                  "a command, its undo record and a recompile: 40 bones, a soft mesh of 1,024 "
                  "vertices, 2,560 keys",
                  time_edit});
}

}  // namespace rigwright
