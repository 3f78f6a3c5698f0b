#include <random>

#include "kernels/skin/skin.hpp"
#include "support/expect.hpp"
#include "support/instruction_sets.hpp"

namespace rigwright {
namespace {

struct Shape {
  std::size_t vertices = 0;
  std::size_t attributes = 0;
  std::uint32_t joints = 0;
  std::uint32_t influences = 0;
  /// Whether each vertex has joint 0 and strangers, or a row of neighbours.
  bool scattered = false;
};

/// A random mesh with three morph targets: one everywhere, one on a vertex, and one empty.
class RandomMesh {
 public:
  explicit RandomMesh(const Shape& shape) {
    for (std::size_t a = 0; a < shape.attributes; ++a) {
      source.rest[a] = list(shape.vertices);
      source.morphs[0][a] = list(shape.vertices);
    }
    lists_.emplace_back(shape.vertices).back() = vector();
    source.morphs[1][0] = lists_.back();
    weights_.influences = shape.influences;
    for (std::size_t v = 0; v < shape.vertices; ++v) add_weights(shape);
    if (shape.influences > 0) source.weights = &weights_;
  }

  Vec3 vector() { return {number(), number(), number()}; }
  Quat rotation() { return normalized(Quat{number(), number(), number(), number()}); }

  SkinSource source{.morphs = std::vector<VertexLists>(3)};

 private:
  float number() { return (random_() >> 8) * 0x1p-23F - 1; }

  std::span<const Vec3> list(std::size_t count) {
    for (Vec3& v : lists_.emplace_back(count)) v = vector();
    return lists_.back();
  }

  void add_weights(const Shape& shape) {
    std::vector<float> values;
    float sum = 0;
    const std::uint32_t first = random_() % shape.joints;
    for (std::uint32_t k = 0; k < shape.influences; ++k) {
      const std::uint32_t stranger = k == 0 ? 0 : (first + 7 * k) % shape.joints;
      weights_.joints.push_back(shape.scattered ? stranger : (first + k) % shape.joints);
      values.push_back(k > 0 && random_() % 5 == 0 ? 0 : 1.01F + number());
      sum += values.back();
    }
    for (const float value : values) weights_.values.push_back(value / sum);
  }

  std::mt19937 random_;
  std::vector<std::vector<Vec3>> lists_;
  Weights weights_;
};

float worst_against_twin(const SkinSource& source, const SkinMesh& mesh, const Palette& palette,
                         std::span<const float> morph_weights) {
  constexpr float kUntouched = 77;
  const std::size_t count = source.rest[0].size();
  std::vector<float> room(mesh.rest.size());
  std::vector<std::vector<float>> planes(9, std::vector<float>(mesh.vertex_count()));
  SkinPlanes out;
  for (std::size_t i = 0; i < 9; ++i) out[i] = planes[i].data();
  const std::span<const float> vertices = morph(mesh, morph_weights, room);
  skin(mesh, vertices, palette, out);
  for (const std::size_t width : {2, 3, 6}) {
    std::vector<float> zipped(width * mesh.vertex_count(), kUntouched);
    skin_into(mesh, vertices, palette, {zipped, width});
    for (std::size_t i = 0; i < zipped.size(); ++i) {
      if (zipped[i] != planes[i % width][i / width]) return 1e9F;
    }
    std::vector<float> ordered(width * count + 1, kUntouched);
    skin_into(mesh, vertices, palette, {ordered, width, Reuse::soon, VertexOrder::source});
    for (std::size_t i = 0; i < zipped.size(); ++i) {
      if (ordered[mesh.source_index[i / width] * width + i % width] != zipped[i]) return 1e9F;
    }
    if (ordered.back() != kUntouched) return 1e9F;
  }

  float worst = 0;
  for (std::size_t i = 0; i < mesh.vertex_count(); ++i) {
    const std::size_t v = mesh.source_index[i];
    const std::array<Vec3, 3> twin = skin_vertex(source, v, morph_weights, palette);
    for (std::size_t f = 0; f < std::size_t{3} * mesh.attributes; ++f) {
      const float error = std::abs(planes[f][i] - twin[f / 3][f % 3]);
      if (!(error <= worst)) worst = std::isnan(error) ? 1e9F : error;
    }
  }
  return worst;
}

TEST(SkinKernels, EveryInstructionSetMatchesTheScalarTwin) {
  for (const Shape& shape :
       {Shape{1, 3, 1, 0}, Shape{300, 2, 1, 0}, Shape{17, 1, 2, 2}, Shape{40, 3, 3, 3},
        Shape{600, 2, 4, 4}, Shape{90, 3, 6, 5}, Shape{70, 1, 90, 3}, Shape{33, 3, 200, 9},
        Shape{50, 2, 9, 1}, Shape{70, 3, 64, 4, true}, Shape{40, 1, 64, 3, true},
        Shape{40, 2, 90, 6, true}}) {
    RandomMesh random(shape);
    std::vector<Affine> matrices, normal_matrices;
    std::vector<DualQuat> motions;
    for (std::uint32_t j = 0; j < shape.joints; ++j) {
      matrices.push_back({{random.vector(), random.vector(), random.vector()}, random.vector()});
      normal_matrices.push_back({{random.vector(), random.vector(), random.vector()}, {}});
      motions.push_back(to_dual_quat(random.rotation(), random.vector()));
    }
    const SkinMesh mesh = pack_skin(random.source);
    const std::array<float, 3> morph_weights{0.5F, -1.5F, 2};
    on_each_instruction_set([&] {
      for (const Palette& palette :
           {Palette{matrices}, Palette{matrices, normal_matrices}, Palette{.motions = motions},
            Palette{matrices, normal_matrices, motions}}) {
        EXPECT_LT(worst_against_twin(random.source, mesh, palette, morph_weights), 2e-5F)
            << shape.vertices << " vertices";
      }
    });
  }
}

TEST(JointMatrices, EveryInstructionSetMultipliesAndNoticesADistortedJoint) {
  RandomMesh random({1, 1, 1, 0});
  const std::vector<std::pair<Mat3, Distortion>> cases{
      {{}, {}},
      {{{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}, {.resized = true}},
      {{.y = {0, -1, 0}}, {.mirrored = true}},
      {{.z = {0, 0, 1.01F}}, {.uneven = true}},
      {{.z = {0, 0.1F, 1}}, {.uneven = true}}};
  on_each_instruction_set([&] {
    for (const std::uint32_t count : {1, 5, 16, 27}) {
      for (const auto& [distorted, expected] : cases) {
        std::vector<Affine> world, binds, out(count);
        std::vector<std::uint32_t> nodes;
        for (std::uint32_t j = 0; j < count; ++j) {
          world.push_back({to_matrix(random.rotation()), random.vector()});
          binds.push_back({to_matrix(random.rotation()), random.vector()});
          nodes.push_back(count - 1 - j);
        }
        world[0].linear = distorted;
        EXPECT_EQ(multiply_joints(world, nodes, binds, out), expected);
        for (std::uint32_t j = 0; j < count; ++j)
          EXPECT_TRUE(near(out[j], world[nodes[j]] * binds[j], 1e-5F));
      }
    }
  });
}

TEST(SkinKernels, NearbyRotationsBlendTheShortWayWhateverTheirSigns) {
  RandomMesh random({100, 2, 6, 4});
  std::vector<DualQuat> motions;
  for (int j = 0; j < 6; ++j) {
    const DualQuat q = to_dual_quat(from_axis_angle({0, 0, 1}, 0.3F * j), random.vector());
    motions.push_back(q * (j % 2 == 0 ? 1 : -1));
  }
  EXPECT_LT(worst_against_twin(random.source, pack_skin(random.source), {.motions = motions},
                               std::array<float, 3>{}),
            2e-5F);
}

TEST(SkinKernels, CopiesOfAVertexLandInOnePlaceWhateverTheirBlocksHold) {
  // The last 17 vertices are copies: one shares a block with strangers, and the rest fill their
  // own.
  for (const std::uint32_t strangers : {2, 15}) {
    Weights weights{.influences = 3};
    for (std::uint32_t v = 0; v < 32; ++v) {
      weights.joints.insert(weights.joints.end(), {31, 0, v < 15 ? 1 + v % strangers : 30});
      weights.values.insert(weights.values.end(), {0.3F, 0.1F, 0.6F});
    }
    RandomMesh random({1, 1, 1, 0});
    const std::vector<Vec3> positions(32, random.vector());
    std::vector<Affine> matrices(32);
    for (Affine& m : matrices) m = {to_matrix(random.rotation()), random.vector()};
    const SkinMesh mesh = pack_skin({.rest = {positions}, .weights = &weights});
    ASSERT_EQ(mesh.runs.size(), 2U);
    ASSERT_EQ(mesh.is_scattered(mesh.runs[0].joints), strangers == 15);
    on_each_instruction_set([&] {
      std::vector<float> out(3 * 32);
      skin_into(mesh, mesh.rest, {matrices}, {.floats = out, .order = VertexOrder::source});
      for (std::size_t axis = 0; axis < 3; ++axis) {
        EXPECT_EQ(out[3 * 15 + axis], out[3 * 31 + axis]);
      }
    });
  }
}

TEST(SkinKernels, MorphsAtZeroWeightTouchNothing) {
  const RandomMesh random({100, 2, 1, 0});
  const SkinMesh mesh = pack_skin(random.source);
  EXPECT_EQ(morph(mesh, std::array<float, 3>{0, 0, 1}, {}).data(), mesh.rest.data());
  EXPECT_EQ(mesh.morphs[1].blocks.size(), 1U);
}

TEST(SkinMesh, MergesARepeatedJointAndScalesWeightsToOne) {
  const std::vector<Vec3> positions(1);
  const Weights weights{4, {5, 2, 5, 9}, {0.5F, 0.5F, 1, 0}};
  const SkinMesh mesh = pack_skin({.rest = {positions}, .weights = &weights});
  EXPECT_THAT(mesh.weights.joints_of(0), testing::ElementsAre(2, 5));
  EXPECT_THAT(mesh.weights.values_of(0), testing::ElementsAre(0.25F, 0.75F));
}

TEST(SkinMesh, PadsANearlyFullBlockRatherThanGiveItMoreJoints) {
  const std::vector<Vec3> positions(62);
  Weights weights{.influences = 2, .values = std::vector<float>(2 * 62, 0.5F)};
  for (std::uint32_t v = 0; v < 62; ++v)
    weights.joints.insert(weights.joints.end(), {0, 1 + v / 31});
  const SkinMesh mesh = pack_skin({.rest = {positions}, .weights = &weights});
  EXPECT_THAT(mesh.run_joints, testing::ElementsAre(0, 1, 0, 2));
  EXPECT_EQ(mesh.vertex_count(), 64U);
}

TEST(SkinMesh, BringsVerticesOfTheSameJointsTogether) {
  const std::vector<Vec3> positions(64);
  Weights weights{.influences = 1, .values = std::vector<float>(64, 1)};
  for (std::uint32_t v = 0; v < 64; ++v) weights.joints.push_back(v % 2);
  const SkinMesh mesh = pack_skin({.rest = {positions}, .weights = &weights});
  EXPECT_THAT(mesh.run_joints, testing::ElementsAre(0, 1));
  const std::vector<std::uint32_t> index = engine_index(mesh, 64);
  for (std::uint32_t v = 0; v < 64; ++v) EXPECT_EQ(index[v], v / 2 + 32 * (v % 2));
}

}  // namespace
}  // namespace rigwright
