#include "autorig/rigged.hpp"

namespace rigwright {
namespace {

/// A tip is read off the drawing's SVG, in pixels from its top left.
struct Specimen {
  std::string_view name;
  BodyPlan plan;
  Facing facing;
  /// It has `count` of these.
  BodyPart part;
  int count;
  std::vector<Vec2> tips;

  friend std::ostream& operator<<(std::ostream& out, const Specimen& each) {
    return out << each.name;
  }
};

Image mirrored_and_halved(const Image& image) {
  Image half(image.width / 2, image.height / 2);
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) half[x, y] = image[image.width - 1 - 2 * x, 2 * y];
  }
  return half;
}

float gap_to_a_tip(const Anatomy& anatomy, Vec2 place) {
  float least = anatomy.bounds.diagonal();
  for (const ChainLayout& chain : anatomy.chains) {
    if (chain.has_tip) least = std::min(least, distance(chain.joints.back(), place));
  }
  return least / anatomy.bounds.diagonal();
}

class ExampleArt : public testing::TestWithParam<Specimen> {};

TEST_P(ExampleArt, HasItsPlanAndAChainToEachTipAtAnySizeAndMirrored) {
  const Specimen& specimen = GetParam();
  const Image art = example_art(specimen.name);
  const Anatomy drawn = must(find_anatomy(art));
  const Anatomy mirrored = must(find_anatomy(mirrored_and_halved(art)));
  EXPECT_EQ(drawn.plan, specimen.plan);
  EXPECT_EQ(mirrored.plan, specimen.plan);
  EXPECT_EQ(drawn.facing, specimen.facing);
  EXPECT_EQ(mirrored.facing, specimen.facing == Facing::right ? Facing::left : Facing::front);
  EXPECT_GE(drawn.sureness, kSureEnough);
  EXPECT_EQ(std::ranges::count(drawn.chains, specimen.part, &ChainLayout::part), specimen.count);
  for (const Vec2 tip : specimen.tips) {
    EXPECT_LT(gap_to_a_tip(drawn, {tip.x, 512 - tip.y}), 0.06F) << tip;
    EXPECT_LT(gap_to_a_tip(mirrored, Vec2{512 - tip.x, 512 - tip.y} / 2), 0.06F) << tip;
  }
}

std::vector<Specimen> specimens() {
  using enum BodyPart;
  using enum BodyPlan;
  using enum Facing;
  return {
      {"fox", quadruped, right, leg, 4, {{84, 44}, {170, 470}, {245, 468}, {338, 470}, {405, 468}}},
      {"wizard", biped, front, arm, 2, {}},
      {"goldfish", fish, right, fin, 2, {}},
      {"bluebird", bird, right, wing, 2, {{130, 56}, {352, 46}, {500, 246}}},
      {"snake", serpent, right, tail, 1, {{30, 336}, {482, 160}}},
      {"octopus",
       radial,
       front,
       tentacle,
       6,
       {{88, 118}, {30, 304}, {98, 448}, {424, 140}, {482, 338}, {414, 478}}},
      {"flower", plant, front, branch, 2, {{92, 300}, {424, 258}, {256, 28}}}};
}

INSTANTIATE_TEST_SUITE_P(, ExampleArt, testing::ValuesIn(specimens()),
                         testing::PrintToStringParamName());

TEST(Anatomy, AShapeThatIsNoCreatureIsSaidToBeUnclear) {
  EXPECT_LT(must(find_anatomy(inked({{{50, 50}, {50, 50}, 40}}, 50, kFur))).sureness, kSureEnough);
  EXPECT_GE(must(find_anatomy(dog_picture())).sureness, kSureEnough);
}

TEST(Anatomy, LegsStartAtTheHemOfASkirtWithALineUpIt) {
  Sketch girl = person_sketch();
  girl.push_back({{42, 38}, {58, 38}, 11});
  Image picture = inked(girl, 200, kFur);
  for (int y = 100; y < 146; ++y) picture[99, y] = picture[100, y] = {40, 20, 20, 255};
  const Anatomy anatomy = must(find_anatomy(picture, {.plan = BodyPlan::biped}));
  EXPECT_EQ(std::ranges::count(anatomy.chains, BodyPart::leg, &ChainLayout::part), 2);
  for (const ChainLayout& chain : anatomy.chains) {
    if (chain.part != BodyPart::leg) continue;
    EXPECT_NEAR(chain.flesh[chain.buried].position.y, 2 * 27, 8);
  }
}

class AnyPlan : public testing::TestWithParam<int> {};

TEST_P(AnyPlan, MayBeForcedOnAShapeThatHasNoneOfItsParts) {
  const auto plan = static_cast<BodyPlan>(GetParam());
  for (const Image& shape : {inked({{{50, 50}, {50, 50}, 2}}, 50, kFur),
                             inked({{{5, 50.5F}, {95, 50.5F}, 0.4F}}, 100, kFur)}) {
    const Document document = must(rig_picture(shape, {}, {.plan = plan}));
    EXPECT_EQ(document.creature->plan, plan);
    EXPECT_EQ(document.creature->sureness, 1);
    EXPECT_FALSE(document.creature->chains.empty());
  }
}

INSTANTIATE_TEST_SUITE_P(, AnyPlan,
                         testing::Range(0, static_cast<int>(names_of(BodyPlan{}).size())));

TEST(Anatomy, ASlimeIsNoFish) {
  Image slime(72, 56);
  for (int y = 0; y < 52; ++y) {
    for (int x = 0; x < 72; ++x) {
      const Vec2 place(x, y);
      if (length(Vec2{(place.x - 36) / 32, (place.y - 50) / 46}) > 1) continue;
      const bool is_eye = std::min(distance(place, {27, 30}), distance(place, {45, 30})) < 3;
      slime[x, y] = is_eye ? Rgba{0, 0, 0, 255} : Rgba{60, 190, 225, 255};
    }
  }
  EXPECT_EQ(must(find_anatomy(slime)).plan, BodyPlan::other);
}

}  // namespace
}  // namespace rigwright
