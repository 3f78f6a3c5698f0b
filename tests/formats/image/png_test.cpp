#include "formats/image/image.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "png_maker.hpp"
#include "support/expect.hpp"

namespace rigwright {
namespace {

using Samples = std::vector<int>;

/// 0 to 3, in a pattern with no symmetry.
int shade(int x, int y) { return (x * x + 3 * y + x * y) % 4; }

/// Four greys, of which the darkest is clear.
Image four_greys() {
  Image image(13, 9);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const auto level = static_cast<std::uint8_t>(85 * shade(x, y));
      image[x, y] = {level, level, level, static_cast<std::uint8_t>(level == 0 ? 0 : 255)};
    }
  }
  return image;
}

PngRecipe four_greys_as(PngRecipe::Type type, int depth) {
  PngRecipe recipe{13, 9, type, depth};
  recipe.samples = [=](int x, int y) {
    const int full = (1 << depth) - 1;
    const int level = type == PngRecipe::palette ? shade(x, y) : shade(x, y) * full / 3;
    Samples samples(type == PngRecipe::rgb || type == PngRecipe::rgba ? 3 : 1, level);
    if (type >= PngRecipe::grey_alpha) samples.push_back(level == 0 ? 0 : full);
    return samples;
  };
  if (type == PngRecipe::palette) {
    recipe.before = {{"PLTE", {0, 0, 0, 85, 85, 85, 170, 170, 170, 255, 255, 255}}, {"tRNS", {0}}};
  } else if (type < PngRecipe::grey_alpha) {
    recipe.before = {{"tRNS", Bytes(type == PngRecipe::rgb ? 6 : 2)}};
  }
  return recipe;
}

TEST(Png, EveryKindReadsAsPlainRgbaDoes) {
  using enum PngRecipe::Type;
  const std::vector<std::pair<PngRecipe::Type, int>> kinds{
      {grey, 2},        {grey, 4},    {grey, 8},    {grey, 16},   {rgb, 8},
      {rgb, 16},        {palette, 2}, {palette, 4}, {palette, 8}, {grey_alpha, 8},
      {grey_alpha, 16}, {rgba, 8},    {rgba, 16}};
  for (const auto& [type, depth] : kinds) {
    for (const bool interlaced : {false, true}) {
      PngRecipe recipe = four_greys_as(type, depth);
      recipe.interlaced = interlaced;
      EXPECT_TRUE(must(decode_image(recipe.file())) == four_greys())
          << "type " << +type << ", depth " << depth << ", interlaced " << interlaced;
    }
  }
}

TEST(Png, OneBitGreyIsOpaqueBlackAndWhite) {
  const PngRecipe recipe{2, 1, PngRecipe::grey, 1, false, [](int x, int) { return Samples{x}; }};
  EXPECT_EQ(must(decode_image(recipe.file())).cells,
            (std::vector<Rgba>{{0, 0, 0, 255}, {255, 255, 255, 255}}));
}

TEST(Png, EachExifOrientationIsShownUpright) {
  // The stored rows are 1 2 3 and 4 5 6. These are the rows that the EXIF standard shows.
  const std::vector<Samples> shown{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                   {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                   {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  for (std::uint8_t orientation = 1; orientation <= 8; ++orientation) {
    for (const bool early : {true, false}) {
      PngRecipe recipe{3, 2, PngRecipe::grey, 8};
      recipe.samples = [](int x, int y) { return Samples{1 + x + 3 * y}; };
      (early ? recipe.before : recipe.after).emplace_back("eXIf", exif_block(orientation, early));
      const Image image = must(decode_image(recipe.file()));
      Samples levels;
      for (const Rgba pixel : image.cells) levels.push_back(pixel.r);
      EXPECT_EQ(image.width, orientation <= 4 ? 3 : 2);
      EXPECT_EQ(must(measure_image(recipe.file())), std::pair(image.width, image.height));
      EXPECT_EQ(levels, shown[orientation - 1]) << "orientation " << +orientation;
    }
  }
}

TEST(Png, ExifThatIsCutShortChangesNothing) {
  const Bytes whole = exif_block(6);
  for (std::ptrdiff_t size = 0; size < 32; ++size) {
    PngRecipe recipe = four_greys_as(PngRecipe::rgba, 8);
    recipe.before.emplace_back("eXIf", Bytes(whole.begin(), whole.begin() + size));
    EXPECT_TRUE(must(decode_image(recipe.file())) == four_greys()) << size;
  }
}

TEST(Png, ACutAtAnyPlaceIsReportedAndNothingIsPrinted) {
  const Bytes file = four_greys_as(PngRecipe::palette, 4).file();
  testing::internal::CaptureStderr();
  for (std::size_t size = 4; size < file.size(); ++size) {
    EXPECT_THAT(error_of(decode_image(ByteView(file).first(size))), HasSubstr("cut short")) << size;
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Png, DamagedPixelsAreRefused) {
  Bytes file = four_greys_as(PngRecipe::rgba, 8).file();
  file[file.size() / 3] ^= 1;
  EXPECT_THAT(error_of(decode_image(file)), HasSubstr("the PNG cannot be read"));
}

TEST(Png, SizeIsCheckedFromTheHeader) {
  EXPECT_THAT(error_of(decode_image(PngRecipe{2'000'000'000, 2'000'000'000}.file())),
              HasSubstr("--limit pixels="));
  const Bytes file = four_greys_as(PngRecipe::rgba, 8).file();
  EXPECT_TRUE(decode_image(file, {.pixels = 13 * 9}));
  EXPECT_THAT(error_of(decode_image(file, {.pixels = 13 * 9 - 1})), HasSubstr("13 by 9"));
}

TEST(Png, WhatIsWrittenIsEightBitRgbaAndReadsBackExactly) {
  Image image = four_greys();
  image[1, 1] = {10, 20, 30, 0};
  image[2, 1] = {250, 3, 99, 7};
  const Bytes file = must(encode_png(image));
  EXPECT_EQ(Bytes(file.begin() + 24, file.begin() + 29), (Bytes{8, 6, 0, 0, 0}));
  EXPECT_TRUE(must(decode_image(file)) == image);
  EXPECT_THAT(error_of(encode_png(Image{})), HasSubstr("0 by 0"));
}

// libpng reads them, and checks their sums.
TEST(Png, RunsOfEveryLengthReadBackExactly) {
  Image image(300, 300);
  for (int y = 0; y < image.height; y += 2) {
    const auto level = static_cast<std::uint8_t>(y);
    std::fill_n(&image[0, y], y, Rgba{255, level, 128, 254});
    std::fill_n(&image[0, y + 1], y + 1, Rgba{3, 127, level, 255});
  }
  const Bytes file = must(encode_png(image));
  EXPECT_TRUE(must(decode_image(file)) == image);
  EXPECT_LT(file.size(), image.cells.size() / 10);
}

TEST(Png, BytesAsUnevenAsFibonaccisNumbersReadBackExactly) {
  // A Huffman tree of 22 such counts is 21 deep, and deflate allows 15. Twice over is two blocks.
  Bytes bytes;
  for (std::size_t level = 1, count = 1, next = 2; level <= 22; ++level) {
    bytes.insert(bytes.end(), count, static_cast<std::uint8_t>(level));
    count = std::exchange(next, next + count);
  }
  Image image(static_cast<int>(bytes.size()) / 2, 1);
  for (std::size_t x = 0; x < image.cells.size(); ++x) {
    const auto at = [&](std::size_t i) { return bytes[(4 * x + i) * 7919 % bytes.size()]; };
    image.cells[x] = {at(0), at(1), at(2), at(3)};
  }
  EXPECT_TRUE(must(decode_image(must(encode_png(image)))) == image);
}

}  // namespace
}  // namespace rigwright
