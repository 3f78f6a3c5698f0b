#include "kernels/skin/skin.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"

namespace rigwright {
namespace {

constexpr Vec3 kElbow{3, 2, 0};

/// A shoulder at the origin, and below it an elbow.
struct Arm {
  Binding binding = bind_joints({0, 1}, {Affine{}, translation(-kElbow)}, std::array{-1, 0});
  PaletteBuilder builder{2};

  Palette dual(const Affine& shoulder, Transform elbow) {
    elbow.offset += kElbow;
    return builder.dual(binding, std::array{shoulder, shoulder * to_affine(elbow)}, true);
  }
};

/// The position, normal and tangent of a vertex that has `share` of its weight on the elbow.
std::array<Vec3, 3> carried(const Palette& palette, float share, Vec3 position,
                            Vec3 normal = {0, 1, 0}, Vec3 tangent = {1, 0, 0}) {
  const Weights weights{2, {0, 1}, {1 - share, share}};
  const SkinMesh mesh =
      pack_skin({.rest = {std::span(&position, 1), std::span(&normal, 1), std::span(&tangent, 1)},
                 .weights = &weights});
  std::array<std::array<float, kSkinBlock>, 9> f{};
  SkinPlanes planes;
  for (std::size_t i = 0; i < planes.size(); ++i) planes[i] = f[i].data();
  skin(mesh, mesh.rest, palette, planes);
  const auto vector = [&](std::size_t i) { return Vec3{f[i][0], f[i + 1][0], f[i + 2][0]}; };
  return {vector(0), vector(3), vector(6)};
}

Quat about_x(float angle) { return from_axis_angle({1, 0, 0}, angle); }

TEST(DualQuat, MovesAPointAsItsRotationAndOffsetDo) {
  for_all([] {
    const Quat turn = any_rotation();
    const Vec3 offset = any_vec3(5), point = any_vec3(5);
    const DualQuat q = normalized(to_dual_quat(turn, offset) * -3);
    RC_ASSERT(distance(q * point, to_matrix(turn) * point + offset) < 1e-4F);
  });
}

TEST(Twist, HalfATurnPinchesALinearBlendAndKeepsTheRadiusWithDualQuaternions) {
  Arm arm;
  const std::array world{Affine{}, Affine{to_matrix(about_x(kPi)), kElbow}};
  for (const float w : {0.0F, 0.25F, 0.5F, 0.9F, 1.0F}) {
    const Vec3 skin = kElbow + Vec3{0, 1, 0};
    EXPECT_NEAR(distance(carried(arm.builder.linear(arm.binding, world, true), w, skin)[0], kElbow),
                std::abs(1 - 2 * w), 1e-5F);
    EXPECT_NEAR(distance(carried(arm.builder.dual(arm.binding, world, true), w, skin)[0], kElbow),
                1, 1e-5F);
  }
}

TEST(DualSkinning, GoesTheShortWayRoundWhateverTheSigns) {
  for (const float sign : {1.0F, -1.0F}) {
    const std::array motions{to_dual_quat(about_z(radians(170)), {}),
                             to_dual_quat(about_z(radians(-170)), {}) * sign};
    EXPECT_TRUE(near(carried({.motions = motions}, 0.5F, {1, 0, 0})[0], Vec3{-1, 0, 0}));
  }
}

TEST(DualSkinning, BlendsScaleFirstAndThenTurns) {
  Arm arm;
  const Palette palette = arm.dual({}, {.rotation = about_x(radians(160)), .scale = {1, 3, 1}});
  EXPECT_TRUE(near(carried(palette, 0.5F, kElbow + Vec3{0, 1, 0})[0],
                   kElbow + rotate(about_x(radians(80)), {0, 2, 0})));
}

TEST(DualSkinning, AVertexOnOneJointFollowsItsMatrixAndABlendAtTheJointStaysThere) {
  for_all([] {
    Arm arm;
    const Affine shoulder = to_affine(any_transform());
    Transform elbow = any_transform();
    elbow.offset = {};
    const Palette palette = arm.dual(shoulder, elbow);
    const Affine forearm = shoulder * translation(kElbow) * to_affine(elbow) * translation(-kElbow);
    const Vec3 point = any_vec3(4);
    const float slack = 1e-4F * (1 + length(forearm * point) + length(forearm.origin));
    RC_ASSERT(distance(carried(palette, 1, point)[0], forearm * point) < slack);
    RC_ASSERT(distance(carried(palette, 0.4F, kElbow)[0], forearm * kElbow) < slack);
  });
}

TEST(DualSkinning, AMirroredOrResizedCharacterKeepsItsShape) {
  for_all([] {
    Arm arm;
    const Transform elbow{.rotation = from_rotation_vector(any_vec3(1.5F))};
    const Vec3 point = any_vec3(4);
    const auto plain = carried(arm.dual({}, elbow), 0.3F, point);
    const float size = any_float(0.01F, 100);
    const Affine placed = to_affine({.offset = any_vec3(size),
                                     .rotation = any_rotation(),
                                     .scale = {any_int(0, 1) ? size : -size, size, size}});
    const auto moved = carried(arm.dual(placed, elbow), 0.3F, point);
    RC_ASSERT(distance(moved[0], placed * plain[0]) < 1e-3F * size);
    RC_ASSERT(distance(moved[1], placed.linear * plain[1]) < 1e-3F * size);
  });
}

TEST(DualSkinning, FlatArtStaysFlatAcrossAMirroredJoint) {
  for_all([] {
    Arm arm;
    const Palette palette = arm.dual(to_affine(any_transform(true)), any_transform(true));
    RC_ASSERT(std::abs(carried(palette, 0.5F, xyz(any_vec2(4)))[0].z) < 1e-4F);
  });
}

TEST(DualSkinning, AJointScaledToNothingDrawsItsVerticesIn) {
  Arm arm;
  const Palette palette = arm.dual({}, {.scale = {0, 0, 0}});
  EXPECT_TRUE(near(carried(palette, 1, {9, 9, 9})[0], kElbow));
  EXPECT_TRUE(near(carried(palette, 0.5F, kElbow + Vec3{2, 0, 0})[0], kElbow + Vec3{1, 0, 0}));
}

TEST(DualSkinning, RemembersNothingOfEarlierFrames) {
  Arm fresh, used;
  for (int degrees = 0; degrees < 400; degrees += 20) {
    (void)used.dual(to_affine({.scale = {1, -2, 1}}), {.rotation = about_x(radians(degrees))});
  }
  const Affine shoulder = to_affine({.scale = {-1, 1, 1}});
  const Transform elbow{.rotation = about_x(radians(400)), .scale = {2, 1, 1}};
  EXPECT_EQ(carried(used.dual(shoulder, elbow), 0.5F, {1, 2, 3}),
            carried(fresh.dual(shoulder, elbow), 0.5F, {1, 2, 3}));
}

TEST(Normals, FollowTheInverseTransposeUnderUnevenScaleShearAndMirroring) {
  for_all([] {
    Arm arm;
    const Affine m = to_affine(any_transform());
    const std::array world{m, m * translation(kElbow)};
    const Vec3 normal = rotate(any_rotation(), {0, 0, 1});
    const Vec3 tangent = any_perpendicular(normal);
    const Palette palette = any_int(0, 1) ? arm.builder.linear(arm.binding, world, true)
                                          : arm.builder.dual(arm.binding, world, true);
    const auto result = carried(palette, 0.5F, {}, normal, tangent);
    RC_ASSERT(distance(normalized(result[1]), normalized(transpose(*inverse(m.linear)) * normal)) <
              1e-3F);
    RC_ASSERT(distance(normalized(result[2]), normalized(m.linear * tangent)) < 1e-3F);
  });
}

}  // namespace
}  // namespace rigwright
