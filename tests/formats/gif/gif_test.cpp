#include "formats/gif/gif.hpp"

#include <random>

#include "formats/gif/palette.hpp"
#include "gif_player.hpp"
#include "support/expect.hpp"

namespace rigwright {
namespace {

Bytes gif_of(const std::vector<Image>& frames, const GifOptions& options = {}) {
  const GifMovie movie{frames[0].width, frames[0].height,
                       std::vector<std::uint16_t>(frames.size(), 4),
                       [&](std::size_t first, std::size_t count) {
                         return std::vector(frames.begin() + first, frames.begin() + first + count);
                       }};
  return must(encode_gif(movie, options));
}

Rgba opaque(int r, int g, int b) {
  return {static_cast<std::uint8_t>(r), static_cast<std::uint8_t>(g), static_cast<std::uint8_t>(b),
          255};
}

void fill(Image& image, int left, int top, int side, Rgba colour) {
  for (int y = top; y < top + side; ++y) std::fill_n(&image[left, y], side, colour);
}

/// Thousands of colours: red rises to the right and green downwards.
Image ramps() {
  Image image(128, 128);
  for (int y = 0; y < 128; ++y) {
    for (int x = 0; x < 128; ++x) image[x, y] = opaque(2 * x, 2 * y, 90);
  }
  return image;
}

TEST(Gif, AFewColoursAreExactAndAMovingShapeLeavesNoTrail) {
  for (const Rgba background : {Rgba{}, opaque(255, 255, 255)}) {
    std::vector<Image> frames(20, Image(140, 12, background));
    // Each frame has a colour of its own, one level from the last. The final one is empty.
    for (int i = 0; i < 19; ++i) fill(frames[i], 7 * i, i % 5, 6, opaque(100 + i, 7, 201));
    const Bytes file = gif_of(frames);
    const PlayedGif played = play_gif(file);
    EXPECT_TRUE(played.frames == frames);
    EXPECT_EQ(played.delays, std::vector(20, 4));
    EXPECT_TRUE(chars_of(file).contains("NETSCAPE2.0"));
  }
}

TEST(Gif, AMovieWithNothingInItIsClear) {
  const std::vector frames(2, Image(3, 3));
  EXPECT_TRUE(play_gif(gif_of(frames)).frames == frames);
}

TEST(Gif, SoftEdgesKeepTheirOwnColour) {
  Image edge(3, 1);
  edge.cells = {{250, 200, 0, 255}, {250, 200, 0, 128}, {250, 200, 0, 127}};
  EXPECT_EQ(play_gif(gif_of({edge})).frames[0].cells,
            (std::vector<Rgba>{{250, 200, 0, 255}, {250, 200, 0, 255}, {}}));
}

TEST(Gif, ABroadTranslucentAreaIsStippledToItsAlpha) {
  const Rgba fur = opaque(250, 200, 0);
  const Image shown = play_gif(gif_of({Image(32, 32, {250, 200, 0, 102})})).frames[0];
  EXPECT_NEAR(std::ranges::count(shown.cells, fur), 0.4 * 32 * 32, 16);
}

TEST(Gif, AFaintThinLineIsUnbroken) {
  Image faint(20, 20), expected(20, 20);
  for (int i = 0; i < 20; ++i) {
    faint[i, i] = {9, 9, 9, 50};
    expected[i, i] = opaque(9, 9, 9);
  }
  EXPECT_TRUE(play_gif(gif_of({faint})).frames[0] == expected);
}

TEST(Gif, AFeatheredEdgeOfSolidArtIsNotStippled) {
  Image soft(16, 16), expected(16, 16);
  for (int i = 0; i < 16 * 16; ++i) {
    const int alpha = std::clamp(500 - 60 * (i % 16), 0, 255);
    soft.cells[i] = {9, 9, 9, static_cast<std::uint8_t>(alpha)};
    if (alpha >= 128) expected.cells[i] = opaque(9, 9, 9);
  }
  EXPECT_TRUE(play_gif(gif_of({soft})).frames[0] == expected);
}

TEST(Gif, FlatFillsStayExactAmongThousandsOfColours) {
  Image image = ramps();
  const Rgba fur = opaque(131, 77, 93), eye = opaque(3, 250, 249);
  fill(image, 10, 10, 30, fur);
  fill(image, 80, 80, 3, eye);
  const Image shown = play_gif(gif_of({image})).frames[0];
  EXPECT_EQ(std::ranges::count(shown.cells, eye), 9);
  for (int i = 10; i < 40; ++i) EXPECT_EQ((shown[i, i]), fur);
}

TEST(Gif, GradientsDoNotBand) {
  // 255 colours cover these ramps in steps of 16 levels, so bands would be 4 out on average.
  const Image image = ramps();
  const Image shown = play_gif(gif_of({image})).frames[0];
  double total = 0;
  int blocks = 0;
  for (int top = 8; top < 120; top += 2) {
    for (int left = 8; left < 120; left += 2, ++blocks) {
      int error = 0;
      for (int i = 0; i < 4; ++i) {
        error += shown[left + i % 2, top + i / 2].g - image[left + i % 2, top + i / 2].g;
      }
      total += std::abs(error) / 4.0;
    }
  }
  EXPECT_LT(total / blocks, 2.5);
}

TEST(Gif, WhatIsStillDoesNotFlickerBesideWhatMoves) {
  std::vector frames(3, ramps());
  for (int i = 0; i < 3; ++i) fill(frames[i], 20 * i, 0, 20, opaque(0, 80 * i, 255));
  const PlayedGif played = play_gif(gif_of(frames));
  const auto below = [](const Image& image) { return std::span(image.cells).subspan(20 * 128); };
  for (const Image& frame : played.frames) {
    EXPECT_TRUE(std::ranges::equal(below(frame), below(played.frames[0])));
  }
}

TEST(Gif, BytesDependOnNeitherThreadsNorMemory) {
  std::vector frames(10, ramps());
  for (int i = 0; i < 10; ++i) fill(frames[i], 9 * i, 9 * i, 20, opaque(255, 9 * i, 0));
  const Bytes file = gif_of(frames, {.threads = 3});
  EXPECT_TRUE(gif_of(frames, {.threads = 1, .memory = 300'000}) == file);
}

TEST(Gif, SidesPastSixteenBitsAreRefused) {
  EXPECT_THAT(error_of(encode_gif({65536, 1, {4}})), HasSubstr("65535"));
}

TEST(Palette, SearchFindsTheNearestEntryFromAnyGuess) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat
  std::vector<gif::Rgb> colours(255);
  for (gif::Rgb& colour : colours) colour = random() & 0xFFFFFF;
  const gif::Palette palette(colours);
  for (int trial = 0; trial < 300; ++trial) {
    const gif::Rgb wanted = random() & 0xFFFFFF;
    const auto best = std::ranges::min_element(colours, {}, [&](gif::Rgb colour) {
      int sum = 0;
      for (int i = 0; i < 3; ++i) {
        const int error = gif::channel(colour, i) - gif::channel(wanted, i);
        sum += gif::kChannelWeights[i] * error * error;
      }
      return sum;
    });
    EXPECT_EQ(palette.nearest(wanted, random() % 255), best - colours.begin());
  }
}

}  // namespace
}  // namespace rigwright
