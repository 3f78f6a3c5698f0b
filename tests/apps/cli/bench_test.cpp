#include "program.hpp"

namespace rigwright {
namespace {

TEST_F(Program, BenchTimesACharacterAndKeepsItsNamesAsText) {
  output_of({"edit", "square.rig", "-"}, {.input = R"({"do":"add","kind":"bone","name":"hip"}
{"do":"key","clip":"say \"hi\"","property":"hip.rotate","time":1,"value":90})"});
  const std::string json = output_of(
      {"bench", "character.sample", "--character", "square.rig", "--clip", "1", "--json"});
  EXPECT_THAT(json, testing::ContainsRegex(R"("value": [0-9.]+, "floor": [0-9.]+, "scalar")"));
  EXPECT_THAT(json, HasSubstr(R"("work": "\"say \"hi\"\", played forwards"})"));
}

TEST_F(Program, BenchTimesAPinnedSheetWithoutPhysics) {
  output_of({"edit", "square.rig", "-"}, {.input = R"({"do":"add","kind":"point","name":"hook"}
{"do":"add_mesh","name":"sheet","size":[20,20],"spacing":10,"soft":true}
{"do":"pin","mesh":"sheet","to":"hook","radius":5}
{"do":"set","property":"hook.offset","value":[9,0]})"});
  EXPECT_THAT(output_of({"bench", "character.frame", "--character", "square.rig", "--no-physics"}),
              HasSubstr("a whole frame"));
}

TEST_F(Program, BenchSaysWhatItCannotTime) {
  expect_refusal({"bench", "square.rig"}, 1, "put --character before it");
  expect_refusal({"bench", "--character", "square.rig", "--clip", "fly"}, 1, "slide");
  expect_refusal({"bench", "--clip", "slide"}, 2, "--character");
  expect_refusal({"bench", "--simd", "mmx"}, 2, "avx2");
}

}  // namespace
}  // namespace rigwright
