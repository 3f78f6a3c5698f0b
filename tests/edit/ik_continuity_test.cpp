#include "ik_rigs.hpp"

namespace rigwright::ik_rigs {
namespace {

TEST(IkContinuity, PartWeightKeepsItsArcPastHalfATurnAndPastAWholeOne) {
  for (const bool hinged : {false, true}) {
    Document document = chain(1, "auto", R"(,"weight":0.25)");
    if (hinged)
      document =
          edited(R"({"do":"limit","bone":"b0","hinge":[0,0,1],"angle":[-180,180]})", document);
    Instance instance = playing(document);
    for (int angle = 45; angle < 800; angle += 5) {
      lead(instance, "goal", xyz(70 * direction(radians(angle))));
      ASSERT_TRUE(near(place_of(instance, "b1"), xyz(40 * direction(radians(angle) / 4)), 0.01F))
          << angle;
    }
  }
}

TEST(IkContinuity, FullWeightForgetsTheTurnsThatItMade) {
  Instance instance =
      playing(edited(R"({"do":"key","clip":"c","property":"arm.weight","time":0,"value":1}
{"do":"key","clip":"c","property":"arm.weight","time":2,"value":1}
{"do":"key","clip":"c","property":"arm.weight","time":3,"value":0})",
                     chain(1, "auto")));
  widest_step(instance, 60, [](float t) { return xyz(70 * direction(4.5F * kPi * t)); });
  instance.advance_to(2.5);
  EXPECT_TRUE(near(place_of(instance, "b1"), xyz(40 * direction(kPi / 4)), 0.01F));
}

TEST(IkContinuity, LongLimbWithAPoleDoesNotFlicker) {
  // Both targets move under 6 units a tick.
  const auto round = [](float t) { return xyz(100 * direction(2 * kPi * t)); };
  const auto past = [](float t) { return lerp(Vec3{200, 0, 0}, Vec3{0, 250, 0}, t); };
  // In 3D a limb must also swing round its pole, as two bones of the same reach do in closed form.
  Document pair = chain(2, "auto", R"(,"pole":"pole")");
  pair.space = Space::solid;
  pair.find("b1")->offset.x = pair.find("b2")->offset.x = 80;
  Instance swinging = playing(pair);
  const float swing = widest_step(swinging, 120, round);
  for (const std::string_view solver : kSolvers) {
    for (const Space space : {Space::flat, Space::solid}) {
      Document document = chain(4, solver, R"(,"pole":"pole","cushion":0.05)");
      document.space = space;
      Instance circling = playing(document), passing = playing(document);
      EXPECT_LT(widest_step(circling, 120, round), space == Space::flat ? 8 : swing) << solver;
      EXPECT_LT(widest_step(passing, 60, past), 12) << solver;
    }
  }
}

TEST(IkContinuity, HandOnASharedSpineFadesInAndOutWithoutAJump) {
  for (const std::string_view solver : kSolvers) {
    Document document =
        edited(R"({"do":"add","kind":"bone","name":"arm0","parent":"b2","offset":[0,-20]}
{"do":"add","kind":"bone","name":"arm1","parent":"arm0","offset":[0,-40]}
{"do":"add","kind":"bone","name":"hand","parent":"arm1","offset":[0,-40]}
{"do":"add","kind":"point","name":"cup","offset":[70,-70]}
{"do":"set","property":"b3.offset","value":[0,20]}
{"do":"set","property":"b4.offset","value":[0,40]}
{"do":"set","property":"b5.offset","value":[0,40]})",
               chain(5, solver));
    document = edited(
        text(
            R"({{"do":"ik","name":"other","root":"b0","tip":"hand","target":"cup","solver":"{}"}})",
            solver),
        document);
    Instance instance =
        playing(edited(R"({"do":"key","clip":"c","property":"other.weight","time":0,"value":0}
{"do":"key","clip":"c","property":"other.weight","time":1,"value":1}
{"do":"key","clip":"c","property":"other.weight","time":2,"value":0})",
                       document));
    EXPECT_LT(widest_step(instance, 130, [](float) { return Vec3{70, 70, 0}; }), 6) << solver;
    EXPECT_TRUE(near(place_of(instance, "b5"), Vec3{70, 70, 0}, 0.02F)) << solver;
  }
}

TEST(IkContinuity, OutOfReachUnderAnUnevenParentIsNearestInTheWorld) {
  // The tip can be anywhere within an ellipse.
  const Vec3 goal{300, 300, 0};
  for (const int bones : {2, 3}) {
    float least = INFINITY;
    for (int tenth = 0; tenth < 900; ++tenth) {
      const Vec2 way = direction(radians(tenth / 10.0F)) * (40.0F * bones);
      least = std::min(least, distance(goal, Vec3{2 * way.x, way.y / 2, 0}));
    }
    for (const std::string_view solver : kSolvers) {
      const Document document = edited(R"({"do":"set","property":"stage.scale","value":[2,0.5]}
{"do":"set","property":"goal.offset","value":[300,300]})",
                                       chain(bones, solver));
      EXPECT_NEAR(distance(shown_at_rest(document, text("b{}", bones)).origin, goal), least, 0.01F)
          << solver;
    }
  }
}

}  // namespace
}  // namespace rigwright::ik_rigs
