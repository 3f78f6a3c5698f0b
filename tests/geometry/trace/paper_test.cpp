#include <algorithm>
#include <random>

#include "geometry/trace/cut_out.hpp"
#include "math/vec.hpp"
#include "support/expect.hpp"

namespace rigwright {
namespace {

constexpr int kPhotoSide = 240;

/// The signed distance from a gingerbread figure, negative inside.
float from_doll(Vec2 p) {
  const auto limb = [&](Vec2 a, Vec2 b, float radius) {
    return distance(p, nearest_on_segment(p, a, b)) - radius;
  };
  return std::min({limb({120, 52}, {120, 52}, 22), limb({120, 95}, {120, 130}, 27),
                   limb({55, 110}, {120, 85}, 10), limb({185, 70}, {120, 92}, 10),
                   limb({108, 140}, {90, 200}, 11), limb({132, 140}, {150, 200}, 11)});
}

struct Photo {
  /// The share of the light that the outline takes.
  float pencil = 0.6F;
  bool broken = false, shadow = false, ruled = false, table = false, caption = false;
};

Image photograph(const Photo& photo) {
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): a repeatable test
  const auto line = [](float away) { return std::clamp(1.4F - std::abs(away), 0.0F, 1.0F); };
  Image image(kPhotoSide, kPhotoSide);
  for (int i = 0; i < kPhotoSide * kPhotoSide; ++i) {
    const int row = i / kPhotoSide;
    const Vec2 p{static_cast<float>(i % kPhotoSide), static_cast<float>(row)};
    float light = 0.95F - p.x / 900 + static_cast<float>(random() % 9) / 250;
    if (photo.shadow) light *= 1 - 0.4F * smoothstep((p.y - 0.5F * p.x - 70) / 5);
    if (photo.ruled) light *= 1 - 0.2F * line(std::remainder(p.y + 0.06F * p.x, 17.0F));
    if (photo.caption && p.x > 180 && p.x < 215)
      light *= 1 - line(p.y - 215 - 4 * std::sin(p.x / 2));
    if (!photo.broken || row % 47 > 5) light *= 1 - photo.pencil * line(from_doll(p));
    const bool off = photo.table && (p.x < 12 + p.y / 20 || p.y > 228 || p.y < 8);
    const Vec3 colour = (off ? Vec3{130, 80, 40} : Vec3{245, 238, 220}) * light;
    image.cells[i] = {static_cast<std::uint8_t>(colour.x), static_cast<std::uint8_t>(colour.y),
                      static_cast<std::uint8_t>(colour.z), 255};
  }
  return image;
}

TEST(Paper, ADrawingIsCutOutWhateverTheLightThePaperAndThePencil) {
  const std::vector<Photo> photos{
      {},
      {.pencil = 0.14F, .shadow = true},
      {.broken = true},
      {.pencil = 0.3F, .ruled = true},
      {.table = true, .caption = true},
      {.pencil = 0.4F, .broken = true, .shadow = true, .ruled = true, .table = true}};
  for (std::size_t n = 0; n < photos.size(); ++n) {
    const Image cut = must(cut_out(photograph(photos[n]))).image;
    float both = 0, either = 0;
    for (int y = 0; y < kPhotoSide; ++y) {
      for (int x = 0; x < kPhotoSide; ++x) {
        const bool drawn = from_doll({x * 1.0F, y * 1.0F}) < 1.4F, kept = cut[x, y].a > 127;
        both += drawn && kept;
        either += drawn || kept;
      }
    }
    EXPECT_GT(both / either, 0.88F) << "photo " << n;
    EXPECT_EQ((cut[120, 190].a), 0) << "between the legs of photo " << n;
    EXPECT_GT((cut[120, 52].b), 225) << "the paper of photo " << n;
  }
}

TEST(Paper, ABlankSheetIsSaidToHaveNoFigure) {
  for (const Photo photo : {Photo{.pencil = 0, .shadow = true}, Photo{.pencil = 0, .ruled = true},
                            Photo{.pencil = 0, .table = true}}) {
    EXPECT_THAT(error_of(cut_out(photograph(photo))), HasSubstr("no figure"));
  }
}

}  // namespace
}  // namespace rigwright
