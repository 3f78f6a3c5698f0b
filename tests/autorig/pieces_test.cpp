#include "autorig/pieces.hpp"

#include "autorig/lasso.hpp"
#include "autorig/rigged.hpp"
#include "geometry/trace/colour.hpp"

namespace rigwright {
namespace {

constexpr Rgba kShade{120, 70, 50, 255};

Image overlaid(Image under, const Image& over) {
  for (std::size_t i = 0; i < under.cells.size(); ++i) {
    if (over.cells[i].a > 0) under.cells[i] = over.cells[i];
  }
  return under;
}

/// A beast that shows one leg of each pair, at x = 30 and x = 64.
Image two_legs_of_four() {
  const Sketch beast{{{32, 48}, {64, 48}, 12},
                     {{64, 50}, {78, 72}, 5},
                     {{80, 76}, {84, 76}, 11},
                     {{30, 42}, {30, 10}, 4},
                     {{64, 42}, {64, 10}, 4}};
  return with_eye(inked(beast, 100, kFur), {86, 79});
}

/// The pieces of a picture, by the names of their chains. The body's is `body`.
std::map<std::string, CutPiece> pieces_of(const Image& picture, const AnatomyHints& hints = {}) {
  const Anatomy anatomy = must(find_anatomy(picture, hints));
  const std::vector<std::string> names = chain_names(anatomy);
  std::map<std::string, CutPiece> named;
  for (const CutPiece& piece : cut_pieces(picture, anatomy, false)) {
    named[piece.chain ? names[*piece.chain] : "body"] = piece;
  }
  return named;
}

Rgba shown_by(const CutPiece& piece, int x, int y) {
  return piece.image.contains(x - piece.left, y - piece.top)
             ? piece.image[x - piece.left, y - piece.top]
             : Rgba{};
}

TEST(Pieces, DrawnInTheirOrderTheyAreThePictureAgain) {
  const Image fox = example_art("fox");
  std::vector<CutPiece> pieces = cut_pieces(fox, must(find_anatomy(fox)), false);
  ASSERT_EQ(pieces.size(), 5U);
  std::ranges::stable_sort(pieces, {}, &CutPiece::order);
  int wrong = 0;
  for (int y = 1; y < fox.height; y += 2) {
    for (int x = 1; x < fox.width; x += 2) {
      // Porter and Duff's "over", in red and alpha.
      float red = 0, alpha = 0;
      for (const CutPiece& piece : pieces) {
        const Rgba pixel = shown_by(piece, x, y);
        const float cover = static_cast<float>(pixel.a) / 255;
        red += (static_cast<float>(pixel.r) - red) * cover;
        alpha += (255 - alpha) * cover;
      }
      const Rgba drawn = fox[x, y];
      const float wanted = static_cast<float>(drawn.r * drawn.a) / 255;
      wrong +=
          std::abs(red - wanted) > 6 || std::abs(alpha - static_cast<float>(drawn.a)) > 6 ? 1 : 0;
    }
  }
  EXPECT_EQ(wrong, 0);
}

TEST(Pieces, LegsThatTouchPartAlongTheirColoursAndTheDarkerIsBehind) {
  const Image far = inked({{{24, 42}, {24, 11}, 4}, {{58, 42}, {58, 11}, 4}}, 100, kShade);
  const auto pieces = pieces_of(overlaid(far, two_legs_of_four()));
  for (const auto& [pair, x] : {std::pair{"hind", 30}, {"fore", 64}}) {
    const CutPiece& front = pieces.at(text("leg_{}_near", pair));
    const CutPiece& back = pieces.at(text("leg_{}_far", pair));
    EXPECT_LT(back.order, pieces.at("body").order);
    EXPECT_LT(back.order, front.order);
    EXPECT_EQ(shown_by(front, x - 3, 80), kFur);
    EXPECT_EQ(shown_by(front, x - 6, 80).a, 0);
    // What the near leg hid of the far one is filled in, in the far one's colour.
    EXPECT_LT(colour_gap(shown_by(back, x - 4, 80), kShade), 0.05F);
    EXPECT_EQ(shown_by(pieces.at("body"), x - 6, 80).a, 0);
  }
}

TEST(Pieces, ALoneLegOfAPairGetsADarkerCopyBehindIt) {
  const auto pieces = pieces_of(two_legs_of_four());
  const Rgba copy = shown_by(pieces.at("leg_hind_far"), 30, 80);
  EXPECT_EQ(copy.a, 255);
  EXPECT_LT(copy.r, 0.85F * kFur.r);
  EXPECT_LT(pieces.at("leg_hind_far").order, pieces.at("leg_hind_near").order);
}

TEST(Pieces, AnArmLassoedOffTheChestLeavesNoHoleAndNoGhost) {
  const Sketch body{{{50, 40}, {50, 62}, 14},
                    {{50, 84}, {50, 84}, 10},
                    {{45, 36}, {38, 7}, 4},
                    {{55, 36}, {62, 7}, 4}};
  const Image picture =
      overlaid(inked(body, 100, kFur), inked({{{50, 64}, {50, 40}, 3}}, 100, kShade));
  PartHint arm = must(limb_named("arm_near", BodyPlan::biped, Facing::right));
  arm.mask = pixels_within(picture, std::array<Vec2, 4>{{{47, 37}, {53, 37}, {53, 67}, {47, 67}}});
  const auto pieces = pieces_of(picture, {BodyPlan::biped, Facing::right, {arm}});
  EXPECT_EQ(shown_by(pieces.at("arm_near"), 50, 50), kShade);
  EXPECT_EQ(shown_by(pieces.at("body"), 50, 50), kFur);
}

}  // namespace
}  // namespace rigwright
