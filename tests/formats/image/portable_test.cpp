#include "formats/image/portable/portable.hpp"

#include "base/files.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "jpeg_maker.hpp"
#include "png_maker.hpp"
#include "support/allocations.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace rigwright {
namespace {

namespace portable = codec::portable;

std::uint32_t scrambled(int x, int y, int channel) {
  return static_cast<std::uint32_t>((x + 3) * (y + 5) * (channel + 7)) * 0x9E3779B1U >> 16;
}

Image speckled(int width, int height) {
  Image image(width, height);
  for (int i = 0; i < width * height; ++i) {
    const auto byte = [&](int c) {
      return static_cast<std::uint8_t>(scrambled(i % width / 3, i / width / 2, c));
    };
    image.cells[i] = {byte(0), byte(1), byte(2), byte(3)};
  }
  return image;
}

TEST(PortableCodecs, EveryKindOfPngHasThePixelsThatLibpngGives) {
  using enum PngRecipe::Type;
  const std::vector<std::tuple<PngRecipe::Type, int, int>> kinds{
      {grey, 1, 1},    {grey, 4, 1},    {grey, 16, 1},      {rgb, 8, 3},  {rgb, 16, 3},
      {palette, 2, 1}, {palette, 4, 1}, {grey_alpha, 8, 2}, {rgba, 8, 4}, {rgba, 16, 4}};
  for (const auto& [type, depth, channels] : kinds) {
    for (const bool interlaced : {false, true}) {
      PngRecipe recipe{13, 3, type, depth, interlaced, [&](int x, int y) {
                         std::vector<int> samples(channels);
                         for (int c = 0; c < channels; ++c) {
                           samples[c] = x == 2 ? 0 : scrambled(x, y, c) % (1 << depth);
                         }
                         return samples;
                       }};
      if (type == palette) recipe.before = {{"PLTE", {1, 2, 3, 40, 50, 60, 7, 8, 9}}};
      if (type < grey_alpha) recipe.before.emplace_back("tRNS", Bytes(2 * channels));
      recipe.after = {{"eXIf", exif_block(6)}};
      const Bytes file = recipe.file();
      EXPECT_TRUE(must(portable::decode_png(file, {})) == must(decode_image(file)))
          << "type " << +type << ", depth " << depth << ", interlaced " << interlaced;
      EXPECT_EQ(must(portable::measure_png(file, {})), std::pair(3, 13));
    }
  }
}

TEST(PortableCodecs, AFilteredPngIsReadAndSoIsAWrittenOne) {
  const Bytes file = must(read_file(source_path("examples/puppet/art/head.png")));
  const Image image = must(portable::decode_png(file, {}));
  EXPECT_TRUE(image == must(decode_image(file)));
  EXPECT_TRUE(must(portable::decode_png(must(encode_png(image)), {})) == image);
}

TEST(PortableCodecs, EveryKindOfJpegHasThePixelsThatLibjpegGives) {
  for (const J_COLOR_SPACE space : {JCS_YCbCr, JCS_GRAYSCALE, JCS_RGB, JCS_CMYK, JCS_YCCK}) {
    for (const auto& [across, down] : {std::pair{1, 1}, {2, 1}, {1, 2}, {2, 2}, {4, 1}}) {
      for (const int variant : {0, 1, 2, 3}) {
        const JpegRecipe recipe{.space = space,
                                .progressive = variant % 2 == 1,
                                .markers = {exif_marker(exif_block(8))},
                                .sampling = std::pair(across, down),
                                .restart_interval = variant / 2 * 2};
        const Bytes file = recipe.file(speckled(variant == 2 ? 4 : 37, 22));
        EXPECT_TRUE(must(portable::decode_jpeg(file, {})) == must(decode_image(file)))
            << "space " << space << ", " << across << "x" << down << ", variant " << variant;
      }
    }
  }
}

TEST(PortableCodecs, AnOrientationBetweenScansTurnsNothingInEitherDecoder) {
  Bytes file = JpegRecipe{.progressive = true}.file(speckled(16, 8));
  const Image plain = must(decode_image(file));
  Bytes segment = exif_marker(exif_block(6));
  segment.insert(segment.begin(), {0xFF, 0xE1, 0, static_cast<std::uint8_t>(segment.size() + 2)});
  file.insert(file.begin() + chars_of(file).rfind("\xFF\xDA"), segment.begin(), segment.end());
  EXPECT_EQ(must(measure_image(file)), std::pair(16, 8));
  EXPECT_TRUE(must(decode_image(file)) == plain);
  EXPECT_TRUE(must(portable::decode_jpeg(file, {})) == plain);
}

TEST(PortableCodecs, ABaselineJpegMayLackItsEndMarkerButNoByteOfItsScan) {
  for (const int restart_interval : {0, 1}) {
    const Bytes file = JpegRecipe{.restart_interval = restart_interval}.file(speckled(17, 9));
    const Image whole = must(decode_image(file));
    for (std::size_t size = chars_of(file).rfind("\xFF\xDA"); size < file.size(); ++size) {
      const ByteView cut = ByteView(file).first(size);
      for (const Result<Image>& image : {decode_image(cut), portable::decode_jpeg(cut, {})}) {
        if (size + 2 >= file.size()) {
          EXPECT_TRUE(must(image) == whole);
        } else {
          EXPECT_FALSE(image) << size;
        }
      }
    }
  }
}

TEST(PortableCodecs, AProgressiveJpegThatEndsAfterItsFirstScanIsTheSameInBoth) {
  Bytes file = JpegRecipe{.progressive = true}.file(speckled(37, 22));
  // The second scan starts with its Huffman table, whose marker becomes the end of the picture.
  file.resize(chars_of(file).find("\xFF\xC4", chars_of(file).find("\xFF\xDA")) + 2);
  file.back() = 0xD9;
  EXPECT_TRUE(must(portable::decode_jpeg(file, {})) == must(decode_image(file)));
}

TEST(PortableCodecs, AnUnknownChunkIsRefusedOnlyIfItIsCriticalOrMisnamed) {
  PngRecipe recipe{1, 1, PngRecipe::grey, 8, false, [](int, int) { return std::vector{7}; }};
  for (const auto& [name, is_read] : {std::pair{"prIv", true}, {"PrIv", false}, {"p1Iv", false}}) {
    recipe.before = {{name, {1}}};
    EXPECT_EQ(decode_image(recipe.file()).has_value(), is_read);
    EXPECT_EQ(portable::decode_png(recipe.file(), {}).has_value(), is_read);
  }
}

using Chunks = std::vector<std::pair<std::string, Bytes>>;

/// Two pixels of a palette, with `before` ahead of them.
PngRecipe two_entries(Chunks before, Chunks after = {}) {
  const auto entry = [](int x, int) { return std::vector{x}; };
  return {2, 1, PngRecipe::palette, 8, false, entry, std::move(before), std::move(after)};
}

const Chunks::value_type kTwoReds{"PLTE", {10, 0, 0, 20, 0, 0}};

// The specification's rules on the order and number of chunks.
TEST(PortableCodecs, AnAncillaryChunkThatBreaksTheRulesIsPassedOverByBoth) {
  Bytes prefixed = exif_block(2);
  prefixed.insert(prefixed.begin(), {'E', 'x', 'i', 'f', 0, 0});
  for (const Chunks& chunks :
       {Chunks{{"tRNS", {1}}, kTwoReds}, Chunks{kTwoReds, {"tRNS", {1, 2, 3}}},
        Chunks{kTwoReds, {"tRNS", {255}}, {"tRNS", {1}}},
        Chunks{kTwoReds, {"eXIf", exif_block(1)}, {"eXIf", exif_block(2)}},
        Chunks{kTwoReds, {"eXIf", prefixed}}}) {
    const Bytes file = two_entries(chunks).file();
    const std::vector<Rgba> plain{{10, 0, 0, 255}, {20, 0, 0, 255}};
    EXPECT_EQ(must(decode_image(file)).cells, plain);
    EXPECT_EQ(must(portable::decode_png(file, {})).cells, plain);
  }
}

TEST(PortableCodecs, ACriticalChunkThatBreaksTheRulesIsRefusedByBoth) {
  // A whole zlib stream of the one row, but for its checksum. The recipe's own IDAT comes too late.
  const Chunks::value_type unsummed{"IDAT", {0x78, 0x01, 1, 3, 0, 0xFC, 0xFF, 0, 0, 1}};
  for (const PngRecipe& recipe :
       {two_entries({}, {kTwoReds}), two_entries({kTwoReds, kTwoReds}),
        two_entries({{"PLTE", Bytes(7)}}), two_entries({kTwoReds, {"IDAT", {}}, {"prIv", {}}}),
        two_entries({kTwoReds, unsummed, {"IDAT", {9, 9, 9, 9}}, {"prIv", {}}})}) {
    EXPECT_THAT(error_of(decode_image(recipe.file())), HasSubstr("cannot be read"));
    EXPECT_THAT(error_of(portable::decode_png(recipe.file(), {})), HasSubstr("cannot be read"));
  }
}

TEST(PortableCodecs, MoreRowsThanTheHeaderDeclaresAreRefusedByBoth) {
  // A zlib stream of two rows of zeros. The Adler-32 of six zeros is 0x00060001.
  const Bytes two_rows{0x78, 0x01, 1, 6, 0, 0xF9, 0xFF, 0, 0, 0, 0, 0, 0, 0, 6, 0, 1};
  PngRecipe recipe = two_entries({kTwoReds, {"IDAT", two_rows}, {"prIv", {}}});
  for (const std::uint32_t height : {1U, 2U}) {
    recipe.height = height;
    EXPECT_EQ(decode_image(recipe.file()).has_value(), height == 2);
    EXPECT_EQ(portable::decode_png(recipe.file(), {}).has_value(), height == 2);
  }
}

TEST(PortableCodecs, AWrongChecksumMattersToBothOnlyIfThePixelsNeedItsChunk) {
  const PngRecipe indexed = two_entries({kTwoReds});
  PngRecipe direct = indexed;
  direct.type = PngRecipe::rgb;
  direct.samples = [](int x, int) { return std::vector{x, 2, 3}; };
  for (const auto& [recipe, name, size, is_read] : {std::tuple{indexed, "PLTE", 6, false},
                                                    {direct, "PLTE", 6, true},
                                                    {direct, "IEND", 0, true}}) {
    Bytes file = recipe.file();
    file[chars_of(file).find(name) + 4 + size] ^= 1;
    EXPECT_EQ(decode_image(file).has_value(), is_read) << name;
    EXPECT_EQ(portable::decode_png(file, {}).has_value(), is_read) << name;
  }
}

TEST(PortableCodecs, AFileThatIsCutShortOrTooLargeIsRefused) {
  const Bytes png = must(encode_png(speckled(9, 9)));
  const Bytes jpeg = JpegRecipe{}.file(speckled(17, 17));
  for (std::size_t size = 0; size < png.size(); size += 5) {
    EXPECT_THAT(error_of(portable::decode_png(ByteView(png).first(size), {})), HasSubstr("cut"));
  }
  for (std::size_t size = 0; size + 8 < jpeg.size(); size += 31) {
    EXPECT_THAT(error_of(portable::decode_jpeg(ByteView(jpeg).first(size), {})), HasSubstr("cut"));
  }
  EXPECT_THAT(error_of(portable::decode_png(png, {.pixels = 80})), HasSubstr("9 by 9"));
  EXPECT_THAT(error_of(portable::decode_jpeg(jpeg, {.pixels = 80})), HasSubstr("17 by 17"));
}

TEST(PortableCodecs, AShortJpegThatDeclaresAHugeSizeCostsNothingInEitherDecoder) {
  Bytes jpeg = JpegRecipe{}.file(speckled(8, 8));
  const std::size_t frame = chars_of(jpeg).find("\xFF\xC0");
  jpeg[frame + 5] = jpeg[frame + 7] = 31;
  const std::size_t before = bytes_allocated();
  EXPECT_THAT(error_of(decode_image(jpeg)), HasSubstr("cut short"));
  EXPECT_THAT(error_of(portable::decode_jpeg(jpeg, {})), HasSubstr("cut short"));
  EXPECT_LT(bytes_allocated() - before, 2'000'000U);

  // A progressive picture of one colour is as short as one can be.
  const Bytes flat = JpegRecipe{.progressive = true}.file(Image(512, 512));
  EXPECT_TRUE(must(portable::decode_jpeg(flat, {})) == must(decode_image(flat)));
}

}  // namespace
}  // namespace rigwright
