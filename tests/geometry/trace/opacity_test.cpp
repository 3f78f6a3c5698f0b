#include "geometry/trace/opacity.hpp"

#include "support/expect.hpp"

namespace rigwright {
namespace {

Image row_of_alphas(const std::vector<std::uint8_t>& alphas) {
  Image image(static_cast<int>(alphas.size()), 1);
  for (std::size_t i = 0; i < alphas.size(); ++i) image.cells[i].a = alphas[i];
  return image;
}

using Bits = std::vector<std::uint8_t>;

TEST(Opacity, AGlowIsSeenButNotSolidAndItsLastTraceIsNeither) {
  const Image image = row_of_alphas({255, 255, 80, 40, 16, 8, 1, 0});
  EXPECT_EQ(seen_pixels(image).cells, (Bits{1, 1, 1, 1, 1, 0, 0, 0}));
  EXPECT_EQ(solid_pixels(image).cells, (Bits{1, 1, 0, 0, 0, 0, 0, 0}));
  EXPECT_EQ(fringe_width(seen_pixels(image), solid_pixels(image)), 1.5F);
}

TEST(Opacity, AFaintSpeckIsNotSeenButAStrongOneIs) {
  EXPECT_EQ(seen_pixels(row_of_alphas({255, 255, 0, 40, 0, 64})).cells, (Bits{1, 1, 0, 0, 0, 1}));
}

TEST(Opacity, AGhostWithAnOpaqueEyeIsSolidAllOver) {
  const Image ghost = row_of_alphas({60, 60, 60, 255, 60, 60, 60});
  EXPECT_EQ(solid_pixels(ghost).cells, Bits(7, 1));
}

TEST(Opacity, NothingIsSeenInAClearPicture) {
  EXPECT_EQ(seen_pixels(Image(3, 1)).cells, Bits(3, 0));
}

TEST(Opacity, TheGlowsOfTwoLimbsAreParted) {
  Image image(100, 60);
  for (int i = 0; i < 100 * 60; ++i) {
    const int away = std::min(std::abs(i % 100 - 30), std::abs(i % 100 - 70)) - 10;
    image.cells[i].a = away <= 0 ? 255 : std::max(90 - 5 * away, 0);
  }
  const Mask seen = seen_pixels(image);
  int open = 0;
  for (int x = 40; x < 60; ++x) open += 1 - seen[x, 30];
  EXPECT_EQ(open, 1);
}

TEST(Opacity, AFarSpeckIsLeftOutAndANearOneKept) {
  Image image(300, 100);
  for (int y = 0; y < 100; ++y) std::fill_n(&image[0, y], 100, Rgba{0, 0, 0, 255});
  image[290, 50].a = image[105, 50].a = 255;
  EXPECT_EQ((seen_pixels(image)[290, 50]), 0);
  EXPECT_EQ((seen_pixels(image)[105, 50]), 1);
}

}  // namespace
}  // namespace rigwright
