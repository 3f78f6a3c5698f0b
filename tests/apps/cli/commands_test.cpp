#include <numeric>

#include "formats/gif/gif_player.hpp"
#include "formats/image/image.hpp"
#include "formats/rig/disk.hpp"
#include "motion/motions.hpp"
#include "program.hpp"

namespace rigwright {
namespace {

TEST_F(Program, AnimateWritesALoopAndARigThatPlaysTheSame) {
  EXPECT_EQ(output_of({"animate", "figure.png", "-o", "out", "--size", "96", "--plan", "biped"}),
            "out/figure.gif\nout/figure.rig\nout/figure.glb\n");
  const PlayedGif gif = play_gif(contents("out/figure.gif"));
  const Document rig = must(open_rig(folder / "out/figure.rig"));
  const Clip* shown = rig.find_clip(signature_clip(rig).value_or("idle"));
  ASSERT_NE(shown, nullptr);
  EXPECT_EQ(std::accumulate(gif.delays.begin(), gif.delays.end(), 0),
            std::lround(100 * shown->duration()));
  EXPECT_EQ(gif.frames[0].width, 96);
  EXPECT_FALSE(gif.frames.front() == gif.frames[gif.frames.size() / 2]);

  output_of({"render", "out/figure.rig", "-o", "again.gif", "--size", "96", "--threads", "1"});
  EXPECT_TRUE(contents("again.gif") == contents("out/figure.gif"));
}

TEST_F(Program, AnimateLeavesItsOwnInputAlone) {
  Bytes reformatted = contents("square.rig");
  reformatted.push_back('\n');
  put("square.rig", reformatted);
  EXPECT_EQ(output_of({"animate", "./square.rig"}), "square.gif\nsquare.glb\n");
  EXPECT_TRUE(contents("square.rig") == reformatted);
}

TEST_F(Program, AStillIsClearUnlessGivenABackground) {
  output_of({"render", "square.rig", "-o", "made/for/it.PNG"});
  EXPECT_EQ(must(decode_image(contents("made/for/it.PNG"))).cells[0].a, 0);
  output_of({"render", "square.rig", "-o", "a.png", "--background", "#87ceeb", "--size", "90x60"});
  const Image still = must(decode_image(contents("a.png")));
  EXPECT_EQ(std::pair(still.width, still.height), std::pair(90, 60));
  EXPECT_EQ((still[0, 0]), (Rgba{0x87, 0xCE, 0xEB, 255}));
  EXPECT_EQ((still[45, 30]), (Rgba{255, 0, 0, 255}));
}

TEST_F(Program, PosePrintsALineAFrameAndHoldsAClipThatEnds) {
  const std::string lines =
      output_of({"pose", "square.rig", "--clip", "0", "--fps", "2", "--seconds", "2"});
  EXPECT_EQ(std::ranges::count(lines, '\n'), 5);
  EXPECT_THAT(lines, testing::EndsWith("[100,0,0,110,0,0,110,10,0,100,10,0]}]}\n"));
  EXPECT_THAT(output_of({"pose", "square.rig", "--clip", "slide", "--time", "-1"}),
              testing::StartsWith(R"({"time":0,)"));
}

TEST_F(Program, EditWorksInPlaceOrOnACopy) {
  output_of({"new", "-o", "a.rig"});
  output_of({"edit", "a.rig", "-"}, {.input = R"({"do":"add","kind":"bone","name":"hip"})"});
  output_of({"edit", "a.rig", "-", "-o", "b.rigz"},
            {.input = R"({"do":"add","kind":"bone","name":"knee"})"});
  EXPECT_THAT(output_of({"info", "a.rig", "--json"}), HasSubstr(R"("bones":1,)"));
  EXPECT_THAT(output_of({"info", "b.rigz", "--json"}), HasSubstr(R"("bones":2,)"));
}

TEST_F(Program, ASavedRigPosesAsItsPictureDoes) {
  output_of({"rig", "figure.png", "-o", "figure.rig", "--plan", "biped"});
  EXPECT_EQ(output_of({"pose", "figure.rig"}),
            output_of({"pose", "figure.png", "--plan", "biped"}));
}

TEST_F(Program, WarningsGoToStandardError) {
  put("step.bvh",
      bytes_of("HIERARCHY\nROOT hip\n{\nOFFSET 0 0 0\nCHANNELS 1 Zrotation\n"
               "End Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 9\nFrame Time: 0.5\n0\n9\n"));
  const Outcome outcome = run({"info", "step.bvh"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("0.5 s"));
  EXPECT_THAT(outcome.err, testing::StartsWith("warning: step.bvh"));
}

TEST_F(Program, CompletionOffersAnOptionsChoicesToEachShell) {
  for (const char* shell : {"bash", "zsh"})
    EXPECT_THAT(output_of({"completion", shell}),
                HasSubstr("'pose --backend '*) offered='cpu gpu'"));
  EXPECT_THAT(output_of({"completion", "fish"}), HasSubstr("pose' -l backend -x -a 'cpu gpu'"));
}

TEST_F(Program, EveryCommandsHelpHasAnExample) {
  for (const std::string name : {"animate", "render", "export", "pose", "info", "rig", "new",
                                 "edit", "studio", "bench", "completion"}) {
    EXPECT_THAT(output_of({name, "--help"}), HasSubstr("EXAMPLES:\n  rigwright " + name));
  }
  EXPECT_THAT(output_of({"--version"}), testing::MatchesRegex("rigwright [0-9.]+\n"));
}

}  // namespace
}  // namespace rigwright
