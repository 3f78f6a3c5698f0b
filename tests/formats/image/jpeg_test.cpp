#include "formats/image/image.hpp"
#include "jpeg_maker.hpp"
#include "png_maker.hpp"
#include "support/expect.hpp"

namespace rigwright {
namespace {

constexpr Rgba kOrange{230, 120, 20, 255};
constexpr Rgba kTeal{20, 140, 160, 255};

/// 64 by 32, orange on the left and teal on the right.
Image two_halves() {
  Image image(64, 32);
  for (std::size_t i = 0; i < image.cells.size(); ++i)
    image.cells[i] = i % 64 < 32 ? kOrange : kTeal;
  return image;
}

int gap(Rgba a, Rgba b) {
  return std::max(
      {std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

TEST(Jpeg, BaselineAndProgressiveKeepTheirColoursInEachSpace) {
  for (const J_COLOR_SPACE space : {JCS_YCbCr, JCS_RGB, JCS_CMYK, JCS_YCCK}) {
    for (const bool progressive : {false, true}) {
      const Image image = must(decode_image(JpegRecipe{space, progressive}.file(two_halves())));
      EXPECT_LE(gap(image[8, 16], kOrange), 2) << space;
      EXPECT_LE(gap(image[56, 16], kTeal), 2) << space;
    }
  }
}

TEST(Jpeg, BlackInkDarkensTheOthers) {
  const Image image = must(decode_image(JpegRecipe{JCS_CMYK}.file(Image(8, 8, {200, 100, 0, 51}))));
  EXPECT_LE(gap(image[4, 4], {40, 20, 0, 255}), 1);
}

TEST(Jpeg, GreyFillsAllThreeChannels) {
  // Rec. 601 luma: 0.299 * 230 + 0.587 * 120 + 0.114 * 20 = 141.5.
  const Image image = must(decode_image(JpegRecipe{JCS_GRAYSCALE}.file(two_halves())));
  EXPECT_LE(gap(image[8, 16], {141, 141, 141, 255}), 1);
}

TEST(Jpeg, APhonePhotoIsShownUprightEvenWithXmpFirst) {
  const JpegRecipe recipe{.markers = {{'h', 't', 't', 'p'}, exif_marker(exif_block(6, false))}};
  const Image image = must(decode_image(recipe.file(two_halves())));
  ASSERT_EQ(image.width, 32);
  EXPECT_EQ(must(measure_image(recipe.file(two_halves()))), std::pair(32, 64));
  EXPECT_LE(gap(image[16, 8], kOrange), 2);
  EXPECT_LE(gap(image[16, 56], kTeal), 2);
}

TEST(Jpeg, ACutIsReportedAndNothingIsPrinted) {
  testing::internal::CaptureStderr();
  for (const bool progressive : {false, true}) {
    const Bytes file = JpegRecipe{.progressive = progressive}.file(two_halves());
    for (std::size_t size = 3; size + 4 < file.size(); size += 7) {
      EXPECT_THAT(error_of(decode_image(ByteView(file).first(size))), HasSubstr("cut short"))
          << size;
    }
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Jpeg, StrayBytesBetweenMarkersAndAfterTheEndDoNoHarm) {
  const Bytes clean = JpegRecipe{}.file(two_halves());
  Bytes odd = clean;
  constexpr int kAfterJfifHeader = 20;
  odd.insert(odd.begin() + kAfterJfifHeader, {1, 2, 3});
  odd.insert(odd.end(), {4, 5, 6});
  EXPECT_TRUE(must(decode_image(odd)) == must(decode_image(clean)));
}

TEST(Jpeg, ALosslessOneIsExactAtEightBitsAndRefusedAtFewer) {
  const Image dark(8, 8, {15, 7, 0, 255});
  EXPECT_TRUE(must(decode_image(JpegRecipe{.lossless_bits = 8}.file(dark))) == dark);
  EXPECT_THAT(error_of(decode_image(JpegRecipe{.lossless_bits = 4}.file(dark))),
              HasSubstr("not of 8 bits"));
}

TEST(Jpeg, SizeIsCheckedFromTheHeader) {
  EXPECT_THAT(error_of(decode_image(JpegRecipe{}.file(two_halves()), {.pixels = 2047})),
              HasSubstr("--limit pixels=2048"));
}

}  // namespace
}  // namespace rigwright
