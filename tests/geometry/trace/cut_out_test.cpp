#include "geometry/trace/cut_out.hpp"

#include <functional>
#include <random>

#include "geometry/trace/colour.hpp"
#include "geometry/trace/mask.hpp"
#include "support/expect.hpp"

namespace rigwright {
namespace {

constexpr int kSide = 160;
constexpr Rgba kWhite{255, 255, 255, 255}, kFur{200, 90, 30, 255}, kInk{20, 20, 30, 255};

/// Signed distance, negative inside.
using Shape = std::function<float(Vec2)>;

Shape disc(Vec2 centre, float radius) {
  return [=](Vec2 p) { return distance(p, centre) - radius; };
}

Shape stroke(Vec2 a, Vec2 b, float radius) {
  return [=](Vec2 p) { return distance(p, nearest_on_segment(p, a, b)) - radius; };
}

float coverage(const Shape& shape, int x, int y) {
  return std::clamp(0.5F - shape({x + 0.5F, y + 0.5F}), 0.0F, 1.0F);
}

Rgba opaque(Vec3 levels) { return with_levels(levels, 255); }

void draw(Image& image, const Shape& shape, Rgba colour) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const float share = coverage(shape, x, y);
      if (share > 0) image[x, y] = opaque(lerp(levels_of(image[x, y]), levels_of(colour), share));
    }
  }
}

Shape ball() { return disc({80, 80}, 70); }

Image ball_on(Rgba background) {
  Image image(kSide, kSide, background);
  draw(image, ball(), kFur);
  return image;
}

Image soft_ball(std::uint8_t haze) {
  Image image(kSide, kSide, kFur);
  for (int i = 0; i < kSide * kSide; ++i) {
    const auto alpha = static_cast<std::uint8_t>(255 * coverage(ball(), i % kSide, i / kSide));
    image.cells[i].a = std::max(alpha, haze);
  }
  return image;
}

float worst_alpha_error(const Image& cut, const Shape& shape) {
  float worst = 0;
  for (int i = 0; i < kSide * kSide; ++i) {
    const float expected = coverage(shape, i % kSide, i / kSide);
    worst = std::max(worst, std::abs(cut.cells[i].a / 255.0F - expected));
  }
  return worst;
}

int alpha_at(const Image& picture, int x, int y) { return must(cut_out(picture)).image[x, y].a; }

TEST(CutOut, APictureWithAlphaIsLeftAsItCame) {
  const CutOut cut = must(cut_out(soft_ball(0)));
  EXPECT_FALSE(cut.changed);
  EXPECT_FALSE(cut.pixel_art);
  EXPECT_TRUE(cut.image == soft_ball(0));
}

TEST(CutOut, HazeLeftByAnEraserIsCleared) {
  const CutOut cut = must(cut_out(soft_ball(3)));
  EXPECT_TRUE(cut.changed);
  EXPECT_EQ(cut.image.cells[0].a, 0);
  EXPECT_LT(worst_alpha_error(cut.image, ball()), 0.04F);
}

TEST(CutOut, SoftEdgesKeepNoHaloOfAnyBackground) {
  for (const Rgba background : {kWhite, Rgba{0, 0, 0, 255}, Rgba{0, 255, 0, 255}}) {
    const CutOut cut = must(cut_out(ball_on(background)));
    EXPECT_TRUE(cut.changed);
    EXPECT_LT(worst_alpha_error(cut.image, ball()), 0.07F);
    float halo = 0;
    for (const Rgba pixel : cut.image.cells) {
      halo = std::max(halo, contrast(levels_of(pixel), levels_of(kFur)) * pixel.a / 255);
    }
    EXPECT_LT(halo, 16);
  }
}

TEST(CutOut, ANoisyGradientIsAPlainBackground) {
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): a repeatable test
  Image image(kSide, kSide);
  for (int i = 0; i < kSide * kSide; ++i) {
    const auto grain = static_cast<float>(random() % 9) - 4;
    const int row = i / kSide;
    image.cells[i] = opaque({150 + 0.4F * row + grain, 190 + 0.3F * row - grain, 240});
  }
  draw(image, ball(), kFur);
  EXPECT_LT(worst_alpha_error(must(cut_out(image)).image, ball()), 0.15F);
}

TEST(CutOut, RingingBesideAnEdgeIsBackground) {
  Image image = ball_on({220, 220, 220, 255});
  for (int i = 0; i < kSide * kSide; ++i) {
    const int x = i % kSide, y = i / kSide;
    const float away = ball()({x + 0.5F, y + 0.5F});
    if (away < 1 || away > 7) continue;
    const float level = 220 + 14 * std::cos(2.4F * x) * std::cos(1.7F * y);
    image.cells[i] = opaque({level, level, level});
  }
  EXPECT_EQ(find_regions(visible_pixels(must(cut_out(image)).image)).regions.size(), 1U);
  EXPECT_LT(worst_alpha_error(must(cut_out(image)).image, ball()), 0.25F);
}

TEST(CutOut, AFigureMayRunOffTheBorder) {
  const Shape bust = disc({60, 140}, 75);
  Image image(kSide, kSide, kWhite);
  draw(image, bust, kFur);
  EXPECT_LT(worst_alpha_error(must(cut_out(image)).image, bust), 0.07F);
}

TEST(CutOut, AMarginOrAFrameDoesNotHideTheBackground) {
  for (const Rgba surround : {Rgba{}, kInk}) {
    Image image = ball_on(kWhite);
    for (int i = 0; i < kSide * kSide; ++i) {
      const int x = i % kSide, y = i / kSide;
      if (std::min({x, y, kSide - 1 - x, kSide - 1 - y}) < 3) image.cells[i] = surround;
    }
    EXPECT_LT(worst_alpha_error(must(cut_out(image)).image, ball()), 0.07F);
  }
}

TEST(CutOut, ASquareCreatureKeepsItsBody) {
  for (const Rgba body : {kWhite, kFur}) {
    Image image(kSide, kSide);
    for (int y = 5; y < 155; ++y) std::fill_n(&image[5, y], 150, body);
    draw(image, disc({50, 50}, 12), kInk);
    draw(image, disc({110, 50}, 12), kInk);
    draw(image, stroke({35, 110}, {125, 110}, 5), kInk);
    EXPECT_TRUE(must(cut_out(image)).image == image);
  }
}

TEST(CutOut, ACheckerboardIsBackgroundButAWhiteEyeOnItIsNot) {
  Image image(kSide, kSide, kWhite);
  for (int i = 0; i < kSide * kSide; ++i) {
    if ((i % kSide / 8 + i / kSide / 8) % 2 == 1) image.cells[i] = {204, 204, 204, 255};
  }
  draw(image, ball(), kFur);
  draw(image, disc({60, 45}, 13), kWhite);
  EXPECT_LT(worst_alpha_error(must(cut_out(image)).image, ball()), 0.3F);
}

TEST(CutOut, ACloseCropOnWhiteIsNotTurnedInsideOut) {
  const Shape face = disc({80, 80}, 100);
  Image image(kSide, kSide, kWhite);
  draw(image, face, kFur);
  EXPECT_LT(worst_alpha_error(must(cut_out(image)).image, face), 0.15F);
}

TEST(CutOut, AWhiteBustOnAColourIsTheFigure) {
  Image image(kSide, kSide, kFur);
  draw(image, disc({80, 160}, 82), kWhite);
  EXPECT_EQ(alpha_at(image, 80, 140), 255);
  EXPECT_EQ(alpha_at(image, 80, 20), 0);
}

TEST(CutOut, WhiteEyesAndBelliesStayOnAWhiteBackground) {
  Image image = ball_on(kWhite);
  draw(image, disc({60, 45}, 13), kWhite);
  draw(image, disc({66, 45}, 7), kInk);
  draw(image, stroke({70, 105}, {90, 105}, 26), kWhite);
  EXPECT_EQ(alpha_at(image, 52, 45), 255);
  EXPECT_EQ(alpha_at(image, 80, 105), 255);
}

TEST(CutOut, TheGapInsideAnArmOnAHipIsCleared) {
  Image image(kSide, kSide, kWhite);
  draw(image, stroke({45, 35}, {45, 125}, 28), kFur);
  draw(image, stroke({65, 30}, {135, 80}, 7), kFur);
  draw(image, stroke({135, 80}, {65, 130}, 7), kFur);
  EXPECT_EQ(alpha_at(image, 95, 80), 0);
}

TEST(CutOut, LineArtKeepsThePaperInsideIt) {
  Image image(kSide, kSide, kWhite);
  draw(image, stroke({10, 150}, {80, 10}, 1.5F), kInk);
  draw(image, stroke({80, 10}, {150, 150}, 1.5F), kInk);
  draw(image, stroke({150, 150}, {10, 150}, 1.5F), kInk);
  EXPECT_EQ(alpha_at(image, 80, 100), 255);
}

TEST(CutOut, AnyPocketOfAKeyColourIsCleared) {
  constexpr Rgba kGreen{0, 255, 0, 255};
  Image image = ball_on(kGreen);
  draw(image, disc({80, 80}, 10), kGreen);
  EXPECT_EQ(alpha_at(image, 80, 80), 0);
}

TEST(CutOut, PixelArtStaysCrispAtAnyEnlargement) {
  for (const float zoom : {1.0F, 7.5F, 10.0F}) {
    const auto side = static_cast<int>(40 * zoom);
    Image image(side, side, kWhite);
    for (int i = 0; i < side * side; ++i) {
      const int row = i / side;
      const float inside =
          disc({20, 20}, 16)({std::floor((i % side) / zoom), std::floor(row / zoom)});
      if (inside < 0) image.cells[i] = inside > -1 ? Rgba{150, 150, 155, 255} : kInk;
    }
    const CutOut cut = must(cut_out(image));
    EXPECT_TRUE(cut.pixel_art) << zoom;
    EXPECT_TRUE(visible_pixels(cut.image) == visible_pixels(cut.image, 255)) << zoom;
  }
}

TEST(CutOut, SaysWhyThereIsNoFigure) {
  EXPECT_THAT(error_of(cut_out(Image(9, 9))), HasSubstr("fully transparent"));
  EXPECT_THAT(error_of(cut_out(Image(1, 1, kFur))), HasSubstr("one colour"));
  EXPECT_THAT(error_of(cut_out(Image(90, 1, kWhite))), HasSubstr("one colour"));
  Image scenery(64, 64);
  for (int i = 0; i < 64 * 64; ++i) {
    scenery.cells[i] =
        opaque(Vec3{std::sin(i * 0.7F), std::sin(i * 1.9F), 0} * 127 + Vec3{128, 128, 0});
  }
  EXPECT_THAT(error_of(cut_out(scenery)), HasSubstr("erase the background"));
}

}  // namespace
}  // namespace rigwright
