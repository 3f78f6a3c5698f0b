#include <algorithm>
#include <random>

#include "bench/character.hpp"
#include "bench/skin_twin.hpp"
#include "compile/compile.hpp"

namespace rigwright {
namespace {

constexpr std::uint32_t kSkinJoints = 64;

struct SkinCase {
  std::size_t vertices = 10'000;
  bool scattered = false;
  bool ordered = false;
  bool dual = false;
};

/// A long tube, each vertex on four neighbouring joints or on four picked at random.
struct SkinScene {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  Weights weights{.influences = 4};
  std::vector<Affine> matrices;
};

SkinScene skin_scene(const SkinCase& work) {
  SkinScene scene;
  std::minstd_rand random;
  for (std::uint32_t j = 0; j < kSkinJoints; ++j) {
    const Quat turn = from_axis_angle(normalized(Vec3{1, 2, 3}), 0.1F * j);
    const Vec3 offset{static_cast<float>(j), 1, -2};
    scene.matrices.push_back({to_matrix(turn), offset});
  }
  for (std::size_t v = 0; v < work.vertices; ++v) {
    const Vec2 around = direction(static_cast<float>(v));
    scene.positions.push_back({100.0F * v / work.vertices, around.x, around.y});
    scene.normals.push_back({0, around.x, around.y});
    std::vector<std::uint32_t> joints;
    while (joints.size() < 4) {
      const auto joint = static_cast<std::uint32_t>(
          work.scattered ? random() % kSkinJoints
                         : v * (kSkinJoints - 3) / work.vertices + joints.size());
      if (std::ranges::count(joints, joint) == 0) joints.push_back(joint);
    }
    const float sway = 0.04F * around.x;
    scene.weights.joints.insert(scene.weights.joints.end(), joints.begin(), joints.end());
    scene.weights.values.insert(scene.weights.values.end(),
                                {0.1F + sway, 0.4F - sway, 0.3F - sway, 0.2F + sway});
  }
  return scene;
}

/// Each bone rests where the scene's matrix puts it.
Result<BenchCharacter> skinned_tube(const SkinCase& work) {
  SkinScene scene = skin_scene(work);
  BenchCharacter tube{.document = {.space = Space::solid}};
  Mesh mesh{.skinning = work.dual ? Skinning::dqs : Skinning::lbs};
  for (const Affine& matrix : scene.matrices) {
    Node bone{.name = text("joint{}", mesh.joints.size()), .role = Bone{}};
    bone.set_local(matrix);
    mesh.joints.push_back({tube.document.add(std::move(bone))});
  }
  mesh.primitives.push_back({Geometry{.positions = std::move(scene.positions),
                                      .triangles = {{0, 1, 2}},
                                      .normals = std::move(scene.normals)},
                             std::move(scene.weights)});
  tube.document.add({.name = "tube", .role = std::move(mesh)});
  RW_ASSIGN(tube.rig, compile(tube.document));
  return tube;
}

/// Into one vertex buffer, in the source's order.
Result<BenchTiming> time_ordered(const BenchCharacter& tube) {
  const Rig& rig = *tube.rig;
  const std::vector<std::uint32_t>& places = rig.surfaces[0].engine_index;
  Instance instance(tube.rig);
  Frame frame = instance.show();
  SkinStage stage(rig, std::nullopt);
  AlignedFloats buffer(6 * places.size());
  const VertexBuffer out{.floats = buffer, .width = 6, .order = VertexOrder::source};
  const double fast = fastest_ns([&] { stage.run(rig, instance.pose(), frame.world, out); });

  SkinTwin twin(tube.document, rig);
  const double plain = fastest_ns([&] { twin.run(instance.pose(), frame.world); }, 0.1);
  const std::array planes{&frame.positions.x, &frame.positions.y, &frame.positions.z,
                          &frame.normals.x,   &frame.normals.y,   &frame.normals.z};
  for (std::size_t i = 0; i < buffer.size(); ++i) (*planes[i % 6])[places[i / 6]] = buffer[i];
  RW_TRY(twin.check(frame, false));
  Traffic traffic = twin.traffic();
  traffic.read += size_of(places);
  return BenchTiming{fast, plain, floor_ns(traffic)}.per(places.size());
}

Result<BenchTiming> measure_skin(const SkinCase& work) {
  RW_ASSIGN(const BenchCharacter tube, skinned_tube(work));
  return work.ordered ? time_ordered(tube) : time_skinning(tube);
}

}  // namespace

void add_skin_rows(BenchRows& rows) {
  const auto add = [&](const char* name, const char* what, SkinCase work) {
    rows.push_back({name, "ns/vertex", what, [work] { return measure_skin(work); }});
  };
  add("skin.lbs", "10,000 positions and normals, 4 of 64 joints each", {});
  add("skin.lbs.ordered", "the same, interleaved in the source's order", {.ordered = true});
  add("skin.lbs.scattered", "the same, with joints picked at random", {.scattered = true});
  add("skin.lbs.large", "the same, with a million vertices", {.vertices = 1'000'000});
  add("skin.dqs", "as skin.lbs, by dual quaternions", {.dual = true});
}

}  // namespace rigwright
