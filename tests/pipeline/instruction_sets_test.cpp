#include "support/instruction_sets.hpp"
#include "bake/take.hpp"
#include "formats/image/image.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "pipeline/open.hpp"
#include "scenes.hpp"

namespace rigwright {
namespace {

/// The vertices of each clip in turn, a third of a second in.
std::vector<Vec3> vertices_in_each_clip(const std::shared_ptr<const Rig>& rig) {
  std::vector<Vec3> vertices;
  for (std::uint32_t clip = 0; clip < rig->clips.size(); ++clip) {
    Take take(rig, {.clip = clip});
    const Frame& frame = take.at(1 / 3.0);
    for (const Surface& surface : rig->surfaces) {
      for (const std::uint32_t v : surface.engine_index)
        vertices.push_back(frame.positions[surface.first_vertex + v]);
    }
  }
  return vertices;
}

TEST(InstructionSets, APictureGetsTheSameRigOnEachAndMovesAlike) {
  const Input picture{"figure.png", must(encode_png(small_figure()))};
  const auto rigged = [&] {
    Warnings warnings;
    return must(open_input(picture, {decode_image, measure_image}, {}, warnings));
  };
  const Character best = rigged();
  const std::vector<Vec3> expected = vertices_in_each_clip(best.rig);
  ASSERT_FALSE(expected.empty());
  on_each_instruction_set([&] {
    const Character own = rigged();
    EXPECT_TRUE(own.document == best.document);
    const std::vector<Vec3> vertices = vertices_in_each_clip(own.rig);
    ASSERT_EQ(vertices.size(), expected.size());
    float furthest = 0;
    for (std::size_t v = 0; v < vertices.size(); ++v)
      furthest = std::max(furthest, distance(vertices[v], expected[v]));
    EXPECT_LT(furthest, 0.01F);
  });
}

}  // namespace
}  // namespace rigwright
