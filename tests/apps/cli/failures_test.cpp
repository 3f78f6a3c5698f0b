#include <csignal>

#include "formats/image/image.hpp"
#include "formats/image/png_maker.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "formats/rig/rig.hpp"
#include "program.hpp"
#include "retarget/mannequin.hpp"

namespace rigwright {
namespace {

TEST_F(Program, ABadPictureGetsOneLineAndLeavesNothing) {
  const Bytes figure = contents("figure.png");
  put("empty.png", {});
  put("short.png", ByteView(figure).first(figure.size() / 2));
  put("clear.png", must(encode_png(Image(64, 64))));
  put("huge.png", PngRecipe{200'000, 200'000}.file());
  expect_refusal({"animate", "empty.png", "-o", "out"}, 1, "empty.png: the file is empty");
  expect_refusal({"animate", "short.png", "-o", "out"}, 1, "short.png: the PNG is cut short");
  expect_refusal({"animate", "clear.png", "-o", "out"}, 1, "transparent");
  expect_refusal({"animate", "huge.png", "-o", "out"}, 1, "huge.png: the picture is 200000 by");
  expect_refusal({"animate", "gone\n.png", "-o", "out"}, 1, "cannot be read: no such file");
  create_directory(folder / "bare");
  expect_refusal({"animate", "bare", "-o", "out"}, 1, "holds no PNG");
}

TEST_F(Program, AFolderThatIsAFileIsRefused) {
  expect_refusal({"animate", "square.rig", "-o", "figure.png/out"}, 1, "cannot be written");
}

TEST_F(Program, AReadOnlyFolderIsRefused) {
  create_directory(folder / "locked");
  permissions(folder / "locked", std::filesystem::perms(0555));
  expect_refusal({"animate", "square.rig", "-o", "locked"}, 1, "permission denied");
}

TEST_F(Program, AReadOnlyFileIsNotReplaced) {
  permissions(folder / "square.rig", std::filesystem::perms(0444));
  expect_refusal({"new", "-o", "square.rig"}, 1, "square.rig: cannot be written: it is read-only");
}

TEST_F(Program, AnimateReplacesAnUntouchedRigButNeverAnEditedOne) {
  const Words animate{"animate", "figure.png", "--size", "32",          "--fps",
                      "2",       "--plan",     "other",  "--no-physics"};
  const auto repaint = [&] {
    Image art = must(decode_image(contents("figure.png")));
    for (Rgba& pixel : art.cells) pixel.r += 40;
    put("figure.png", must(encode_png(art)));
  };
  output_of(animate);
  const Bytes first = contents("figure.rig");
  repaint();
  output_of(animate);
  EXPECT_NE(contents("figure.rig"), first);

  output_of({"edit", "figure.rig", "-"}, {.input = R"({"do":"add","kind":"point","name":"mine"})"});
  const Bytes edited = contents("figure.rig");
  const Outcome outcome = run(animate);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("figure.rig: it may hold your edits"));
  EXPECT_THAT(outcome.err, HasSubstr("rigwright rig figure.png --keep figure.rig -o figure.rig"));
  EXPECT_EQ(contents("figure.rig"), edited);
}

TEST_F(Program, ARigThatCannotBeSavedTakesItsGifWithIt) {
  create_directories(folder / "out/square.rig");
  expect_refusal({"animate", "square.rig", "-o", "out"}, 1, "square.rig: cannot be written");
}

TEST_F(Program, AFileSizeLimitKeepsTheOldFiles) {
  put("square.gif", bytes_of("old"));
  const Conditions tight{.input = R"({"do":"add","kind":"group","name":"a"})", .file_size = 100};
  expect_refusal({"animate", "square.rig"}, 1, "file too large", tight);
  expect_refusal({"animate", "square.rig", "-o", "new/folder"}, 1, "file too large", tight);
  expect_refusal({"edit", "square.rig", "-"}, 1, "file too large", tight);
}

TEST_F(Program, AClosedPipeIsAFailedWrite) {
  expect_refusal({"pose", "square.rig"}, 1, "standard output: cannot be written: broken pipe",
                 {.closed_output = true});
  expect_refusal({"--help"}, 1, "broken pipe", {.closed_output = true});
}

TEST_F(Program, AClosedPipeAfterAnExportIsAWarning) {
  const Outcome outcome = run({"export", "square.rig", "-o", "a.glb"}, {.closed_output = true});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("broken pipe; the files were saved"));
  EXPECT_TRUE(exists(folder / "a.glb"));
}

TEST_F(Program, LongWorkShowsABarOnATerminalAndCtrlCLeavesNothing) {
  const Words before = folder.listing();
  const Outcome outcome =
      run({"animate", "square.rig", "-o", "out", "--seconds", "3000", "--size", "400x400"},
          {.interrupted_on_terminal = true});
  EXPECT_THAT(outcome.err, testing::StartsWith("\rDrawing ["));
  EXPECT_THAT(outcome.err, HasSubstr("stopped by Ctrl-C"));
  EXPECT_EQ(outcome.status, -SIGINT);
  EXPECT_EQ(folder.listing(), before);
}

TEST_F(Program, RunningOutOfMemoryIsAClearLine) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "AddressSanitizer cannot start in so little address space";
#endif
  expect_refusal({"render", "square.rig", "--size", "8192x8192", "-o", "big.png"}, 1,
                 "square.rig: out of memory", {.memory = 200U << 20});
}

TEST_F(Program, ASourceIsNeverReplacedByWhatIsMadeFromIt) {
  put("art.rig", contents("figure.png"));
  expect_refusal({"render", "figure.png", "-o", "./figure.png"}, 1, "would replace the input");
  expect_refusal({"rig", "art.rig", "-o", "art.rig"}, 1, "it is not a rig");
  expect_refusal({"edit", "figure.png", "-"}, 1, "it is not a rig");
}

TEST_F(Program, AMotionIsNeverReplacedByWhatPlaysIt) {
  put("walk.glb", must(write_rigz(mannequin())));
  put("hero.rigz", contents("walk.glb"));
  expect_refusal({"export", "hero.rigz", "--motion", "walk.glb", "-o", "walk.glb"}, 1,
                 "would replace the input");
  put("map.json", bytes_of("[]"));
  expect_refusal(
      {"export", "hero.rigz", "--motion", "walk.glb", "--map", "map.json", "-o", "map.json"}, 1,
      "would replace the input");
}

TEST_F(Program, AScriptIsNeverReplacedByTheRigThatItEdits) {
  const std::string script = R"({"do":"add","kind":"group","name":"extra"})";
  put("script.rig", bytes_of(script));
  expect_refusal({"edit", "square.rig", "script.rig", "-o", "script.rig"}, 1,
                 "would replace the input");
  EXPECT_EQ(chars_of(contents("script.rig")), script);
}

TEST_F(Program, OneOfSeveralInputsIsNeverReplacedEither) {
  put("art.gif", contents("figure.png"));
  const Outcome outcome = run({"animate", "art.gif", "square.rig", "--size", "16"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("art.gif: writing it would replace the input"));
  EXPECT_TRUE(contents("art.gif") == contents("figure.png"));
}

TEST_F(Program, AScriptThatFailsLateNamesItsLineFirst) {
  put("wave.jsonl", bytes_of(R"({"do":"add","kind":"group","name":"a"})"
                             "\n"
                             R"({"do":"set","property":"nobody.rotate","value":1})"));
  expect_refusal({"edit", "square.rig", "wave.jsonl"}, 1, "nobody");
  EXPECT_THAT(run({"edit", "square.rig", "wave.jsonl"}).err, testing::StartsWith("wave.jsonl:2:"));
}

TEST_F(Program, LimitsAreStatedAndCanBeChanged) {
  expect_refusal({"render", "square.rig", "--fps", "1000", "--seconds", "1e8", "-o", "a.gif"}, 1,
                 "--limit frames=");
  expect_refusal({"info", "--limit", "pixels=3071", "figure.png"}, 1, "--limit pixels=3072");
  expect_refusal({"render", "square.rig", "--size", "9000x9000", "-o", "a.png"}, 1,
                 "--limit pixels=");
}

TEST_F(Program, WrongUsageHasStatusTwo) {
  expect_refusal({"animte", "figure.png"}, 2, "did you mean \"animate\"");
  expect_refusal({"pose", "--no-phisics"}, 2, "did you mean \"--no-physics\"");
  expect_refusal({"render", "square.rig"}, 2, "--output is required");
  expect_refusal({"render", "square.rig", "-o", "a.bmp"}, 2, "must end in .png, .gif");
  expect_refusal({"pose", "square.rig", "[x]"}, 2, R"(pose has no use for "[x]")");
  expect_refusal({"pose", "--fps", "x", "--", "square.rig"}, 2, "is not a number");
  EXPECT_EQ(run({}).status, 2);
}

TEST_F(Program, AnEmptyValueIsNotAnOptionLeftOut) {
  expect_refusal({"edit", "square.rig", "-", "-o", ""}, 2, "--output: its value is empty",
                 {.input = R"({"do":"add","kind":"group","name":"a"})"});
  expect_refusal({"rig", "figure.png", "--keep", "", "-o", "square.rig"}, 2, "--keep: its value");
  expect_refusal({"pose", "square.rig", "--clip", ""}, 2, "--clip: its value");
  expect_refusal({"animate", "square.rig", "--output=", "--no-physics"}, 2, "--output: its value");
  expect_refusal({"pose", "--", "--clip="}, 1, "--clip=: cannot be read");
}

}  // namespace
}  // namespace rigwright
