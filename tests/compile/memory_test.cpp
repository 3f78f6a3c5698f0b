#include "soft_rigs.hpp"
#include "support/allocations.hpp"

namespace rigwright::rigs {
namespace {

TEST(PhysicsMemory, SteppingACopyAllocatesNothingAndMatchesTheOriginal) {
  Document document = soft_tail();
  wag(document);
  document.add({.name = "ball", .role = Collider{.radius = 20}, .offset = {50, 40, 0}});
  document.find("base")->as<Bone>()->spring.emplace();
  tail_settings(document).pins = {{add_point(document, "hook", {}), {25}}};
  key(document, "hook", Property::offset, {{}, {-200, 0, 0}}, 0.2F);
  const auto play = [](Instance& instance) {
    for (int frame = 0; frame < 40; ++frame) {
      if (frame == 20) instance.teleport({{{-1, 0, 0}}, {9, 9, 0}});
      if (frame == 30) instance.reset();
      instance.advance(0.011);
      instance.show();
    }
  };
  Instance original = playing(document);
  original.advance(0.05);
  const std::size_t before_copying = allocations_made();
  Instance copy = original;
  const std::size_t once_made = allocations_made();
  play(copy);
  EXPECT_EQ(allocations_made(), once_made);
  EXPECT_GT(once_made, before_copying);
  play(original);
  EXPECT_EQ(points_at(copy, 0), points_at(original, 0));
}

/// The soft tail, a dual quaternion copy of it with a morph, a ranged pair of points, an
/// expression, and two clips.
Document with_every_stage() {
  Document document = soft_tail();
  Node fin = *document.find("tail");
  fin.name = "fin";
  Mesh& mesh = *fin.as<Mesh>();
  mesh.soft.reset();
  mesh.skinning = Skinning::dqs;
  mesh.morphs = {{"flare"}};
  Geometry& geometry = mesh.primitives[0].geometry.edit();
  geometry.normals.assign(geometry.positions.size(), {0, 0, 1});
  geometry.morphs = {{.positions = geometry.positions}};
  document.add(fin);
  document.ranges.push_back(
      {add_point(document, "hand", {}), add_point(document, "kite", {50, 0, 0}), Vec2{40, 60}});
  drive(document, "end", Property::rotate, ".Rotate + 1");
  key(document, "fin", Property::morph, {{0}, {0}, {1}}, 0.1F);
  key(document, "hand", Property::offset, {{}, {-200, 0, 0}}, 0.3F);
  key(document, "end", Property::scale, {{1, 1, 1}, {1, 1, 1}, {2, 0.5F, 1}}, 0.1F);
  document.clips.insert(document.clips.begin(), {.name = "wag", .loop = true});
  wag(document);
  return document;
}

TEST(InstanceMemory, SteppingThroughEveryStageAllocatesNothing) {
  Instance original = playing(with_every_stage());
  Instance copy = original;
  for (Instance* instance : {&original, &copy}) {
    const std::size_t before = allocations_made();
    for (int frame = 0; frame < 50; ++frame) {
      if (frame == 10) instance->mixer().play(1, {.fade = 0.2});
      instance->advance(0.013);
      instance->show();
    }
    EXPECT_EQ(allocations_made(), before);
    EXPECT_EQ(instance->pose().values[instance->rig().layout.morph_slot(0)], 1);
    EXPECT_LT(world(*instance, "kite").origin.x, -100);
  }
}

TEST(IkMemory, SolvingAndRestartingAllocateNothing) {
  for (std::size_t solver = 0; solver < names_of(IkSolver{}).size(); ++solver) {
    Document document;
    const Bone hinged{.limit = JointLimit{.angle = Vec2{0, 90}}};
    const NodeId root = document.add({.name = "root", .role = hinged});
    const NodeId knee =
        document.add({.name = "knee", .parent = root, .role = hinged, .offset = {40}});
    const NodeId foot =
        document.add({.name = "foot", .parent = knee, .role = Bone{}, .offset = {40}});
    const Ik ik{root, foot, add_point(document, "goal", {}), add_point(document, "pole", {9}),
                static_cast<IkSolver>(solver)};
    document.add({.name = "leg", .role = ik});
    key(document, "goal", Property::offset, {{20, -50}, {0, 80}}, 0.2F);
    const Instance original = playing(document);
    Instance copy = original;
    const std::size_t before = allocations_made();
    copy.advance(0.24);
    copy.show();
    EXPECT_EQ(allocations_made(), before);
    EXPECT_TRUE(near(world(copy, "foot").origin, Vec3{0, 80, 0}, 0.5F)) << solver;
  }
}

}  // namespace
}  // namespace rigwright::rigs
