#include "mixer_rig.hpp"

namespace rigwright {
namespace {

struct MixerRoot : testing::Test, MixerRig {
  /// Each pass goes 4 along x, bobs, and makes `turn` radians about y.
  std::uint32_t add_stride(float turn = 0) {
    const Quat end = from_axis_angle({0, 1, 0}, turn);
    return add({.duration = 1, .loop = true},
               {{Plane::offset_x, kHips, {{0, {0, 9, 0}}, {0.5F, {2, 10, 0}}, {1, {4, 9, 0}}}},
                {Plane::orientation_x, kHips, {{0, as_value(Quat{})}, {1, as_value(end)}}}});
  }

  static Affine walked(Mixer& mixer, double from, double to, int frames) {
    Affine placement;
    for (int frame = 1; frame <= frames; ++frame) {
      mixer.set_clock(std::lerp(from, to, 1.0 * frame / frames));
      placement = placement * mixer.root_motion();
    }
    return placement;
  }

  Affine hips(Mixer& mixer, double time) {
    Transform local = posed(mixer, time).local(kHips);
    local.scale = {1, 1, 1};
    return rest_world[0] * to_affine(local);
  }
};

TEST_F(MixerRoot, TravelAddsUpAcrossLoopsAndThePoseStaysOnTheSpot) {
  const std::uint32_t clip = add_stride();
  for (const double speed : {1.0, -1.0}) {
    for (const int frames : {1, 7, 210}) {
      Mixer mixer(*this);
      mixer.set_root(RootMotionOptions{.node = kHips});
      mixer.play(clip, {.speed = speed});
      EXPECT_TRUE(near(walked(mixer, 0, 3.5, frames), translation(Vec3{14, 0, 0} * speed)));
      EXPECT_TRUE(near(hips(mixer, 3.5).origin, {0, 10, 0}));
    }
  }
}

TEST_F(MixerRoot, RiseIsTakenOnlyWhenAskedFor) {
  const std::uint32_t clip = add_stride();
  rest_pose().at(Plane::offset_y, kHips) = 9;
  Mixer mixer(*this);
  mixer.set_root(RootMotionOptions{.node = kHips, .rise = true});
  mixer.play(clip);
  EXPECT_TRUE(near(walked(mixer, 0, 0.5, 1).origin, {2, 1, 0}));
  EXPECT_TRUE(near(hips(mixer, 0.5).origin, {0, 9, 0}));
}

TEST_F(MixerRoot, FourQuarterTurnsWalkASquare) {
  const std::uint32_t clip = add_stride(kPi / 2);
  for (const int frames : {1, 50}) {
    Mixer mixer(*this);
    mixer.set_root(RootMotionOptions{.node = kHips, .turn = true});
    mixer.play(clip);
    const Affine half = walked(mixer, 0, 2, frames);
    EXPECT_TRUE(near(half.origin, {4, 0, -4}));
    EXPECT_TRUE(near(half * walked(mixer, 2, 4, frames), Affine{}));
  }
}

TEST_F(MixerRoot, PlacementAndPoseTogetherAreTheClipUnderAnyUprightParent) {
  const Quat tilt = from_axis_angle(normalized(Vec3{1, 2, 3}), 1);
  rest_pose().set_vec3(Plane::offset_x, kHips, {1, 2, 3});
  const std::uint32_t clip = add(
      {.duration = 1}, {{Plane::offset_x, kHips, {{0, {1, 2, 3}}, {1, {5, -4, 4}}}},
                        {Plane::orientation_x, kHips, {{0, {0, 0, 0, 1}}, {1, as_value(tilt)}}}});
  for (const float mirror : {1.0F, -1.0F}) {
    rest_world[0] =
        to_affine(Transform{{7, 0, 1}, from_axis_angle({1, 0, 0}, -kPi / 2), {2 * mirror, 2, 2}});
    Mixer plain(*this), split(*this);
    split.set_root(RootMotionOptions{.node = kHips, .turn = true});
    plain.play(clip);
    split.play(clip);
    const Affine placement = walked(split, 0, 0.8, 5);
    EXPECT_EQ(placement.origin.y, 0);
    EXPECT_GT(std::abs(placement.linear.x.z), 0.3F);
    EXPECT_TRUE(near(placement * hips(split, 0.8), hips(plain, 0.8)));
  }
}

TEST_F(MixerRoot, AFadeBlendsSpeedsAtAnyFrameRate) {
  const std::uint32_t walk = add_slide(kHips, 0, 1, 1, true);
  const std::uint32_t run = add_slide(kHips, 50, 52.5F, 0.5F, true);
  for (const int frames : {1, 60}) {
    Mixer mixer(*this);
    mixer.set_root(RootMotionOptions{.node = kHips});
    mixer.play(walk);
    mixer.play(run, {.fade = 1});
    EXPECT_NEAR(walked(mixer, 0, 2, frames).origin.x, (1 + 5) / 2.0F + 5, 1e-3F);
    EXPECT_NEAR(x(mixer, 2), 0, 1e-5F);
  }
}

TEST_F(MixerRoot, ABlendSpaceBlendsStrides) {
  const std::uint32_t walk = add_slide(kHips, 0, 2, 2, true), run = add_slide(kHips, 0, 4, 1, true);
  Mixer mixer(*this);
  mixer.set_root(RootMotionOptions{.node = kHips});
  mixer.play_blend(std::array<BlendPoint, 2>{{{walk, 0}, {run, 1}}}, 0.5F);
  EXPECT_NEAR(walked(mixer, 0, 3, 9).origin.x, 2 * 3, 1e-4F) << "two strides of 3, in 1.5 s each";
}

TEST_F(MixerRoot, ALayerTakesOverOnlyTheTravelOrTheTurnThatItKeys) {
  const std::uint32_t walk = add_stride(), wheel = add_stride(kPi / 2);
  const std::uint32_t lean =
      add({.duration = 1}, {{Plane::orientation_x, kHips, {{0, as_value(about_z(0.3F))}}}});
  const std::uint32_t stay = add_slide(kHips, 0, 0);
  const auto travel_of = [&](std::uint32_t below, std::uint32_t above) {
    Mixer mixer(*this);
    mixer.set_root(RootMotionOptions{.node = kHips, .turn = true});
    mixer.play(below);
    mixer.play(above, {.layer = 1});
    return walked(mixer, 0, 1, 10);
  };
  EXPECT_TRUE(near(travel_of(walk, lean), translation({4, 0, 0})));
  EXPECT_TRUE(near(travel_of(wheel, stay), Affine{to_matrix(from_axis_angle({0, 1, 0}, kPi / 2))}));
}

TEST_F(MixerRoot, AnAngleTurnsARootWhoseZIsUp) {
  rest_world[0].linear = to_matrix(from_axis_angle({1, 0, 0}, -kPi / 2));
  const std::uint32_t clip = add({.duration = 1}, {{Plane::rotate, kHips, {{0, {0}}, {1, {90}}}}});
  Mixer mixer(*this);
  mixer.set_root(RootMotionOptions{.node = kHips, .turn = true});
  mixer.play(clip);
  EXPECT_TRUE(near(walked(mixer, 0, 1, 10).linear.x, Vec3{0, 0, -1}));
  EXPECT_TRUE(near(hips(mixer, 1), rest_world[0]));
}

TEST_F(MixerRoot, LayersThatLeaveTheRootAloneDoNotSlowIt) {
  const std::uint32_t walk = add_stride(), wave = add_slide(kArm, 0, 1);
  const std::uint32_t sway = add_slide(kHips, 0, 1);
  Mixer mixer(*this);
  mixer.set_root(RootMotionOptions{.node = kHips});
  mixer.play(walk);
  mixer.play(wave, {.layer = 1});
  mixer.play(sway, {.layer = 2});
  mixer.set_mask(2, kChest);
  mixer.play(sway, {.layer = 3, .mix = Mix::add});
  EXPECT_NEAR(walked(mixer, 0, 1, 3).origin.x, 4, 1e-5F);
  EXPECT_NEAR(x(mixer, 1), 1, 1e-5F) << "the additive sway stays in the pose";
}

}  // namespace
}  // namespace rigwright
