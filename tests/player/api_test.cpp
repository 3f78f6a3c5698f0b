#include <gmock/gmock.h>

#include <thread>

#include "edit/editor.hpp"
#include "formats/rig/disk.hpp"
#include "formats/rig/rig.hpp"
#include "rigwright/rigwright.hpp"
#include "support/allocations.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace rigwright {
namespace {

using testing::HasSubstr;

/// It stands at (100, 20) in its own space, with a soft flag on a hand that slides 10 a second.
Document flag_bearer() {
  Editor editor = must(Editor::open({}));
  must(editor.run(R"({"do":"add","kind":"group","name":"root","offset":[100,20]}
{"do":"add","kind":"bone","name":"hand","parent":"root","offset":[30,40]}
{"do":"add","kind":"point","name":"goal","parent":"hand"}
{"do":"add","kind":"switch","name":"face","parent":"root"}
{"do":"add_mesh","name":"smile","parent":"face","shape":"rectangle","size":[4,4],"spacing":4}
{"do":"add_mesh","name":"frown","parent":"face","shape":"rectangle","size":[4,4],"spacing":4}
{"do":"add_mesh","name":"flag","shape":"rectangle","size":[40,20],"offset":[150,60],"spacing":10,"soft":true}
{"do":"material","settings":{"name":"leaf","alpha":"mask","cutoff":0.25,"wrap_u":"mirror","double_sided":false}}
{"do":"set","property":"frown.primitives[0].material","value":1}
{"do":"pin","mesh":"flag","to":"hand","radius":11}
{"do":"key","clip":"slide","property":"hand.offset","time":0,"value":[30,40]}
{"do":"key","clip":"slide","property":"hand.offset","time":1,"value":[40,40]}
{"do":"event","clip":"slide","name":"half","time":0.5}
{"do":"key","clip":"raise","property":"hand.offset","time":0,"value":[30,60]}
{"do":"key","clip":"raise","property":"hand.offset","time":1,"value":[30,60]})"));
  return editor.document();
}

class Player : public testing::Test {
 protected:
  static rw::Rig load() {
    static const Bytes kZip = must(write_rigz(flag_bearer()));
    const rw_file file{"bearer.rigz", kZip.data(), kZip.size()};
    return rw::Rig::load({&file, 1}).value();
  }
  static Vec2 place_of(const rw::Instance& instance, const char* node) {
    const rw::Matrix m = instance.transform(node).value();
    return {m[12], m[13]};
  }
  static void run(rw::Instance& instance, int ticks) {
    for (int i = 0; i < ticks; ++i) ASSERT_TRUE(instance.step(1.0F / 60));
  }
  [[nodiscard]] std::vector<float> flag_of(const rw::Instance& instance) const {
    std::vector<float> positions(2 * rig.mesh(2)->vertex_count);
    EXPECT_TRUE(instance.copy_positions(2, 2, positions));
    std::vector<float> used;
    for (const uint32_t v : std::span(rig.mesh(2)->indices, rig.mesh(2)->index_count)) {
      used.insert(used.end(), {positions[2 * v], positions[2 * v + 1]});
    }
    return used;
  }

  rw::Rig rig = load();
  rw::Instance hero = rw::Instance::create(rig).value();
};

#define EXPECT_AT(node, ...) EXPECT_LT(distance(place_of(hero, node), Vec2{__VA_ARGS__}), 1e-3F)

TEST_F(Player, DescribesTheRigFromItsRoot) {
  const rw_rig_info info = rig.info();
  EXPECT_TRUE(info.flat && info.clips == 2 && info.nodes == 7 && info.meshes == 3);
  EXPECT_FLOAT_EQ(info.high[0], 150 + 20 - 100);
  EXPECT_STREQ(rig.clip(0)->name, "slide");
  EXPECT_STREQ(rig.node(3)->kind, "switch");
  EXPECT_STREQ(rig.node(rig.mesh(2)->node)->name, "flag");
  EXPECT_AT("hand", 30, 40);
}

TEST_F(Player, DescribesHowAMeshIsDrawn) {
  const rw_mesh_info plain = rig.mesh(0).value(), leaf = rig.mesh(1).value();
  EXPECT_TRUE(plain.alpha == RW_ALPHA_BLEND && plain.double_sided);
  EXPECT_TRUE(leaf.alpha == RW_ALPHA_MASK && leaf.cutoff == 0.25F && !leaf.double_sided);
  EXPECT_THAT(leaf.wrap, testing::ElementsAre(RW_WRAP_MIRROR, RW_WRAP_CLAMP));
}

TEST_F(Player, OpensFromDiskAndFromLooseFiles) {
  const ScratchFolder folder;
  must(save_rig(flag_bearer(), folder / "a.rig"));
  EXPECT_EQ(rw::Rig::open((folder / "a.rig").c_str())->info().nodes, 7U);
  const RigFiles saved = must(write_rig(flag_bearer()));
  std::vector<rw_file> files{{"a.rig", saved.json.data(), saved.json.size()}};
  EXPECT_FALSE(rw::Rig::load(files));
  EXPECT_THAT(rw_last_error(), HasSubstr("assets folder"));
  for (const auto& [name, bytes] : saved.assets)
    files.push_back({name.c_str(), bytes.data(), bytes.size()});
  EXPECT_EQ(rw::Rig::load(files)->info().nodes, 7U);
}

TEST_F(Player, PlaysFadesAndReportsEventsAndEnds) {
  hero.play("slide");
  std::string seen;
  for (int i = 0; i < 5; ++i) {
    hero.step(0.24F);
    for (const rw_event& event : hero.events())
      seen += text("{}:{}:{}:{} ", i, int(event.kind), event.clip, event.name);
  }
  EXPECT_EQ(seen, "2:0:slide:half 4:2:slide: ");
  EXPECT_AT("hand", 40, 40);
  hero.play("raise", {.fade = 0.5F});
  hero.step(0.25F);
  EXPECT_AT("hand", 35, 50);
}

TEST_F(Player, LayersAndBlendsMixInProportion) {
  hero.play_blend({"slide", "raise"}, {0, 4}, 1);
  hero.step(0.2F);
  EXPECT_AT("hand", 31.5F, 45);
  hero.play("raise", {.layer = 1, .flags = RW_PLAY_ADDITIVE});
  hero.set_layer_mask(1, "hand", 0.5F);
  hero.step(0);
  EXPECT_AT("hand", 31.5F, 55);
}

TEST_F(Player, TurningRoundAndTeleportingLeaveSoftPartsStill) {
  run(hero, 2);
  std::vector<float> expected = flag_of(hero);
  const auto expect_flag = [&](const auto& move_x) {
    run(hero, 3);
    for (std::size_t i = 0; i < expected.size(); i += 2) expected[i] = move_x(expected[i]);
    EXPECT_THAT(flag_of(hero), testing::Pointwise(testing::FloatNear(0.05F), expected));
  };
  hero.set_facing(-1);
  expect_flag([](float x) { return -x; });
  hero.set_position(500, 0);
  hero.teleport();
  expect_flag([](float x) { return x + 500; });

  hero.set_position(500, 30);
  run(hero, 1);
  EXPECT_LT(flag_of(hero).back(), expected.back() + 29);
}

TEST_F(Player, AHeldPointStaysInTheWorldAsTheCharacterMoves) {
  hero.move("goal", rw::Vec3{7, 9, 0});
  hero.set_position(-50, 3);
  hero.set_facing(-1);
  run(hero, 1);
  EXPECT_AT("goal", 7, 9);
  hero.move("goal", std::nullopt);
  run(hero, 1);
  EXPECT_AT("goal", -80, 43);
}

TEST_F(Player, APointIsHeldUnderATransformWithNoDepth) {
  hero.set_transform({2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 5, 0, 0, 1});
  hero.move("goal", rw::Vec3{7, 9, 0});
  run(hero, 1);
  EXPECT_AT("goal", 7, 9);
}

TEST_F(Player, ASlowSpeedGivesAFacing) {
  hero.set_facing(-0.25F);
  run(hero, 1);
  EXPECT_AT("hand", -30, 40);
}

TEST_F(Player, AnOrientationOnlyTurns) {
  EXPECT_FALSE(hero.set_property("root", "orientation", std::array{0.0F, 0.0F, 90.0F}));
  EXPECT_TRUE(hero.set_property("root", "orientation", std::array{0.0F, 0.0F, 3.0F, 3.0F}));
  for (const float size : {0.0F, 1e-30F, 1e30F}) {
    EXPECT_FALSE(hero.set_property("root", "orientation", std::array{size, 0.0F, 0.0F, size}));
  }
  run(hero, 1);
  EXPECT_AT("hand", -40, 30);
}

TEST_F(Player, RootMotionFollowsTheFacing) {
  hero.set_root_motion("hand");
  hero.set_facing(-1);
  hero.play("slide");
  hero.step(0.2F);
  EXPECT_NEAR(hero.frame().root_motion[12], -2, 1e-3);
  EXPECT_AT("hand", -30, 40);
}

TEST_F(Player, SwitchesTintsAndPropertiesReachTheDrawList) {
  hero.set_switch("face", "frown");
  hero.set_tint(1, 0.5F, 0, 0.5F);
  hero.set_property("face", "opacity", std::array{0.5F});
  run(hero, 1);
  ASSERT_EQ(hero.draws().size(), 2U);
  EXPECT_EQ(hero.draws()[0].mesh, 1U);
  EXPECT_THAT(hero.draws()[0].tint, testing::ElementsAre(1, 0.5F, 0, 0.25F));
}

TEST_F(Player, ThreadsGiveWhatOneGivesAndOutliveTheRig) {
  std::vector<rw::Instance> crowd;
  for (int i = 0; i < 4; ++i) crowd.push_back(rw::Instance::create(load()).value());
  const auto play = [](std::span<rw::Instance> some) {
    for (rw::Instance& each : some) each.play("slide");
    for (int i = 0; i < 20; ++i) rw::step(some, 0.02F);
  };
  std::jthread other(play, std::span(crowd).first(2));
  play(std::span(crowd).last(2));
  other.join();
  play({&hero, 1});
  for (const rw::Instance& each : crowd) EXPECT_EQ(flag_of(each), flag_of(hero));
}

TEST_F(Player, SteppingAllocatesNothing) {
  hero.move("goal", rw::Vec3{});
  const std::size_t before = allocations_made();
  hero.play("slide", {.fade = 0.1F, .flags = RW_PLAY_LOOP});
  hero.move("goal", rw::Vec3{1, 1, 0});
  for (int i = 0; i < 9; ++i) hero.step(0.2F);
  EXPECT_EQ(allocations_made(), before);
}

// What is wrong for any rig, such as a null or a stale handle, is in misuse_test.cpp.
TEST_F(Player, ArgumentsThatDoNotFitTheRigOrEachOtherAreErrors) {
  const rw_instance h = hero.handle();
  float numbers[16]{0, 0, 0, 1};
  const rw_play_options both{.flags = RW_PLAY_ONCE | RW_PLAY_LOOP};
  rw_mesh_info mesh;
  EXPECT_THAT(
      (std::vector{
          rw_rig_get_mesh(rig.handle(), 3, &mesh), rw_step(&h, 1, -1), rw_play(h, "slide", &both),
          rw_set_speed(h, 0, 2), rw_stop(h, 0, -1), rw_set_transform(h, numbers),
          rw_set_switch(h, "hand", "goal"), rw_set_switch(h, "face", "goal"),
          rw_set_property(h, "hand", "rotate", numbers, 2), rw_set_tint(h, 2, 0, 0, 0),
          rw_copy_positions(h, 2, 2, numbers, 16), rw_copy_positions(h, 3, 2, numbers, 16)}),
      testing::Each(RW_BAD_ARGUMENT));
  EXPECT_EQ(rw_set_property(h, "hand", "weight", numbers, 1), RW_NOT_FOUND);
  EXPECT_EQ(rw_play(h, "slyde", nullptr), RW_NOT_FOUND);
  EXPECT_THAT(rw_last_error(), HasSubstr("did you mean \"slide\""));
}

}  // namespace
}  // namespace rigwright
