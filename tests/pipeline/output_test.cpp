#include "formats/image/image.hpp"
#include "formats/json/json.hpp"
#include "pipeline/pose_lines.hpp"
#include "pipeline/shoot.hpp"
#include "pipeline/summary.hpp"
#include "scenes.hpp"

namespace rigwright {
namespace {

Result<std::vector<Json>> posed(const Document& document, const Playback& playback) {
  const auto rig = must(compile(document));
  const Timeline timeline = must(plan_frames(rig, playback));
  Take take(rig, timeline.take);
  PoseLines lines(*rig);
  std::vector<Json> frames;
  for (const double time : timeline.times) {
    RW_ASSIGN(const std::string line, lines.next(time, take.at(time)));
    EXPECT_EQ(line.find('\n'), line.size() - 1);
    frames.push_back(Json::parse(line));
  }
  return frames;
}

Result<Shoot> shoot_of(const Document& document, const Playback& playback, int threads = 1) {
  const auto rig = must(compile(document));
  return Shoot::prepare(rig, must(plan_frames(rig, playback)), {},
                        {.codecs = {decode_image, measure_image}, .threads = threads});
}

TEST(PoseLines, GiveWorldSpaceInTheSourcesOrderWithTrianglesOnce) {
  const auto frames = must(posed(sliding_square(), {.clip = "slide", .fps = 2}));
  ASSERT_EQ(frames.size(), 3U);
  EXPECT_EQ(frames[0]["meshes"][0]["triangles"].dump(), "[0,1,2,0,2,3]");
  EXPECT_EQ(frames[1].dump(), R"({"time":0.5,"nodes":[{"name":"square","kind":"mesh","parent":-1,)"
                              R"("world":[1,0,0,0,0,1,0,0,0,0,1,0,50,0,0,1]}],)"
                              R"("meshes":[{"name":"square","visible":true,)"
                              R"("positions":[50,0,0,60,0,0,60,10,0,50,10,0]}]})");
}

TEST(PoseLines, KeepEveryBitOfAFloatAndEveryLetterOfAName) {
  Document document;
  document.add({.name = "\"Бег\"\\ {}", .offset = {1.0000001F, 1e-30F, 16777216.0F / 3}});
  const Json node = must(posed(document, {}))[0]["nodes"][0];
  EXPECT_EQ(node["name"], document.nodes[0].name);
  EXPECT_EQ((Vec3{node["world"][12], node["world"][13], node["world"][14]}),
            document.nodes[0].offset);
}

TEST(PoseLines, AnOverflowNamesItsNode) {
  const auto rig = must(compile(sliding_square()));
  Frame frame = Take(rig, {}).at(0);
  frame.positions.x[rig->surfaces[0].engine_index[2]] = std::numeric_limits<float>::infinity();
  EXPECT_THAT(error_of(PoseLines(*rig).next(0, frame)), HasSubstr("\"square\" is too large"));
}

TEST(Summary, ListsClipsAndCounts) {
  const Document document = sliding_square(0.1F, true);
  const Json summary = Json::parse(summary_json({.document = document}));
  EXPECT_EQ(summary["clips"].dump(), R"([{"name":"slide","duration":0.1,"loop":true}])");
  EXPECT_EQ(summary["body_plan"], "other");
  EXPECT_EQ(summary["facing"], "front");
  EXPECT_EQ(summary["layers"], Json::array());
  EXPECT_EQ(summary["counts"]["vertices"], 4);
  EXPECT_EQ(summary["counts"]["triangles"], 2);
  EXPECT_THAT(summary_text({.document = document}), HasSubstr("0 \"slide\" 0.1 s, loops\n"));
}

TEST(Shoot, AStillIsAFrameOfTheMovieOnAnyNumberOfThreads) {
  const std::vector<Image> movie =
      must(must(shoot_of(sliding_square(), {.clip = "slide", .fps = 4}, 3)).draw(0, 5));
  EXPECT_TRUE(
      must(must(shoot_of(sliding_square(), {.clip = "slide", .time = 0.5})).draw(0, 1))[0] ==
      movie[2]);
  EXPECT_FALSE(movie[0] == movie[4]);
  for (const Image& frame : movie) {
    EXPECT_EQ(std::ranges::count(frame.cells, Rgba{255, 0, 0, 255}), 100) << "all of it is in view";
  }
}

TEST(Shoot, APictureThatCannotBeDecodedIsNamed) {
  Document document;
  document.pictures.push_back({"face", 2, 2, Bytes{0x89, 'P', 'N', 'G'}});
  document.materials.push_back({.picture = 0});
  document.add({.name = "head", .role = Sprite{}});
  EXPECT_THAT(error_of(shoot_of(document, {})),
              HasSubstr("picture 0 \"face\": the PNG is cut short"));
}

}  // namespace
}  // namespace rigwright
