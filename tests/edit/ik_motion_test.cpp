#include "ik_rigs.hpp"
#include "support/property.hpp"

namespace rigwright::ik_rigs {
namespace {

TEST(IkMotion, SmoothTargetPathGivesASmoothPose) {
  for (const std::string_view solver : kSolvers) {
    const Document document = chain(4, solver);
    for_all(
        [&] {
          // Once round the root, at under 4 units a tick.
          const float phase = any_float(0, 7), radius = any_float(60, 120),
                      depth = 30.0F * any_int(0, 1);
          Instance instance = playing(document);
          const float step = widest_step(instance, 240, [&](float t) {
            const float angle = phase + 2 * kPi * t;
            return xyz(direction(angle) * (radius + 15 * std::sin(2 * angle))) +
                   Vec3{0, 0, depth * std::cos(angle)};
          });
          RC_LOG() << solver;
          RC_ASSERT(step < 9);
        },
        3);
  }
}

TEST(IkMotion, ElbowDoesNotFlipAsTheTargetSweepsThroughThePole) {
  for (const Space space : {Space::flat, Space::solid}) {
    for (const int bones : {2, 3}) {
      Document document = chain(bones, "auto", R"(,"pole":"pole")");
      document.space = space;
      Instance instance = playing(document);
      EXPECT_LT(widest_step(instance, 120, [](float t) { return xyz(60 * direction(kPi * t)); }), 9)
          << bones;
    }
  }
}

TEST(IkMotion, FlatElbowChangesSidesWhenThePoleItselfDoes) {
  Instance instance = playing(chain(2, "auto", R"(,"pole":"pole")"));
  EXPECT_TRUE(near(place_of(instance, "b1"), Vec3{0, 40, 0}, 0.01F));
  lead(instance, "pole", {100, 0, 0});
  EXPECT_TRUE(near(place_of(instance, "b1"), Vec3{40, 0, 0}, 0.01F));
}

TEST(IkMotion, ACushionKeepsTheKneeFromPoppingAtTheEdgeOfReach) {
  const auto outwards = [](float t) { return Vec3{lerp(60, 100, t), 0, 0}; };
  Instance hard = playing(chain(2, "auto"));
  Instance cushioned = playing(chain(2, "auto", R"(,"cushion":0.1)"));
  EXPECT_GT(widest_step(hard, 200, outwards), 2);
  EXPECT_LT(widest_step(cushioned, 200, outwards), 0.4F);
}

TEST(IkMotion, TargetOnTheRootOrABoneOfNoLengthGivesASteadyPose) {
  for (const std::string_view solver : kSolvers) {
    for (const int bones : {2, 3}) {
      Document document = chain(bones, solver, R"(,"pole":"pole")");
      for (const float first : {40.0F, 0.0F}) {
        document.find("b1")->offset.x = first;
        for (const Vec3 target : {Vec3{}, Vec3{10, 20, 0}}) {
          Instance instance = playing(document);
          EXPECT_LT(widest_step(instance, 10, [&](float) { return target; }), 0.01F)
              << solver << bones << first << target;
          EXPECT_TRUE(is_finite(rigs::world(instance, "b2")));
        }
      }
    }
  }
}

TEST(IkMotion, PoseComesBackToTheClipsAnswerAfterWandering) {
  for (const std::string_view solver : kSolvers) {
    const Document document = edited(R"({"do":"set","property":"b1.rotate","value":40}
{"do":"set","property":"b2.rotate","value":40}
{"do":"set","property":"goal.offset","value":[60,90]})",
                                     chain(4, solver));
    Instance instance = playing(document);
    widest_step(instance, 300,
                [](float t) { return Vec3{20, 90, 0} + xyz(40 * direction(10 * kPi * t)); });
    for (int tick = 0; tick < 60; ++tick) lead(instance, "goal", {60, 90, 0});
    EXPECT_TRUE(near(place_of(instance, "b2"), shown_at_rest(document, "b2").origin, 0.05F))
        << solver;
  }
}

TEST(IkMotion, ClipStillShapesAChainWhoseTipIsHeld) {
  const Document document = edited(R"({"do":"set","property":"goal.offset","value":[90,30]}
{"do":"key","clip":"c","property":"b1.rotate","time":0,"value":20}
{"do":"key","clip":"c","property":"b1.rotate","time":1,"value":120})",
                                   chain(4, "auto"));
  Instance instance = playing(document);
  const Vec3 before = place_of(instance, "b1");
  instance.advance_to(2);
  EXPECT_GT(distance(place_of(instance, "b1"), before), 10);
  EXPECT_TRUE(near(place_of(instance, "b4"), Vec3{90, 30, 0}, 0.01F));
}

TEST(IkMotion, ShowingFramesBetweenTicksChangesNoLaterFrame) {
  const Document document =
      edited(R"({"do":"key","clip":"c","property":"goal.offset","time":0,"value":[90,60]}
{"do":"key","clip":"c","property":"goal.offset","time":0.5,"value":[70,-80]})",
             chain(4, "fabrik", R"(,"pole":"pole")"));
  Instance watched = playing(document), unwatched = watched;
  for (int frame = 0; frame < 70; ++frame) {
    watched.advance_to(frame / 144.0);
    EXPECT_TRUE(near(place_of(watched, "b4"), place_of(watched, "goal"), 0.02F));
  }
  for (Instance* instance : {&watched, &unwatched}) instance->advance_to(0.5);
  EXPECT_EQ(watched.show().world, unwatched.show().world);
}

}  // namespace
}  // namespace rigwright::ik_rigs
