#include "mixer_rig.hpp"

namespace rigwright {
namespace {

struct MixerCues : testing::Test, MixerRig {
  std::uint32_t add_steps(bool loop) {
    return add({.duration = 0.7F, .loop = loop, .events = {{0, "a"}, {0.1F, "b"}, {0.7F, "c"}}});
  }

  /// Event names, with `|` for the end of a pass and `.` for the end of a clip.
  static std::string heard_by(Mixer& mixer, double time) {
    mixer.set_clock(time);
    std::string heard;
    while (const std::optional<Cue> cue = mixer.next_cue()) {
      heard += cue->kind == Cue::Kind::event ? cue->name : cue->kind == Cue::Kind::loop ? "|" : ".";
    }
    return heard;
  }
};

TEST_F(MixerCues, EachEventComesOnceAtAnyFrameRate) {
  const std::uint32_t clip = add_steps(true);
  for (const int frames : {1, 2, 22, 66, 132, 317}) {
    Mixer mixer(*this);
    mixer.play(clip);
    std::string heard;
    for (int frame = 0; frame <= frames; ++frame) heard += heard_by(mixer, 2.2 * frame / frames);
    EXPECT_EQ(heard, "abc|abc|abc|ab") << frames << " frames";
  }
}

TEST_F(MixerCues, AnEventComesWhenTheClockReachesIt) {
  const std::uint32_t clip = add_steps(false);
  Mixer mixer(*this);
  mixer.play(clip);
  EXPECT_EQ(heard_by(mixer, 0), "a");
  EXPECT_EQ(heard_by(mixer, 0.0999), "");
  EXPECT_EQ(heard_by(mixer, 0.1), "b");
  EXPECT_EQ(heard_by(mixer, 50), "c.");
  EXPECT_EQ(heard_by(mixer, 60), "");
}

TEST_F(MixerCues, BackwardsTheyComeInReverse) {
  const std::uint32_t once = add_steps(false), loop = add_steps(true);
  Mixer mixer(*this);
  mixer.play(once, {.speed = -1});
  EXPECT_EQ(heard_by(mixer, 5), "cba.");
  mixer.play(loop, {.speed = -1});
  EXPECT_EQ(heard_by(mixer, 6.35), "cba|cb");
  mixer.set_speed(0, 1);
  EXPECT_EQ(heard_by(mixer, 7.02), "bc|a");
}

TEST_F(MixerCues, ALoopThatStartsAtItsFarEndHasFinishedNoPass) {
  const std::uint32_t clip = add_steps(true);
  Mixer backwards(*this), forwards(*this);
  backwards.play(clip, {.start = 0});
  backwards.set_speed(0, -1);
  EXPECT_EQ(heard_by(backwards, 0.75), "cba|c");
  forwards.play(clip, {.start = 0.7F});
  EXPECT_EQ(heard_by(forwards, 0.75), "abc|a");
}

TEST_F(MixerCues, ALaterStartSkipsWhatCameBefore) {
  const std::uint32_t clip = add_steps(true);
  Mixer mixer(*this);
  mixer.play(clip, {.start = 0.1});
  EXPECT_EQ(heard_by(mixer, 0.01), "b");
  mixer.play(clip, {.start = 7.3});
  EXPECT_EQ(heard_by(mixer, 0.42), "c|a");
}

TEST_F(MixerCues, APauseOnAnEventDoesNotRepeatIt) {
  const std::uint32_t clip = add_steps(true);
  Mixer mixer(*this);
  mixer.play(clip);
  EXPECT_EQ(heard_by(mixer, 0.1), "ab");
  mixer.set_speed(0, 0);
  EXPECT_EQ(heard_by(mixer, 1), "");
  mixer.set_speed(0, 1);
  EXPECT_EQ(heard_by(mixer, 1.1), "");
}

TEST_F(MixerCues, ASinglePoseEndsOnceEvenIfMarkedAsALoop) {
  const std::uint32_t clip = add({.loop = true, .events = {{0, "a"}}});
  Mixer mixer(*this);
  mixer.play(clip);
  EXPECT_EQ(heard_by(mixer, 1), "a.");
  EXPECT_EQ(heard_by(mixer, 2), "");
}

TEST_F(MixerCues, LayersAreMergedInOrderOfTimeAndSilentOnesSayNothing) {
  const std::uint32_t steps = add_steps(false);
  const std::uint32_t blink = add({.duration = 9, .events = {{0.8F, "x"}}});
  Mixer mixer(*this);
  mixer.play(steps);
  mixer.play(blink, {.layer = 2, .speed = 2});
  mixer.play(steps, {.layer = 4});
  mixer.set_weight(4, 0);
  Mixer copy = mixer;
  EXPECT_EQ(heard_by(mixer, 1), "abxc.");
  copy.set_clock(0.5);
  std::optional<Cue> cue;
  for (int i = 0; i < 3; ++i) cue = copy.next_cue();
  ASSERT_TRUE(cue);
  EXPECT_EQ(cue->clip, blink);
  EXPECT_EQ(cue->layer, 2U);
  EXPECT_NEAR(cue->time, 0.4, 1e-6);
}

TEST_F(MixerCues, PlayingInAnswerToACueLosesNone) {
  const std::uint32_t clip = add_steps(false);
  Mixer mixer(*this);
  mixer.play(clip);
  mixer.set_clock(1);
  int cues = 0;
  for (; mixer.next_cue(); ++cues) mixer.play(clip, {.fade = 0.2});
  EXPECT_EQ(cues, 4);
  EXPECT_EQ(heard_by(mixer, 1.15), "ab");
}

TEST_F(MixerCues, ABlendSpaceNeitherRepeatsNorSkipsAsItsParameterMoves) {
  const std::uint32_t walk = add({.duration = 1, .loop = true, .events = {{0.2F, "s"}}});
  const std::uint32_t run = add({.duration = 1, .loop = true, .events = {{0.6F, "S"}}});
  Mixer mixer(*this);
  mixer.play_blend(std::array<BlendPoint, 2>{{{walk, 0}, {run, 1}}}, 0);
  EXPECT_EQ(heard_by(mixer, 0.4), "s");
  mixer.set_blend_value(0, 1);
  EXPECT_EQ(heard_by(mixer, 1.4), "|");
  mixer.set_blend_value(0, 0);
  EXPECT_EQ(heard_by(mixer, 2.4), "s|s");
}

}  // namespace
}  // namespace rigwright
