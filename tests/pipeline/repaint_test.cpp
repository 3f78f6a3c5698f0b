#include "pipeline/repaint.hpp"

#include "document/artwork.hpp"
#include "formats/image/image.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "scenes.hpp"
#include "support/files.hpp"
#include "support/psd_file.hpp"

namespace rigwright {
namespace {

Codecs art_codecs() { return {decode_image, measure_image}; }

/// Two layers of one name, one of them two groups deep.
Input twins_file(int bits, int left = 4) {
  using Kind = PsdLayer::Kind;
  const PsdFile file{48,
                     48,
                     {{u"twin", {left, 4, Image(20, 30, {200, 40, 40, 255})}},
                      {.kind = Kind::group_start},
                      {.kind = Kind::group_start},
                      {u"twin", {left + 10, 10, Image(6, 6, {40, 40, 200, 255})}},
                      {.name = u"inner", .kind = Kind::group},
                      {.name = u"outer", .kind = Kind::group}},
                     bits};
  return {"twins.psd", file.bytes()};
}

Document rig_of_art(const Input& art) {
  Warnings warnings;
  return must(open_input(art, art_codecs(), {}, warnings)).document;
}

Result<Repainted> repainted_with(const Document& old, const Input& art) {
  Warnings warnings;
  return repaint(old, art, art_codecs(), {}, warnings);
}

TEST(LayeredInput, ADeepFileWithNestedTwinsGivesAMeshForEachAndImportsAgainUnchanged) {
  const Document document = rig_of_art(twins_file(16));
  EXPECT_EQ(document.pictures.size(), 2);
  EXPECT_NE(document.find("twin"), nullptr);
  EXPECT_NE(document.find("inner twin"), nullptr);
  const Repainted same = must(repainted_with(document, twins_file(8)));
  EXPECT_TRUE(same.report.empty() && same.document == document);
  EXPECT_TRUE(must(repainted_with(document, twins_file(16, 13))).report ==
              (RepaintReport{.shift = {9, 0}}));
}

TEST(LayeredInput, ColourAndLineWorkOfOneFigureAreCutAsOnePicture) {
  Image colour(96, 96);
  for (const PixelBox box : {PixelBox{38, 4, 20, 18},
                             {45, 20, 6, 8},
                             {36, 26, 24, 32},
                             {10, 28, 76, 6},
                             {36, 56, 8, 36},
                             {52, 56, 8, 36}}) {
    paint_patch(colour, {box.left, box.top, Image(box.width, box.height, {200, 40, 40, 255})});
  }
  const PsdFile file{
      96, 96, {{u"Colour", {0, 0, colour}}, {u"Lineart", {47, 30, Image(2, 20, {0, 0, 0, 255})}}}};
  const Input art{"hero.psd", file.bytes()};
  const Document document = rig_of_art(art);
  ASSERT_EQ(document.artwork->layers.size(), 1);
  EXPECT_GT(document.artwork->layers[0].meshes.size(), 2);
  EXPECT_TRUE(must(repainted_with(document, art)).report.empty());
}

TEST(LayeredInput, ARepaintThatCannotBeDoneSaysWhatToDo) {
  const Document layered = rig_of_art(twins_file(8));
  EXPECT_THAT(error_of(repainted_with(layered, {"flat.png", must(encode_png(small_figure()))})),
              HasSubstr("give layered art"));
  EXPECT_THAT(error_of(repainted_with(layered, {"flat.psd", PsdFile{48, 48}.bytes()})),
              HasSubstr("save it with them"));
  EXPECT_THAT(error_of(repainted_with({}, twins_file(8))), HasSubstr("not made from art"));

  EXPECT_TRUE(looks_like_repaint(layered, "art/Twins-v2.ora"));
  EXPECT_FALSE(looks_like_repaint(layered, "twinset.psd"));
}

}  // namespace
}  // namespace rigwright
