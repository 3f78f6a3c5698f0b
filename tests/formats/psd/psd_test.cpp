#include "formats/psd/psd.hpp"

#include "base/files.hpp"
#include "formats/psd/channel.hpp"
#include "formats/psd/cursor.hpp"
#include "support/composite.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"
#include "support/psd_file.hpp"

namespace rigwright {
namespace {

using Kind = PsdLayer::Kind;
using Packing = PsdFile::Packing;
using Path = std::vector<std::string>;

constexpr Rgba kRed{255, 0, 0, 255}, kBlue{0, 0, 255, 255};

Patch block(int left, int top, int side, Rgba colour) { return {left, top, {side, side, colour}}; }

LayeredArt read(const PsdFile& file, std::size_t expected_warnings = 0) {
  Warnings warnings;
  LayeredArt art = must(read_psd(file.bytes(), {}, warnings));
  EXPECT_EQ(warnings.size(), expected_warnings) << join(warnings, "\n");
  return art;
}

std::string refusal_of(ByteView file, const Limits& limits = {}) {
  Warnings warnings;
  return error_of(read_psd(file, limits, warnings));
}

TEST(Psd, EveryDepthPackingAndSizeOfFileGivesTheSamePixels) {
  Patch patch = block(2, 1, 13, kRed);
  for (std::size_t i = 0; i < 128; ++i) {
    patch.image.cells[i] = {std::uint8_t(2 * i), std::uint8_t(2 * i + 1), std::uint8_t(37 * i),
                            std::uint8_t(255 - i)};
  }
  for (const int bits : {8, 16, 32}) {
    for (const Packing packing :
         {Packing::raw, Packing::runs, Packing::zip, Packing::zip_with_prediction}) {
      for (const bool large : {false, true}) {
        const LayeredArt art = read({20, 16, {{u"a", patch}}, bits, packing, large});
        EXPECT_EQ(art.layers.at(0).pixels.box(), patch.box());
        EXPECT_TRUE(art.layers.at(0).pixels.image == patch.image) << bits << " " << int(packing);
      }
    }
  }
}

TEST(Psd, GreyIsSpreadOverTheColours) {
  const LayeredArt art = read(
      {.width = 2, .height = 2, .layers = {{u"a", block(0, 0, 2, {90, 0, 0, 70})}}, .mode = 1});
  EXPECT_EQ((composite(art)[1, 1]), (Rgba{90, 90, 90, 70}));
}

TEST(Psd, NestedGroupsAndTwinNamesAreEachReadOnce) {
  const LayeredArt art = read({8,
                               8,
                               {{u"twin", block(-2, -2, 4, kRed)},
                                {.kind = Kind::group_start},
                                {.kind = Kind::group_start},
                                {u"twin", block(4, 4, 2, kBlue)},
                                {.name = u"腕 👋", .opacity = 51, .kind = Kind::group},
                                {.name = u"outer", .visible = false, .kind = Kind::group}}});
  ASSERT_EQ(art.layers.size(), 2U);
  EXPECT_EQ(art.layers[0].stored, (PixelBox{-2, -2, 4, 4}));
  EXPECT_EQ(art.layers[0].pixels.box(), (PixelBox{0, 0, 2, 2}));
  EXPECT_EQ(art.layers[1].path, (Path{"outer", "腕 👋", "twin"}));
  EXPECT_TRUE(art.layers[1].visible && !art.layers[1].shown);
  EXPECT_FLOAT_EQ(art.layers[1].opacity, 0.2F);
  EXPECT_EQ(art.groups.at(*art.layers[1].group).parent, 0U);
}

TEST(Psd, MasksOfALayerAndOfItsGroupMultiply) {
  const LayeredArt art = read({8,
                               8,
                               {{.kind = Kind::group_start},
                                {.pixels = block(0, 0, 8, kRed), .mask = block(1, 1, 4, {102})},
                                {.mask = block(3, 3, 4, {128}), .kind = Kind::group}}});
  EXPECT_EQ(art.layers.at(0).pixels.box(), (PixelBox{3, 3, 2, 2}));
  EXPECT_EQ((composite(art)[4, 4].a), 51);
}

TEST(Psd, APaintedMaskAndAVectorMaskEachHaveTheirOwnDensity) {
  // The flags, then which parameters follow: a density of 51, a feather, and a path's of 204.
  using namespace std::string_literals;
  const std::string parameters = "\7\x33"s + std::string(8, '\0') + "\xCC";
  for (const auto& [flags, alpha] : {std::pair{"\x10", 204}, {"\x18", 51}}) {
    const PsdLayer layer{.pixels = block(0, 0, 2, kRed),
                         .mask = block(0, 0, 1, kRed),
                         .mask_flags = flags + parameters};
    EXPECT_EQ((composite(read({2, 2, {layer}}, 1))[1, 1].a), alpha);
  }
}

TEST(Psd, AClippedLayerColoursItsBaseAndNothingElse) {
  const LayeredArt art =
      read({8,
            8,
            {{u"base", block(0, 0, 4, {200, 100, 50, 128})},
             {.pixels = block(2, 2, 6, {102, 204, 51, 255}), .blend = "mul ", .clipped = true},
             {.pixels = block(3, 3, 5, kBlue), .visible = false, .clipped = true}}});
  const Image image = composite(art);
  EXPECT_EQ((image[1, 1]), (Rgba{200, 100, 50, 128}));
  EXPECT_EQ((image[3, 3]), (Rgba{80, 80, 10, 128}));
  EXPECT_EQ((image[5, 5].a), 0);
  EXPECT_EQ(art.layers.at(2).pixels.box(), (PixelBox{3, 3, 1, 1}));
}

TEST(Psd, WhatIsNotDrawnIsWarnedOfByTheLayersName) {
  const Patch pixels = block(0, 0, 2, kRed);
  const std::pair<PsdLayer, const char*> cases[] = {
      {{.blend = "over"}, "overlay"},
      {{.blocks = {{"lfx2", "DrShenabbool\1"}}}, "effect"},
      {{.blocks = {{"curv", ""}}}, "curves"},
      {{.blocks = {{"artb", ""}}}, "artboard"},
      {{.blocks = {{"brst", std::string(4, '\0')}}}, "channel"},
      {{.blend = "mul ", .blocks = {{"clbl", std::string(4, '\0')}}}, "Blend Clipped"},
      {{.blocks = {{"vmsk", std::string(200, '\0')}}}, "vector mask"}};
  for (auto [layer, word] : cases) {
    layer.name = u"shine";
    layer.pixels = pixels;
    Warnings warnings;
    must(read_psd(PsdFile{2, 2, {layer}}.bytes(), {}, warnings));
    EXPECT_THAT(join(warnings, ""), testing::AllOf(HasSubstr("\"shine\""), HasSubstr(word)));
  }
}

TEST(Psd, AFadedGroupIsWarnedOfOnlyIfItsLayersOverlap) {
  for (const int gap : {1, 4}) {
    read({8,
          8,
          {{.kind = Kind::group_start},
           {u"a", block(0, 0, 4, kRed)},
           {u"b", block(gap, 0, 4, kBlue)},
           {.opacity = 128, .kind = Kind::group}}},
         gap == 1 ? 1 : 0);
  }
}

TEST(Psd, WithoutLayersItIsItsMergedPicture) {
  const LayeredArt art = read({5, 3});
  EXPECT_TRUE(art.is_flattened);
  EXPECT_TRUE(composite(art) == Image(5, 3, {128, 128, 128, 255}));
}

TEST(Psd, RefusalsSayWhyAndWhatToDo) {
  EXPECT_THAT(refusal_of(PsdFile{.width = 2, .height = 2, .mode = 4}.bytes()),
              testing::AllOf(HasSubstr("CMYK"), HasSubstr("convert it to RGB")));
  const Bytes whole =
      PsdFile{6, 6, {{u"a", block(0, 0, 6, kRed)}, {u"b", block(0, 0, 6, kRed)}}}.bytes();
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THAT(refusal_of(ByteView(whole).first(size)), HasSubstr("cut short")) << size;
  }
  EXPECT_THAT(refusal_of(whole, {.pixels = 35}), HasSubstr("--limit pixels"));
  EXPECT_THAT(refusal_of(whole, {.layers = 1}), HasSubstr("--limit layers"));
  EXPECT_THAT(refusal_of(whole, {.bytes = 200}), HasSubstr("--limit bytes"));
  EXPECT_THAT(
      refusal_of(PsdFile{2, 2, std::vector<PsdLayer>(200, {.kind = Kind::group_start})}.bytes()),
      HasSubstr("nested"));
}

TEST(Psd, AZippedChannelIsHeldToItsHeaderAndItsChecksum) {
  // "Wikipedia" in one stored block; its Adler-32 is 0x11E60398.
  using namespace std::string_view_literals;
  const ByteView sound = bytes_of("\0\2\x78\x01\1\x09\0\xF6\xFFWikipedia\x11\xE6\x03\x98\0"sv);
  EXPECT_TRUE(psd::Rows::open(sound, {}, 9, 1));
  for (const std::size_t at : {3U, 12U, 21U}) {
    Bytes changed(sound.begin(), sound.end());
    ++changed[at];
    EXPECT_FALSE(psd::Rows::open(changed, {}, 9, 1)) << at;
  }
}

TEST(Psd, AnyOneByteChangedIsReadOrRefused) {
  const Bytes whole =
      PsdFile{6, 6, {{.name = u"a", .pixels = block(-1, 0, 6, kRed), .mask = block(1, 1, 4, kRed)}}}
          .bytes();
  for (std::size_t i = 0; i < whole.size(); ++i) {
    for (const std::uint8_t flip : {0x01, 0x80, 0xFF}) {
      Bytes changed = whole;
      changed[i] ^= flip;
      Warnings warnings;
      if (const auto art = read_psd(changed, {}, warnings)) {
        EXPECT_EQ(composite(*art).width, art->width);
      }
    }
  }
}

/// Photoshop stores its own drawing of the layers, on white.
TEST(Psd, LayersAddUpToThePictureThatPhotoshopStored) {
  SKIP_WITHOUT_DATA();
  int compared = 0;
  for (const auto& entry : std::filesystem::directory_iterator(data_path("art/layered"))) {
    if (entry.path().extension() == ".json") continue;
    const Bytes file = must(read_file(entry.path()));
    Warnings warnings;
    const LayeredArt art = must(read_psd(file, {}, warnings));
    if (!warnings.empty()) continue;
    Image drawn(art.width, art.height, {255, 255, 255, 255});
    paint_patch(drawn, {0, 0, composite(art)});

    const psd::Format format{file[5] == 2, file[23] / 8, file[25]};
    psd::Cursor in(ByteView(file).subspan(26));
    for (const int width : {4, 4, format.length_width()}) in.block(width);
    const auto stored = psd::Rows::open(in.rest(), format, art.width, art.height * file[13])
                            ->read({0, 0, art.width, art.height * format.colours}, true);
    // A file that was saved without that drawing has plain white in its place.
    if (std::ranges::min(stored->cells) == 255) continue;
    ++compared;
    int worst = 0;
    for (std::size_t i = 0; i < stored->cells.size(); ++i) {
      const Rgba p = drawn.cells[i % drawn.cells.size()];
      worst = std::max(
          worst, std::abs(std::array{p.r, p.g, p.b}[i / drawn.cells.size()] - stored->cells[i]));
    }
    EXPECT_LE(worst, 3) << entry.path();
  }
  EXPECT_GE(compared, 8);
}

}  // namespace
}  // namespace rigwright
