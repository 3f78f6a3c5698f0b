#include "formats/ora/ora.hpp"

#include "base/files.hpp"
#include "formats/image/image.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "formats/zip/zip.hpp"
#include "support/composite.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace rigwright {
namespace {

using Path = std::vector<std::string>;

Bytes square(int side, Rgba colour = {200, 100, 50, 255}) {
  return must(encode_png(Image(side, side, colour)));
}

Result<LayeredArt> read(const std::string& stack, Warnings& warnings) {
  const Bytes a = square(4), b = square(4, {102, 204, 51, 255});
  const ZipFile files[] = {{"stack.xml", bytes_of(stack)}, {"a.png", a}, {"b.png", b}};
  const Bytes file = must(write_zip(files));
  EXPECT_TRUE(is_ora(file));
  return read_ora(file, decode_image, {}, warnings);
}

TEST(OpenRaster, TheFirstListedIsOnTop) {
  Warnings warnings;
  const LayeredArt art =
      must(read("\xEF\xBB\xBF"
                R"(<?xml version='1.0'?><!-- <stack> -->
    <image w="8" h = '6'><stack>
      <stack name="R &amp; D &#x1F44B;&#233;" visibility="hidden"><layer name="a > b" src="a.png" composite-op="svg:hue"/></stack>
      <layer src="b.png" x="2" y="-1" opacity="0,5" composite-op="svg:multiply"></layer>
      <layer name="low" src="a.png"/>
    </stack></image>)",
                warnings));
  ASSERT_EQ(art.layers.size(), 3U);
  EXPECT_EQ(art.layers[1].path, Path{""});
  EXPECT_EQ(art.layers[1].stored, (PixelBox{2, -1, 4, 4}));
  EXPECT_EQ(art.layers[2].path, (Path{"R & D 👋é", "a > b"}));
  EXPECT_FALSE(art.layers[2].shown);
  EXPECT_EQ((composite(art)[3, 1]), (Rgba{140, 90, 30, 255}));
  EXPECT_THAT(join(warnings, ""), testing::AllOf(HasSubstr("a > b"), HasSubstr("svg:hue")));
}

/// On a canvas of 8 by 4, with no warning.
Image drawn_from(const std::string& items) {
  Warnings warnings;
  const Image image =
      composite(must(read("<image w='8' h='4'><stack>" + items + "</stack></image>", warnings)));
  EXPECT_THAT(warnings, testing::IsEmpty());
  return image;
}

constexpr Rgba kA{200, 100, 50, 255}, kB{102, 204, 51, 255};

/// Two layers side by side, under one that covers the middle of both.
Image two_under(const std::string& attributes) {
  return drawn_from("<layer src='b.png' x='2' " + attributes +
                    "/><layer src='a.png'/><layer src='a.png' x='4'/>");
}

TEST(OpenRaster, PorterAndDuffsOperatorsActOnAllThatLiesBelow) {
  const auto row = [](const Image& image) {
    return std::vector{image[0, 0], image[3, 0], image[4, 0], image[7, 0]};
  };
  constexpr Rgba kNothing{}, kFaded{200, 100, 50, 204};
  using testing::ElementsAre;
  EXPECT_THAT(row(two_under("composite-op='svg:src-atop'")), ElementsAre(kA, kB, kB, kA));
  EXPECT_THAT(row(two_under("composite-op='svg:dst-in'")), ElementsAre(kNothing, kA, kA, kNothing));
  EXPECT_THAT(row(two_under("composite-op='svg:dst-out' opacity='0.2'")),
              ElementsAre(kA, kFaded, kFaded, kA));
  EXPECT_THAT(row(two_under("composite-op='svg:dst-in' visibility='hidden'")), testing::Each(kA));
}

TEST(OpenRaster, OnlyAnIsolatedStackKeepsAnOperatorToItself) {
  const auto alpha_under = [](const std::string& attributes) {
    return drawn_from(
               "<stack " + attributes +
               "><layer src='b.png' composite-op='svg:dst-out'/></stack><layer src='a.png'/>")[0, 0]
        .a;
  };
  EXPECT_EQ(alpha_under(""), 255);
  EXPECT_EQ(alpha_under("isolation='auto'"), 0);
  EXPECT_EQ(alpha_under("isolation='auto' visibility='hidden'"), 255);
}

TEST(OpenRaster, AStackThatIsNotIsolatedHasNoOperationAndPassesOnItsOpacity) {
  const Image image = drawn_from(
      "<stack isolation='auto' opacity='0.5' composite-op='svg:multiply'><layer src='b.png'/>"
      "<layer src='a.png'/></stack><layer src='a.png'/>");
  EXPECT_EQ((image[0, 0]), (Rgba{151, 152, 51, 255}));
}

TEST(OpenRaster, AnOpacityTooSmallForAFloatsProductsDrawsNothing) {
  const std::string faint = "<layer src='b.png' opacity='1e-45'/>";
  const Bytes wisp = square(4, {102, 204, 51, 1});
  const std::string stack = "<image w='4' h='4'><stack>" + faint + "</stack></image>";
  const ZipFile files[] = {{"stack.xml", bytes_of(stack)}, {"b.png", wisp}};
  Warnings warnings;
  const LayeredArt art = must(read_ora(must(write_zip(files)), decode_image, {}, warnings));
  EXPECT_THAT(composite(art).cells, testing::Each(Rgba{}));
  EXPECT_EQ((drawn_from(faint + "<layer src='a.png'/>")[0, 0]), kA);
}

TEST(OpenRaster, RefusalsNameTheirCause) {
  const std::string start = "<image w='8' h='8'><stack>";
  std::string deep = start;
  for (int i = 0; i < 200; ++i) deep += "<stack>";
  const std::pair<std::string, const char*> cases[] = {
      {start + "<layer src='c.png'/></stack>", "c.png"},
      {start + "<layer src='a.png' x='left'/></stack>", "\"left\""},
      {start + "<layer src='a.png/></stack>", "malformed"},
      {start, "save the file again"},
      {"<image w='90000' h='90000'>", "--limit pixels"},
      {deep, "nested"}};
  for (const auto& [stack, word] : cases) {
    Warnings warnings;
    EXPECT_THAT(error_of(read(stack, warnings)), HasSubstr(word));
  }
}

TEST(OpenRaster, LayersAddUpToTheFlatPicture) {
  SKIP_WITHOUT_DATA();
  Warnings warnings;
  const Image drawn = composite(
      must(read_ora(must(read_file(data_path("art/parts/gbot.ora"))), decode_image, {}, warnings)));
  const Image flat = must(decode_image(must(read_file(data_path("art/parts/gbot.flat.png")))));
  ASSERT_EQ(drawn.cells.size(), flat.cells.size());
  int worst = 0;
  for (std::size_t i = 0; i < flat.cells.size(); ++i) {
    const Rgba p = drawn.cells[i], q = flat.cells[i];
    worst = std::max({worst, std::abs(p.a - q.a), std::abs(p.g * p.a - q.g * q.a) / 255});
  }
  EXPECT_LE(worst, 2);
}

std::vector<Path> stacked(const Path& names) {
  std::vector<FolderFile> files;
  for (const std::string& name : names) files.push_back({name, square(2)});
  Warnings warnings;
  std::vector<Path> paths;
  for (const ArtLayer& layer : must(read_layer_folder(files, decode_image, {}, warnings)).layers) {
    paths.push_back(layer.path);
  }
  return paths;
}

TEST(LayerFolder, NamesGiveTheOrderAndFoldersTheGroups) {
  EXPECT_EQ(stacked({"10 hat.PNG", "3 mouth/o.png", "2 body.png", "._2 body.png", "notes.txt",
                     "3 mouth/a.png"}),
            (std::vector<Path>{{"2 body"}, {"3 mouth", "a"}, {"3 mouth", "o"}, {"10 hat"}}));
  EXPECT_EQ(stacked({"hero_0000_hat.png", "hero_0001_body.png"}),
            (std::vector<Path>{{"body"}, {"hat"}}));
}

TEST(LayerFolder, TrimmedLayersAreRefused) {
  const FolderFile files[] = {{"1.png", square(2)}, {"2.png", square(3)}};
  Warnings warnings;
  EXPECT_THAT(error_of(read_layer_folder(files, decode_image, {}, warnings)),
              HasSubstr("untrimmed"));
}

}  // namespace
}  // namespace rigwright
