#include "autorig/rigged.hpp"
#include "edit/script.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "motion/motions.hpp"

namespace rigwright {
namespace {

Document dog_rig() {
  const Image dog = dog_picture();
  return must(rig_picture(dog, {.width = 100, .height = 100, .file = must(encode_png(dog))}));
}

Result<Edited> try_correcting(const Document& rig, std::string_view script) {
  const auto decode = [](ByteView file) { return decode_image(file); };
  return run_script(rig, script, "test", {.decode_image = decode});
}

Document corrected(const Document& rig, std::string_view script) {
  return must(try_correcting(rig, script)).document;
}

TEST(Corrections, ANewPlanBringsItsMotionsAndKeepsTheUsersWork) {
  const Document keyed = corrected(
      dog_rig(), R"({"do":"key","clip":"walk","property":"body.rotate","time":0.1,"value":9}
{"do":"add","kind":"point","name":"shoe","parent":"leg_fore_near_foot","offset":[2,1]})");
  const Document fish = corrected(keyed, R"({"do":"creature","plan":"fish"})");
  EXPECT_NE(fish.find_clip("swim"), nullptr);
  EXPECT_EQ(fish.find_clip("run"), nullptr);
  EXPECT_TRUE(is_edited(*fish.find_clip("walk")));
  EXPECT_EQ(fish.find("leg_fore_near_foot"), nullptr);
  EXPECT_EQ(fish.pictures.size(), 1U);
  EXPECT_TRUE(near(place_of(fish, "shoe"), place_of(keyed, "shoe"), 1e-3F));
}

TEST(Corrections, TurningItRoundSwapsItsForelegsAndHindLegs) {
  const Document turned = corrected(dog_rig(), R"({"do":"creature","facing":"left"})");
  EXPECT_EQ(turned.creature->facing, Facing::left);
  EXPECT_LT(place_of(turned, "leg_fore_near_tip").x, place_of(turned, "leg_hind_near_tip").x);
}

TEST(Corrections, AMovedJointRemakesTheClipsAndOutlastsALasso) {
  const Document dog = dog_rig();
  const Vec2 knee = place_of(dog, "leg_fore_near_lower") + Vec2{1, 4};
  const Document moved = corrected(
      dog,
      text(R"({{"do":"move_joint","node":"leg_fore_near_lower","to":[{},{}]}})", knee.x, knee.y));
  EXPECT_FALSE(*moved.find_clip("walk") == *dog.find_clip("walk"));
  EXPECT_FALSE(is_edited(*moved.find_clip("walk")));

  const Document cut = corrected(
      moved, R"({"do":"cut_limb","limb":"tail","outline":[[0,54],[19,54],[19,90],[0,90]]})");
  EXPECT_NE(cut.creature->find("tail")->art, NodeId::none);
  EXPECT_TRUE(near(place_of(cut, "leg_fore_near_lower"), knee, 1e-3F));
  EXPECT_FALSE(is_edited(*cut.find_clip("walk")));
}

TEST(Corrections, ABrushedOutTailLosesItsBonesAndMayBeBroughtBack) {
  constexpr std::string_view kStroke =
      R"({{"do":"correct_cut_out","mesh":"skin","mode":"{}","path":[[13,60],[8,80]],"radius":8}})";
  const Document docked = corrected(dog_rig(), text(kStroke, "remove"));
  EXPECT_EQ(docked.creature->find("tail"), nullptr);
  EXPECT_TRUE(near(place_of(corrected(docked, text(kStroke, "keep")), "tail_tip"), {8, 82}, 3));
}

TEST(Corrections, SayWhatIsWrongWithThem) {
  const Document dog = dog_rig();
  EXPECT_THAT(error_of(try_correcting(dog, R"({"do":"cut_limb","limb":"leg_left","outline":[]})")),
              HasSubstr("leg_fore_near"));
  EXPECT_THAT(error_of(try_correcting(
                  dog, R"({"do":"cut_limb","limb":"tail","outline":[[0,0],[3,0],[0,3]]})")),
              HasSubstr("holds none of the picture"));
  EXPECT_THAT(error_of(try_correcting({}, R"({"do":"creature","plan":"bird"})")),
              HasSubstr("no creature"));
}

}  // namespace
}  // namespace rigwright
