#include "pipeline/export.hpp"

#include "base/pixels.hpp"
#include "document/creature.hpp"
#include "formats/bvh/bvh.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/image/image.hpp"
#include "formats/json/json.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "scenes.hpp"

namespace rigwright {
namespace {

ExportHost export_host() { return {{decode_image, measure_image}, {}, 1}; }

ExportedSheet sheet_of(const Document& document, const SheetOptions& options) {
  Warnings warnings;
  return must(export_sheet(document, must(compile(document)), options, export_host(), warnings));
}

PixelBox rect_in(const Json& json) { return {json["x"], json["y"], json["w"], json["h"]}; }

/// The square slides at 100 a second, with a point `corner` at its top right.
Document marked_square(bool loop) {
  Document document = sliding_square(1, loop);
  document.add({.name = "corner",
                .parent = document.nodes[0].id,
                .role = Point{},
                .offset = {10, 10, 0},
                .rotate = 90});
  document.clips[0].events = {{0.6F, "bump"}};
  document.clips[0].ground_speed = 100;
  return document;
}

TEST(GlbExport, PlainAlphaDoesWhatAGreyShadowOrGlowDid) {
  constexpr double kGrey = 0.4, kAlpha = 0.8, kBehind = 0.6;
  for (const auto& [blend, blended] :
       {std::pair{BlendMode::multiply, kBehind * kGrey},
        std::pair{BlendMode::screen, kBehind + kGrey - kBehind * kGrey}}) {
    Document document;
    document.pictures.push_back(
        {"haze", 2, 2, must(encode_png(Image(2, 2, {102, 102, 102, 204})))});
    document.materials.push_back({.picture = 0, .blend = blend});
    document.add({.name = "haze", .role = Sprite{}});
    Warnings warnings;
    const Bytes file =
        must(export_glb(document, must(compile(document)), {}, export_host(), warnings)).file;
    const Document read = must(read_gltf(file, "haze.glb", {}, warnings));
    const Rgba texel = must(decode_image(*read.pictures.at(0).file))[0, 0];
    EXPECT_NEAR(std::lerp(kBehind, texel.g / 255.0, texel.a / 255.0),
                std::lerp(kBehind, blended, kAlpha), 0.005);
  }
}

TEST(Sheet, FramesAreTrimmedAboutOnePivotAndCarryPointsAndEvents) {
  const ExportedSheet made = sheet_of(marked_square(true), {.name = "box", .fps = 4});
  ASSERT_EQ(made.files.size(), 2U);
  const Json json = Json::parse(chars_of(made.files[0].bytes));
  EXPECT_EQ(json["meta"]["image"], made.files[1].name);
  const Image page = must(decode_image(made.files[1].bytes));
  ASSERT_EQ(json["animations"]["slide"].size(), 4U);
  for (int i = 0; i < 4; ++i) {
    const Json& frame = json["frames"][json["animations"]["slide"][i].get<std::string>()];
    const auto pivot = [&](const char* axis, int side) {
      return std::lround(frame["pivot"][axis].get<double>() * side);
    };
    const int x = pivot("x", made.width), y = pivot("y", made.height);
    EXPECT_EQ(rect_in(frame["spriteSourceSize"]), (PixelBox{x + 25 * i, y - 10, 10, 10}));
    EXPECT_EQ(cropped(page, rect_in(frame["frame"])), Image(10, 10, {255, 0, 0, 255}));
    EXPECT_EQ(frame["points"]["corner"],
              (Json{{"x", x + 25 * i + 10}, {"y", y - 10}, {"angle", -90}}));
    EXPECT_EQ(frame["duration"], 250);
    EXPECT_EQ(frame.contains("events"), i == 2);
  }
  EXPECT_EQ(json["meta"]["frameTags"][0]["groundSpeed"], 100);
  // The frames are alike, so the page has one, with clear padding of its own colour.
  EXPECT_EQ(page.width, 16);
  EXPECT_EQ((page[1, 5]), (Rgba{255, 0, 0, 0}));
}

TEST(Sheet, ACreaturesHandIsTrackedInPlaceOfItsIkTarget) {
  Document document = marked_square(true);
  const NodeId root = document.add({.name = "root"});
  const NodeId arm = document.add({.name = "arm", .parent = root, .role = Bone{}});
  const NodeId hand =
      document.add({.name = "hand", .parent = arm, .role = Bone{}, .offset = {5, 0, 0}});
  const NodeId goal = document.add({.name = "goal", .role = Point{}});
  const NodeId ik =
      document.add({.name = "reach", .role = Ik{.root = arm, .tip = hand, .target = goal}});
  const auto rig = must(compile(document));
  document.creature =
      Creature{.root = root,
               .body = arm,
               .chains = {{.name = "arm", .part = BodyPart::arm, .bones = {arm, hand}, .ik = ik}}};
  Warnings warnings;
  const ExportedSheet made = must(export_sheet(document, rig, {.fps = 1}, export_host(), warnings));
  const Json points = Json::parse(chars_of(made.files[0].bytes))["frames"].front()["points"];
  EXPECT_EQ(points.size(), 2U);
  EXPECT_TRUE(points.contains("corner") && points.contains("hand"));
}

TEST(Sheet, ShrinksToOnePageUnlessGivenASize) {
  Document document = sliding_square();
  const std::vector<Key> keys{{.time = 0, .value = {5, 5, 1}}, {.time = 1, .value = {9, 9, 1}}};
  document.clips[0].tracks.push_back({{document.nodes[0].id, Property::scale}, keys});
  Warnings warnings;
  EXPECT_EQ(must(export_sheet(document, must(compile(document)), {.fps = 8, .page = 128},
                              export_host(), warnings))
                .pages,
            1U);
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("to fit on one page")));

  const ExportedSheet made = sheet_of(document, {.fps = 8, .width = 200, .page = 200});
  ASSERT_GT(made.pages, 1U);
  std::size_t frames = 0;
  for (std::size_t p = 0; p < made.pages; ++p) {
    const Json json = Json::parse(chars_of(made.files[p].bytes));
    Grid<int> uses(json["meta"]["size"]["w"], json["meta"]["size"]["h"]);
    EXPECT_LE(std::max(uses.width, uses.height), 200);
    for (const Json& frame : json["frames"]) {
      const PixelBox place = rect_in(frame["frame"]);
      for (int y = place.top; y < place.top + place.height + 2; ++y) {
        for (int x = place.left; x < place.left + place.width + 2; ++x)
          ++uses.cells.at(uses.index(x, y));
      }
      ++frames;
    }
    EXPECT_EQ(std::ranges::max(uses.cells), 1);
  }
  EXPECT_EQ(frames, 9U);
}

TEST(Sheet, GodotsMarginsRestoreTheWholeFrame) {
  Document document = marked_square(false);
  document.clips[0].name = "a \"b\"";
  const ExportedSheet made =
      sheet_of(document, {.name = "box", .format = SheetFormat::godot, .fps = 1});
  const std::string file(chars_of(made.files[0].bytes));
  EXPECT_THAT(file, testing::StartsWith(
                        "[gd_resource type=\"SpriteFrames\" load_steps=4 format=3]\n\n"
                        "[ext_resource type=\"Texture2D\" path=\"box.sheet.png\" id=\"1\"]"));
  EXPECT_THAT(file, HasSubstr(text("region = Rect2(2, 2, 10, 10)\nmargin = Rect2(8, 8, {}, {})",
                                   made.width - 10, made.height - 10)));
  EXPECT_THAT(file, HasSubstr("\"loop\": false,\n\"name\": &\"a \\\"b\\\"\",\n\"speed\": 1.0000"));
}

TEST(Apng, ItsPatchesBuildTheFramesAndItsDelaysFillTheClip) {
  const auto rig = must(compile(sliding_square(1, true)));
  const Playback playback{.clip = "slide", .fps = 3};
  const Bytes file = must(export_apng(rig, {playback}, export_host()));
  Shoot shoot = must(Shoot::prepare(rig, must(plan_movie(rig, playback)), {}, export_host()));
  const std::vector<Image> wanted = must(shoot.draw(0, 3));
  EXPECT_EQ(must(decode_image(file)), wanted[0]);

  const auto number = [&](std::size_t at, int size = 4) {
    int value = 0;
    for (int i = 0; i < size; ++i) value = value << 8 | file[at + i];
    return value;
  };
  std::size_t frames = 0;
  for (std::size_t at = 8; at < file.size(); at += 12 + number(at)) {
    if (chars_of(file).substr(at + 4, 4) != "fcTL") continue;
    EXPECT_EQ(3 * number(at + 28, 2), number(at + 30, 2));
    const PixelBox patch{number(at + 20), number(at + 24), number(at + 12), number(at + 16)};
    Image built = wanted.at(frames == 0 ? 1 : frames - 1);
    paste(cropped(wanted.at(frames), patch), patch.left, patch.top, built);
    EXPECT_EQ(built, wanted[frames++]);
  }
  EXPECT_EQ(frames, 3U);
}

TEST(BvhExport, EveryBoneLandsInItsPlaceWhateverItsRestOrScale) {
  Document document{.space = Space::solid};
  const NodeId rig =
      document.add({.name = "armature", .orientation = from_euler({1, 0, 0}), .scale = {2, 2, 2}});
  const NodeId hip =
      document.add({.name = "the hip", .parent = rig, .role = Bone{}, .offset = {0, 5, 0}});
  const NodeId knee = document.add({.name = "knee",
                                    .parent = hip,
                                    .role = Bone{},
                                    .offset = {1, -2, 0},
                                    .orientation = from_euler({0.3F, 2, 1})});
  document.add({.name = "knee_end", .parent = knee, .role = Bone{}, .offset = {0, -2, 1}});
  document.add({.name = "prop", .role = Bone{}, .offset = {3, 0, 0}});
  const auto keys = [](const Value& from, const Value& to) {
    return std::vector<Key>{{.value = from}, {.time = 1, .value = to}};
  };
  document.clips.push_back({.name = "kick",
                            .tracks = {{{hip, Property::rotate}, keys({0}, {400})},
                                       {{knee, Property::rotate}, keys({0}, {-90})},
                                       {{knee, Property::offset}, keys({1, -2, 0}, {2, -3, 1})}}});
  const auto source = must(compile(document));
  const std::string file = must(export_bvh(document, source, {.fps = 4}, export_host()));
  Warnings warnings;
  const auto read = must(compile(must(read_bvh(bytes_of(file), "kick.bvh", {}, warnings))));
  EXPECT_THAT(warnings, testing::IsEmpty());
  Take wanted(source, {.clip = 0}), got(read, {.clip = 0});
  for (const double time : {0.0, 0.25, 0.75, 1.0}) {
    for (const std::string name : {"the hip", "knee", "knee_end", "prop"}) {
      EXPECT_TRUE(
          near(got.at(time).world.at(read->number_of(name == "the hip" ? "the_hip" : name)).origin,
               wanted.at(time).world[source->number_of(name)].origin, 1e-3F))
          << name << time;
    }
  }
  const Document boneless = sliding_square();
  EXPECT_THAT(error_of(export_bvh(boneless, must(compile(boneless)), {}, export_host())),
              HasSubstr("no bones"));
}

}  // namespace
}  // namespace rigwright
