#include "base/encoding.hpp"
#include "ik_rigs.hpp"
#include "support/files.hpp"
#include "support/property.hpp"

namespace rigwright::ik_rigs {
namespace {

TEST(IkNode, ReachesUnderATurnedUnevenShearedOrMirroredParent) {
  for (const std::string_view solver : kSolvers) {
    for (const int bones : {2, 4}) {
      Document document = chain(bones, solver);
      for_all(
          [&] {
            const Affine parent = to_affine(any_transform());
            document.find("stage")->set_local(parent);
            const Vec3 target = normalized(any_vec3(1)) * any_float(20, 70);
            document.find("goal")->offset = parent * target;
            const Vec3 tip = shown_at_rest(document, text("b{}", bones)).origin;
            RC_ASSERT(distance(*inverse(parent) * tip, target) < 0.05F);
          },
          6);
    }
  }
}

TEST(IkNode, BendAndLimitsMirrorWithTheCharacter) {
  for (const std::string_view solver : kSolvers) {
    const Document mirrored = edited(R"({"do":"limit","bone":"b1","hinge":[0,0,1],"angle":[0,150]}
{"do":"set","property":"stage.scale","value":[-1,1]}
{"do":"set","property":"goal.offset","value":[-48,0]})",
                                     chain(2, solver));
    EXPECT_TRUE(near(shown_at_rest(mirrored, "b1").origin, Vec3{-24, -32, 0}, 0.05F)) << solver;
  }
}

TEST(IkNode, ReachesWhenItsOwnBonesAreScaledOrMirrored) {
  for (const Vec3 scale : {Vec3{-1, 1, 1}, Vec3{1.5F, -1.5F, 1.5F}, Vec3{1.3F, 0.7F, 1}}) {
    Document document = chain(2, "two_bone");
    document.find("b0")->scale = scale;
    document.find("b1")->scale = {1.2F, -1, 1};
    EXPECT_TRUE(near(shown_at_rest(document, "b2").origin, Vec3{40, 40, 0}, 0.01F)) << scale;
  }
}

TEST(IkNode, LimitsAreCountedFromTheRestPose) {
  const Document document = edited(R"({"do":"set","property":"b0.rotate","value":90}
{"do":"limit","bone":"b0","angle":[-30,30]})",
                                   chain(1, "auto"));
  EXPECT_TRUE(near(shown_at_rest(document, "b1").origin, xyz(40 * direction(radians(60))), 1e-3F));
}

TEST(IkNode, EverySolverBendsTowardsThePoleAndStaysInThePlane) {
  for (const std::string_view solver : kSolvers) {
    Document document = chain(3, solver, R"(,"pole":"pole")");
    document.find("goal")->offset = {90, 0, 0};
    for (const float side : {1.0F, -1.0F}) {
      document.find("pole")->offset.y = 100 * side;
      const Affine joint = shown_at_rest(document, "b2");
      EXPECT_GT(joint.origin.y * side, 10) << solver;
      EXPECT_TRUE(near(joint.linear.z, Vec3{0, 0, 1})) << solver;
    }
    document.find("pole")->offset = {0, 0, 100};
    EXPECT_GT(shown_at_rest(document, "b2").origin.z, 10) << solver;
  }
}

TEST(IkNode, AimTurnsOnlyTheRoot) {
  Instance instance = playing(chain(3, "aim"));
  EXPECT_TRUE(near(place_of(instance, "b3"), xyz(120 * direction(kPi / 4)), 1e-3F));
}

TEST(IkNode, StretchLengthensTheChainUpToItsShare) {
  Instance instance = playing(chain(2, "auto", R"(,"stretch":0.5)"));
  lead(instance, "goal", {0, 100, 0});
  EXPECT_TRUE(near(place_of(instance, "b2"), Vec3{0, 100, 0}, 0.01F));
  lead(instance, "goal", {0, 500, 0});
  EXPECT_TRUE(near(place_of(instance, "b2"), Vec3{0, 120, 0}, 0.01F));
}

TEST(IkNode, KeyedWeightBlendsWithTheClip) {
  Instance instance =
      playing(edited(R"({"do":"key","clip":"c","property":"b0.rotate","time":0,"value":-15}
{"do":"key","clip":"c","property":"arm.weight","time":0,"value":0}
{"do":"key","clip":"c","property":"arm.weight","time":1,"value":1})",
                     chain(1, "auto")));
  for (const float time : {0.0F, 0.25F, 1.0F}) {
    instance.advance_to(time);
    EXPECT_TRUE(
        near(place_of(instance, "b1"), xyz(40 * direction(radians(lerp(-15, 45, time)))), 1e-3F));
  }
}

TEST(IkNode, ChainsThatShareASpineAreSolvedTogether) {
  Document document =
      edited(R"({"do":"add","kind":"bone","name":"elbow","parent":"b2","offset":[0,-30]}
{"do":"add","kind":"bone","name":"hand","parent":"elbow","offset":[30,0]}
{"do":"add","kind":"point","name":"cup","offset":[70,50]}
{"do":"set","property":"goal.offset","value":[20,110]}
{"do":"ik","name":"other","root":"b0","tip":"hand","target":"cup"})",
             chain(4, "auto"));
  EXPECT_TRUE(near(shown_at_rest(document, "b4").origin, Vec3{20, 110, 0}, 0.02F));
  EXPECT_TRUE(near(shown_at_rest(document, "hand").origin, Vec3{70, 50, 0}, 0.02F));

  document.find("other")->weight = 0;
  const Vec3 carried = shown_at_rest(document, "hand").origin;
  document.find("other")->weight = 0.5F;
  EXPECT_TRUE(near(shown_at_rest(document, "b4").origin, Vec3{20, 110, 0}, 0.02F));
  EXPECT_TRUE(
      near(shown_at_rest(document, "hand").origin, lerp(carried, {70, 50, 0}, 0.5F), 0.02F));
}

TEST(IkNode, MistakesGetAClearError) {
  const Document document = chain(3, "auto");
  const auto refuses = [&](std::string_view script, const std::string& why) {
    EXPECT_THAT(script_error(script, document), HasSubstr(why));
  };
  refuses(R"({"do":"ik","name":"x","root":"b2","tip":"b1","target":"goal"})",
          "is not above its tip");
  refuses(R"({"do":"ik","name":"x","root":"b1","tip":"b1","target":"goal"})",
          "is not above its tip");
  refuses(R"({"do":"set","property":"arm.solver","value":"two_bone"})", "there are 3");
  refuses(R"({"do":"set","property":"arm.target","value":"b2"})", "would move with the chain");
  refuses(R"({"do":"limit","bone":"b1","angle":[40,10]})", "[least, greatest]");
  refuses(R"({"do":"limit","bone":"b1","hinge":[0,0,0]})", "has no direction");
  refuses(R"({"do":"limit","bone":"b1","angle":[0,9],"swing":30})", "either a hinge");
  refuses(R"({"do":"remove","node":"goal"})", "arm");
}

TEST(BakeIk, PlainKeysPlayAsTheSolverDid) {
  for (const int depth : {0, 50}) {
    const Document live = edited(
        text(R"({{"do":"key","clip":"c","property":"goal.offset","time":0,"value":[-60,60,0]}}
{{"do":"key","clip":"c","property":"goal.offset","time":1,"value":[-120,-60,{}]}})",
             depth),
        chain(3, "auto", R"(,"stretch":0.3,"cushion":0.2)"));
    Instance solved = playing(live);
    Instance keyed = playing(edited(R"({"do":"bake_ik","clip":"c","fps":60}
{"do":"remove","node":"arm"})",
                                    live));
    for (int half_tick = 0; half_tick <= 120; ++half_tick) {
      for (Instance* instance : {&solved, &keyed}) instance->advance_to(half_tick / 120.0);
      EXPECT_TRUE(
          near(place_of(keyed, "b3"), place_of(solved, "b3"), half_tick % 2 == 0 ? 0.02F : 0.3F));
    }
  }
}

TEST(BakeIk, SwitchesTheSolverOffInThatClipAlone) {
  const Document baked = edited(R"({"do":"key","clip":"c","property":"goal.offset","time":1}
{"do":"bake_ik","clip":"c"})",
                                chain(2, "auto"));
  Instance instance = playing(baked);
  lead(instance, "goal", {0, -50, 0});
  EXPECT_TRUE(near(place_of(instance, "b2"), Vec3{40, 40, 0}, 0.01F));
  EXPECT_EQ(baked.find("arm")->weight, 1);
}

Instance play_example(const std::string& name) {
  return playing(edited(decode_text(must(read_file(source_path("examples/" + name))))));
}

TEST(IkExamples, ChainFollowsItsTargetWhileThatIsInReach) {
  Instance instance = play_example("ik-chain.jsonl");
  for (int frame = 0; frame < 80; ++frame) {
    instance.advance(0.05);
    const Vec3 goal = place_of(instance, "goal");
    if (length(goal) > 70 && length(goal) < 300) {
      EXPECT_TRUE(near(place_of(instance, "b4"), goal, 0.1F));
    }
  }
}

TEST(IkExamples, FigureKeepsItsFeetFlatOnTheSlope) {
  Instance instance = play_example("slope.jsonl");
  for (int frame = 0; frame < 60; ++frame) {
    instance.advance(0.05);
    const Affine onto_slope = *inverse(rigs::world(instance, "slope"));
    for (const char* node : {"nearFoot", "nearToe", "farFoot", "farToe"})
      EXPECT_NEAR((onto_slope * place_of(instance, node)).y, 12, 0.01F) << node;
  }
}

}  // namespace
}  // namespace rigwright::ik_rigs
