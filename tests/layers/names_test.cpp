#include "layers/names.hpp"

#include "support/expect.hpp"

namespace rigwright::layers {
namespace {

TEST(LayerNames, AreReadInAnyStyle) {
  struct Case {
    std::vector<std::string> path;
    LayerKind kind;
    std::optional<int> rank;
    int side;
  };
  const std::vector<Case> cases{{{"upper_arm_L"}, LayerKind::arm, 0, -1},
                                {{"RightForearm"}, LayerKind::arm, 1, 1},
                                {{"leftleg.001"}, LayerKind::leg, {}, -1},
                                {{"LHand"}, LayerKind::arm, 2, -1},
                                {{"Arm R", "lower"}, LayerKind::arm, 1, 1},
                                {{"左手"}, LayerKind::arm, 2, -1},
                                {{"sword arm"}, LayerKind::arm, {}, 0},
                                {{"arm plate"}, LayerKind::armour, {}, 0},
                                {{"hand with sword"}, LayerKind::arm, 2, 0},
                                {{"tail fin"}, LayerKind::tail, {}, 0},
                                {{"Голова"}, LayerKind::head, {}, 0},
                                {{"Épée"}, LayerKind::held, {}, 0},
                                {{"腕右"}, LayerKind::arm, {}, 1},
                                {{"Background"}, LayerKind::background, {}, 0},
                                {{"Background copy"}, LayerKind::unknown, {}, 0},
                                {{"Paper"}, LayerKind::background, {}, 0},
                                {{"old paper texture 2"}, LayerKind::background, {}, 0},
                                {{"paper doll", "Layer 7"}, LayerKind::unknown, {}, 0},
                                {{"Eyelashes"}, LayerKind::headgear, {}, 0},
                                {{"branches"}, LayerKind::branch, {}, 0},
                                {{"dresses"}, LayerKind::garment, {}, 0},
                                {{"body", "Layer 7"}, LayerKind::unknown, {}, 0},
                                {{"mouths", "S"}, LayerKind::mouth, {}, 0},
                                {{"knight's layers", "Layer 7"}, LayerKind::unknown, {}, 0},
                                {{"harmless"}, LayerKind::unknown, {}, 0}};
  for (const Case& each : cases) {
    const Meaning meaning = meaning_of(each.path);
    EXPECT_TRUE(meaning.kind == each.kind && meaning.rank == each.rank && meaning.side == each.side)
        << path_text(each.path);
  }
}

TEST(LayerNames, ClosedEyesAreKnownInEachLanguage) {
  for (const char* name : {"Ojos cerrados", "yeux fermés", "Augen geschlossen", "Глаза Закрыты",
                           "目閉じ", "閉じ目", "闭眼"}) {
    const Meaning meaning = meaning_of(std::vector<std::string>{name});
    EXPECT_TRUE(meaning.kind == LayerKind::eye && meaning.is_closed) << name;
  }
}

TEST(LayerNames, ATagSetsTheModeAndIsNoPartOfTheLabel) {
  const auto mode = [](const std::vector<std::string>& path) { return meaning_of(path).mode; };
  EXPECT_TRUE(mode({"cape [Soft]"}) == LayerMode::soft);
  EXPECT_TRUE(mode({"#rigid tail"}) == LayerMode::rigid);
  EXPECT_TRUE(mode({"arm (bend)", "hand"}) == LayerMode::bending);
  EXPECT_TRUE(mode({"notes [ignore]", "hand [rigid]"}) == LayerMode::ignored);
  EXPECT_FALSE(mode({"soft light [copy"}));
  EXPECT_EQ(label_of("red [soft] cape (old)"), "red cape (old)");
}

}  // namespace
}  // namespace rigwright::layers
