#include "apps/cli/settings.hpp"

#include "support/expect.hpp"

namespace rigwright::cli {
namespace {

using testing::StartsWith;

std::pair<int, int> size_from(const std::string& size) {
  const FramingOptions framing = must(settings_of({.size = size})).shoot.framing;
  return {framing.width, framing.height};
}

Rgba colour_from(const std::string& colour) {
  return must(settings_of({.background = colour})).shoot.background;
}

TEST(Settings, ASizeGivesBothSidesOrOne) {
  EXPECT_EQ(size_from("640x480"), std::pair(640, 480));
  EXPECT_EQ(size_from("640"), std::pair(640, 0));
  EXPECT_EQ(size_from("x480"), std::pair(0, 480));
  for (const std::string bad : {"x", "0", "64x0", "-5", "1.5", "16385", "4294967297", "1x2x3"}) {
    EXPECT_THAT(error_of(settings_of({.size = bad})), StartsWith("--size:")) << bad;
  }
}

TEST(Settings, AColourIsANameOrHex) {
  EXPECT_EQ(colour_from("White"), (Rgba{255, 255, 255, 255}));
  EXPECT_EQ(colour_from("#f80"), (Rgba{255, 136, 0, 255}));
  EXPECT_EQ(colour_from("10203040"), (Rgba{16, 32, 48, 64}));
  EXPECT_THAT(error_of(settings_of({.background = "yellow"})), StartsWith("--background:"));
}

TEST(Settings, LimitsAndOverlaysAreChosenByName) {
  const Settings settings =
      must(settings_of({.overlays = {"weights", "mesh"}, .limits = {"frames=7", "nodes=9"}}));
  EXPECT_EQ(settings.limits.frames, 7U);
  EXPECT_EQ(settings.limits.nodes, 9U);
  EXPECT_TRUE(settings.shoot.overlays.mesh && settings.shoot.overlays.weights);
  EXPECT_FALSE(settings.shoot.overlays.bones);
  EXPECT_THAT(error_of(settings_of({.limits = {"frame=7"}})), HasSubstr("did you mean \"frames\""));
  EXPECT_THAT(error_of(settings_of({.limits = {"frames=-1"}})), HasSubstr("NAME=N"));
}

TEST(Settings, TheStudioTakesNoLimitsSoItsRefusalsOfferNone) {
  const Limits limits = must(settings_of({.command = Command::studio})).limits;
  EXPECT_THAT(error_of(limits.check(&Limits::pixels, UINT64_MAX)), HasSubstr("it is fixed here"));
}

TEST(Settings, TimesMustBeFiniteAndMakeSenseTogether) {
  EXPECT_THAT(error_of(settings_of({.time = std::nan("")})), StartsWith("--time:"));
  EXPECT_THAT(error_of(settings_of({.fps = 0})), StartsWith("--fps:"));
  EXPECT_THAT(error_of(settings_of({.fps = 1, .seconds = -1})), StartsWith("--seconds:"));
  EXPECT_THAT(error_of(settings_of({.time = 1, .fps = 30})), StartsWith("--time:"));
  EXPECT_THAT(error_of(settings_of({.command = Command::pose, .seconds = 1})), HasSubstr("--fps"));
  EXPECT_THAT(error_of(settings_of({.command = Command::render, .output = "a.png", .fps = 30})),
              HasSubstr("one frame"));
  EXPECT_THAT(
      error_of(settings_of({.command = Command::render, .output = "a.png", .frames = "3:4"})),
      HasSubstr("one frame"));
}

TEST(Settings, PhysicsAndSkinningReachTheInstance) {
  const InstanceOptions options =
      must(settings_of({.skinning = "dqs", .no_physics = true})).playback.instance;
  EXPECT_EQ(options.skinning, Skinning::dqs);
  EXPECT_FALSE(options.physics);
}

}  // namespace
}  // namespace rigwright::cli
