#include <gmock/gmock.h>

#include "compile/soft_rigs.hpp"
#include "formats/rig/rig.hpp"
#include "rigwright/rigwright.hpp"
#include "support/allocations.hpp"

namespace rigwright {
namespace {

using Floats = std::vector<float>;

rw::Rig loaded(const Document& document) {
  const Bytes zip = must(write_rigz(document));
  const rw_file file{"crowd.rigz", zip.data(), zip.size()};
  return rw::Rig::load({&file, 1}).value();
}

/// A stiff tail, and a triangle of two primitives with normals on its last bone. Two clips.
Document stiff_wagger() {
  Document document = rigs::soft_tail();
  document.find("tail")->as<Mesh>()->soft.reset();
  const Geometry badge{.positions = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}},
                       .triangles = {{0, 1, 2}},
                       .normals = {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}}};
  const NodeId end = document.find("end")->id;
  const Weights weights{1, {0, 0, 0}, {1, 1, 1}};
  document.add({.name = "badge",
                .role = Mesh{.primitives = {{badge, weights}, {badge, weights}, {badge}},
                             .joints = {{end, translation({1, 2, 0})}}}});
  rigs::wag(document);
  rigs::key(document, "end", Property::scale, {{1, 1, 1}, {1.5F, 1, 1}});
  document.clips.push_back({.name = "still"});
  return document;
}

/// The same with a soft tail on a spring, which an iterative IK chain carries.
Document lively_wagger() {
  Document document = stiff_wagger();
  document.find("tail")->role = rigs::soft_tail().find("tail")->role;
  const NodeId end = document.find("end")->id;
  const NodeId hair = document.add(
      {.name = "hair", .parent = end, .role = Bone{.spring = Spring{}}, .offset = {40, 0, 0}});
  document.add({.name = "tip", .parent = hair, .role = Bone{}, .offset = {10, 0, 0}});
  const NodeId goal = rigs::add_point(document, "goal", {20, 30, 0});
  document.add({.name = "reach",
                .role = Ik{.root = document.find("base")->id,
                           .tip = hair,
                           .target = goal,
                           .solver = IkSolver::fabrik}});
  rigs::key(document, "goal", Property::offset, {{20, 30, 0}, {10, -40, 0}}, 0.3F);
  return document;
}

/// Each is at its own place, phase and blend, and every other one is mirrored.
std::vector<rw::Instance> crowd_of(const rw::Rig& rig, int count) {
  std::vector<rw::Instance> crowd;
  for (int i = 0; i < count; ++i) {
    rw::Instance& each = crowd.emplace_back(rw::Instance::create(rig, i % 5 == 4).value());
    EXPECT_TRUE(each.play_blend({"move", "still"}, {0, 4}, i % 3, {.start = 0.03F * i}));
    each.set_position(7.0F * i, 0);
    each.set_facing(i % 2 == 0 ? 1 : -1);
  }
  return crowd;
}

Floats vertices_of(const rw::Instance& instance, uint32_t size) {
  const rw_frame frame = instance.frame();
  Floats all;
  for (uint32_t v = 0; v < frame.vertex_count; ++v) {
    for (uint32_t k = 0; k < size; ++k) {
      all.push_back(k < 3 ? frame.positions[k][v] : frame.normals[k - 3][v]);
    }
  }
  return all;
}

std::vector<std::pair<uint32_t, bool>> draws_of(const rw::Instance& instance) {
  std::vector<std::pair<uint32_t, bool>> all;
  for (const rw_draw& draw : instance.draws()) all.emplace_back(draw.mesh, draw.mirrored);
  return all;
}

TEST(Crowd, GivesExactlyWhatEachGivesAloneOnAnyNumberOfThreads) {
  constexpr int kCount = 26;
  const std::array<std::pair<float, uint32_t>, 6> steps{{{1.0F / 60, RW_OUTPUT_XYZ_NORMAL},
                                                         {0, RW_OUTPUT_FRAMES},
                                                         {0.04F, RW_OUTPUT_XY},
                                                         {0.003F, RW_OUTPUT_XYZ},
                                                         {0.03F, RW_OUTPUT_FRAMES},
                                                         {0, RW_OUTPUT_XY}}};
  for (const Document& document : {stiff_wagger(), lively_wagger()}) {
    const rw::Rig rig = loaded(document);
    for (const uint32_t threads : {1, 3}) {
      const rw::Workers workers = rw::Workers::create(threads).value();
      std::vector<rw::Instance> crowd = crowd_of(rig, kCount), alone = crowd_of(rig, kCount);
      for (const auto& [seconds, output] : steps) {
        Floats found(std::size_t{kCount} * rig.info().vertices * output), wanted;
        ASSERT_TRUE(rw::step(crowd, seconds, {&workers, output, found})) << rw_last_error();
        for (int i = 0; i < kCount; ++i) {
          alone[i].step(seconds);
          const Floats own = vertices_of(alone[i], output);
          wanted.insert(wanted.end(), own.begin(), own.end());
          ASSERT_EQ(vertices_of(crowd[i], 6), output ? Floats() : vertices_of(alone[i], 6));
          ASSERT_EQ(crowd[i].transform("end"), alone[i].transform("end"));
          ASSERT_EQ(draws_of(crowd[i]), draws_of(alone[i]));
        }
        ASSERT_TRUE(found == wanted) << threads << " threads, output " << output;
      }
    }
  }
}

TEST(Crowd, MembersOfSeveralRigsAndOutOfStepGetWhatEachGetsAlone) {
  const rw::Rig lively = loaded(lively_wagger()), stiff = loaded(stiff_wagger());
  const auto mixed = [&] {
    std::vector<rw::Instance> all;
    for (const auto& [rig, count] : {std::pair{&lively, 17}, {&stiff, 2}, {&lively, 3}}) {
      for (rw::Instance& each : crowd_of(*rig, count)) all.push_back(std::move(each));
    }
    for (std::size_t i = 0; i < all.size(); ++i) all[i].step(0.0007F * i);
    return all;
  };
  std::vector<rw::Instance> crowd = mixed(), alone = mixed();
  for (const float seconds : {0.012F, 0.04F}) {
    ASSERT_TRUE(rw::step(crowd, seconds));
    for (std::size_t i = 0; i < crowd.size(); ++i) {
      alone[i].step(seconds);
      ASSERT_EQ(vertices_of(crowd[i], 6), vertices_of(alone[i], 6)) << i;
    }
  }
}

TEST(Crowd, SourceOrderGivesTheFilesOwnVerticesAtRest) {
  for (const Document& document : {stiff_wagger(), rigs::soft_tail()}) {
    Document resting = document;
    std::erase_if(resting.nodes, [](const Node& node) { return node.name == "badge"; });
    const std::vector<Vec3>& source =
        resting.find("tail")->as<Mesh>()->primitives[0].geometry->positions;
    const rw::Rig rig = loaded(resting);
    ASSERT_EQ(rig.info().source_vertices, source.size());
    ASSERT_EQ(rig.mesh(0)->source_vertex_count, source.size());
    std::vector<rw::Instance> crowd;
    while (crowd.size() < 2) crowd.push_back(rw::Instance::create(rig).value());
    std::vector<Vec3> found(crowd.size() * source.size());
    const std::span buffer(&found[0].x, 3 * found.size());
    ASSERT_TRUE(
        rw::step(crowd, 0, {.output = RW_OUTPUT_XYZ, .buffer = buffer, .source_order = true}));
    for (std::size_t v = 0; v < found.size(); ++v) {
      ASSERT_TRUE(near(found[v], source[v % source.size()], 1e-3F)) << v;
    }
  }
}

TEST(Crowd, SourceOrderPutsEachMeshAfterTheLastWithItsNormals) {
  constexpr uint32_t kWidth = RW_OUTPUT_XYZ_NORMAL;
  for (const Document& document : {stiff_wagger(), lively_wagger()}) {
    const rw::Rig rig = loaded(document);
    std::vector<rw::Instance> crowd = crowd_of(rig, 3), alone = crowd_of(rig, 3);
    Floats found(crowd.size() * rig.info().source_vertices * kWidth);
    ASSERT_TRUE(rw::step(crowd, 0.1F, {.output = kWidth, .buffer = found, .source_order = true}));
    auto next = found.begin();
    for (rw::Instance& each : alone) {
      each.step(0.1F);
      const Floats wanted = vertices_of(each, kWidth);
      next += kWidth * rig.mesh(0)->source_vertex_count;
      // Each of the badge's primitives is the one triangle 0, 1, 2.
      for (uint32_t m = 1; m < rig.info().meshes; ++m) {
        const rw_mesh_info mesh = rig.mesh(m).value();
        for (uint32_t corner = 0; corner < 3; ++corner, next += kWidth) {
          const auto own = wanted.begin() + kWidth * (mesh.first_vertex + mesh.indices[corner]);
          ASSERT_EQ(Floats(next, next + kWidth), Floats(own, own + kWidth));
        }
      }
    }
    EXPECT_TRUE(next == found.end());
  }
}

TEST(Crowd, MatricesAndStaticMeshesGiveTheSkinnedVertices) {
  const rw::Rig rig = loaded(stiff_wagger());
  const uint32_t joints = rig.info().joints;
  ASSERT_EQ(joints, 2U + 1 + 1);
  std::vector<rw::Instance> crowd = crowd_of(rig, 4), alone = crowd_of(rig, 4);
  std::vector<Affine> matrices(crowd.size() * joints);
  const std::span buffer(&matrices[0].linear.x.x, 12 * matrices.size());
  ASSERT_TRUE(rw::step(crowd, 0.1F, {.output = RW_OUTPUT_MATRICES, .buffer = buffer}));
  for (std::size_t i = 0; i < crowd.size(); ++i) {
    alone[i].step(0.1F);
    EXPECT_EQ(draws_of(crowd[i]), draws_of(alone[i]));
    const Floats wanted = vertices_of(alone[i], 3);
    for (uint32_t m = 0; m < rig.info().meshes; ++m) {
      const rw_mesh_info mesh = rig.mesh(m).value();
      EXPECT_TRUE(mesh.skins_exactly);
      const auto at = [](const float* all, uint32_t v) {
        return Vec3{all[3 * v], all[3 * v + 1], all[3 * v + 2]};
      };
      for (uint32_t v = 0; v < mesh.vertex_count; ++v) {
        Vec3 sum;
        for (uint32_t k = 4 * v; k < 4 * v + 4; ++k) {
          sum += matrices.at(i * joints + mesh.joints[k]) * at(mesh.rest_positions, v) *
                 mesh.weights[k];
        }
        ASSERT_TRUE(near(sum, at(wanted.data(), mesh.first_vertex + v), 1e-4F));
      }
    }
  }
  EXPECT_EQ(rig.mesh(0)->rest_normals, nullptr);
  EXPECT_EQ(rig.mesh(1)->rest_normals[3 * rig.mesh(1)->indices[1] + 1], 1);
}

TEST(Crowd, AShaderGetsTheFourHeaviestWeightsAndIsToldOfTheLoss) {
  Document document;
  Mesh mesh;
  for (const char* name : {"a", "b", "c", "d", "e"}) {
    mesh.joints.push_back({document.add({.name = name, .role = Bone{}})});
  }
  Weights weights{.influences = 5};
  for (int v = 0; v < 3; ++v) {
    weights.joints.insert(weights.joints.end(), {0, 1, 2, 3, 4});
    weights.values.insert(weights.values.end(), {0.18F, 0.1F, 0.36F, 0.135F, 0.225F});
  }
  mesh.primitives = {
      {Geometry{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .triangles = {{0, 1, 2}}},
       weights}};
  document.add({.name = "skin", .role = mesh});
  const rw::Rig rig = loaded(document);
  const rw_mesh_info info = rig.mesh(0).value();
  EXPECT_FALSE(info.skins_exactly);
  EXPECT_THAT(std::span(info.joints, 4), testing::ElementsAre(2, 4, 0, 3));
  EXPECT_THAT(std::span(info.weights, 4),
              testing::Pointwise(testing::FloatNear(1e-4F), {0.4F, 0.25F, 0.2F, 0.15F}));
  EXPECT_FALSE(loaded(lively_wagger()).mesh(0)->skins_exactly);
}

TEST(Crowd, SpringsSwingUnderMatricesAndSoftMeshesComeBackSettled) {
  const rw::Rig rig = loaded(lively_wagger());
  std::vector<rw::Instance> crowd = crowd_of(rig, 2), alone = crowd_of(rig, 2);
  Floats matrices(crowd.size() * rig.info().joints * RW_OUTPUT_MATRICES);
  for (int tick = 0; tick < 6; ++tick) {
    ASSERT_TRUE(rw::step(crowd, 1.0F / 60, {.output = RW_OUTPUT_MATRICES, .buffer = matrices}));
    alone[1].step(1.0F / 60);
    EXPECT_EQ(crowd[1].transform("tip"), alone[1].transform("tip"));
  }
  // One that has just been made, in the same pose.
  rw::Instance fresh = rw::Instance::create(rig).value();
  fresh.play("move", {.start = 0.1F});
  fresh.step(0);
  crowd[0].step(0);
  EXPECT_THAT(vertices_of(crowd[0], 2),
              testing::Pointwise(testing::FloatNear(0.01F), vertices_of(fresh, 2)));
}

TEST(Crowd, SteppingAllocatesNothing) {
  const rw::Rig rig = loaded(lively_wagger());
  const rw::Workers workers = rw::Workers::create(2).value();
  std::vector<rw::Instance> crowd = crowd_of(rig, 20);
  Floats buffer(crowd.size() * rig.info().vertices * RW_OUTPUT_XYZ);
  const std::size_t before = allocations_made();
  for (const uint32_t output : {RW_OUTPUT_XYZ, RW_OUTPUT_MATRICES, RW_OUTPUT_FRAMES}) {
    ASSERT_TRUE(rw::step(crowd, 0.02F, {&workers, output, buffer}));
  }
  EXPECT_EQ(allocations_made(), before);
}

TEST(Crowd, InstancesWithoutPhysicsTakeNoRoomForIt) {
  const rw::Rig rig = loaded(rigs::soft_tail());
  const auto bytes_for_one = [&] {
    const std::size_t before = bytes_allocated();
    EXPECT_TRUE(rw::Instance::create(rig, RW_NO_PHYSICS));
    return bytes_allocated() - before;
  };
  // The first may also grow the table of handles.
  bytes_for_one();
  const std::size_t second = bytes_for_one();
  for (int i = 0; i < 4; ++i) EXPECT_EQ(bytes_for_one(), second);
}

TEST(Crowd, BadArgumentsAreErrorsThatStepNobody) {
  const rw::Rig rig = loaded(stiff_wagger()), other = loaded(rigs::soft_tail());
  const std::vector<rw::Instance> crowd = crowd_of(rig, 2);
  const rw::Instance stranger = rw::Instance::create(other).value();
  const rw_instance a = crowd[0].handle(), b = crowd[1].handle(), c = stranger.handle();
  const rw_instance stale = rw::Instance::create(rig)->handle();
  const rw_workers gone = rw::Workers::create(2)->handle();
  Floats buffer(std::size_t{2} * rig.info().vertices * RW_OUTPUT_XYZ_NORMAL);
  const auto step = [](const std::vector<rw_instance>& some, const rw_crowd_options& options) {
    return rw_step_crowd(some.data(), some.size(), 0.1F, &options);
  };
  const Floats before = vertices_of(crowd[0], 3);
  rw_workers workers{};
  EXPECT_THAT(
      (std::vector{step({a, b, a}, {}),
                   step({a}, {.output = 4, .buffer = buffer.data(), .room = 9999}),
                   step({a}, {.output = RW_OUTPUT_XY, .room = 9999}),
                   step({a, b}, {{}, RW_OUTPUT_XYZ_NORMAL, buffer.data(), buffer.size() - 1}),
                   step({a, c}, {{}, RW_OUTPUT_XY, buffer.data(), buffer.size()}),
                   step({c}, {{}, RW_OUTPUT_XYZ_NORMAL, buffer.data(), buffer.size()}),
                   rw_step_crowd(nullptr, 1, 0, nullptr), rw_step_crowd(&a, 1, -1, nullptr),
                   rw_workers_create(1, nullptr), rw_workers_create(257, &workers)}),
      testing::Each(RW_BAD_ARGUMENT));
  EXPECT_THAT((std::vector{step({a, stale}, {}), step({a}, {.workers = gone}),
                           step({a}, {.workers = {a.id}}), rw_workers_destroy(gone),
                           rw_workers_destroy({}), rw_workers_destroy({rig.handle().id})}),
              testing::Each(RW_BAD_HANDLE));
  EXPECT_EQ(vertices_of(crowd[0], 3), before);
  EXPECT_THAT(buffer, testing::Each(0));

  EXPECT_EQ(step({}, {.output = RW_OUTPUT_XY}), RW_OK);
  EXPECT_EQ(step({a, c, b}, {}), RW_OK);
  EXPECT_EQ(step({a, b}, {{}, RW_OUTPUT_XYZ_NORMAL, buffer.data(), buffer.size()}), RW_OK);
  EXPECT_FALSE(crowd[0].copy_positions(0, 2, buffer));
}

}  // namespace
}  // namespace rigwright
