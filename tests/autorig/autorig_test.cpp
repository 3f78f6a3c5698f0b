#include <set>

#include "autorig/bind.hpp"
#include "autorig/joints.hpp"
#include "autorig/rigged.hpp"

namespace rigwright {
namespace {

std::vector<NodeId> bone_ids(const Document& document) {
  std::vector<NodeId> bones;
  for (const Node& node : document.nodes) {
    if (node.kind() == NodeKind::bone) bones.push_back(node.id);
  }
  return bones;
}

TEST(Autorig, ADogGetsNamedChainsThatEndAtItsTips) {
  const Document dog = rigged(dog_picture());
  EXPECT_EQ(dog.creature->plan, BodyPlan::quadruped);
  EXPECT_EQ(dog.creature->facing, Facing::right);
  const auto feet = [&](std::string_view pair) {
    const float a = place_of(dog, text("leg_{}_near_tip", pair)).x;
    const float b = place_of(dog, text("leg_{}_far_tip", pair)).x;
    return Vec2{std::min(a, b), std::max(a, b)};
  };
  EXPECT_TRUE(near(feet("hind"), {22, 38}, 4));
  EXPECT_TRUE(near(feet("fore"), {57, 72}, 4));
  EXPECT_TRUE(near(place_of(dog, "tail_tip"), {8, 82}, 3));
  EXPECT_TRUE(near(place_of(dog, "head_tip"), {95, 76}, 5));
  EXPECT_NEAR(place_of(dog, "body").y, 48, 3);
  EXPECT_EQ(place_of(dog, "root").y, 7);
}

TEST(Autorig, AnUprightFigureHasJointedLimbsAndEachBonePointsAtTheNext) {
  const Document person = rigged(person_sketch());
  EXPECT_EQ(person.creature->plan, BodyPlan::biped);
  EXPECT_TRUE(near(place_of(person, "arm_right_tip"), {16, 49}, 3));
  EXPECT_TRUE(near(place_of(person, "arm_left_tip"), {84, 49}, 3));
  for (const char* name : {"arm_left_lower", "arm_left_hand", "leg_right_foot", "head_tip"}) {
    const Node* node = person.find(name);
    ASSERT_NE(node, nullptr) << name;
    EXPECT_GT(node->offset.x, 2) << name;
    EXPECT_NEAR(node->offset.y, 0, 1e-3F) << name;
  }
  const BodyChain& leg = *person.creature->find("leg_left");
  EXPECT_EQ(person.find(leg.ik)->as<Ik>()->tip, leg.bones[2]);
  EXPECT_TRUE(person.find(leg.bones[1])->as<Bone>()->limit.has_value());
}

TEST(Autorig, AnEyeTellsTheHeadFromABushyTail) {
  const Sketch beast{{{35, 45}, {65, 45}, 11}, {{35, 40}, {35, 10}, 3}, {{65, 40}, {65, 10}, 3},
                     {{32, 48}, {18, 70}, 5},  {{68, 48}, {82, 70}, 5}, {{16, 74}, {16, 74}, 12},
                     {{84, 74}, {84, 74}, 12}};
  for (const float eye : {13.0F, 86.0F}) {
    const Document document = rigged(with_eye(inked(beast, 100, kFur), {eye, 75}));
    EXPECT_NEAR(place_of(document, "head_tip").x, eye, 12);
    EXPECT_NEAR(place_of(document, "tail_tip").x, 99 - eye, 12);
  }
}

TEST(Autorig, JointsGoToABend) {
  std::vector<AxisPoint> elbow;
  for (int i = 0; i <= 90; ++i)
    elbow.push_back({{std::min(i, 30) + 0.0F, std::max(i - 30, 0) + 0.0F}});
  EXPECT_TRUE(near(autorig::place_joints(elbow, 2)[1], {30, 0}, 3));
  EXPECT_TRUE(near(autorig::place_joints(elbow, 3)[2], {30, 30}, 3));
}

TEST(Autorig, ABlobARingALineAndOnePixelEachGetThreeBones) {
  Image ring = inked({{{50, 50}, {50, 50}, 40}}, 50, kFur);
  for (int i = 0; i < 400; ++i) ring[15 + i % 20, 15 + i / 20] = {};
  Image dot(3, 3);
  dot[1, 1] = kFur;
  for (const Image& image : {inked({{{50, 50}, {50, 50}, 40}}, 50, kFur), ring, dot,
                             inked({{{5, 50.5F}, {95, 50.5F}, 0.4F}}, 100, kFur)}) {
    EXPECT_GE(bone_ids(rigged(image)).size(), 3U);
  }
}

TEST(Autorig, ASnakeGetsBonesAllAlongIt) {
  const Document snake = rigged(Sketch{{{8, 15}, {90, 15}, 4},
                                       {{90, 15}, {90, 50}, 4},
                                       {{90, 50}, {10, 50}, 4},
                                       {{10, 50}, {10, 85}, 4},
                                       {{10, 85}, {90, 85}, 4}});
  EXPECT_GE(bone_ids(snake).size(), 12U);
}

TEST(Autorig, TheBindPoseIsThePictureAsDrawn) {
  const Document dog = rigged(dog_sketch());
  for (const Node& node : dog.nodes) {
    if (node.as<Mesh>() == nullptr) continue;
    for (const Joint& joint : node.as<Mesh>()->joints) {
      EXPECT_TRUE(near(dog.rest_world(joint.node) * joint.inverse_bind, Affine{}, 1e-3F));
    }
  }
  const Geometry& geometry = *skin_of(dog).primitives[0].geometry;
  for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
    EXPECT_TRUE(
        near(Vec2{geometry.uvs[i].x, 1 - geometry.uvs[i].y} * 100, xy(geometry.positions[i])));
  }
}

TEST(Autorig, TheTailIsSoftAndTheHeadBodyAndFeetAreFirm) {
  const Document dog = rigged(dog_picture());
  const std::vector<Vec3>& positions = skin_of(dog).primitives[0].geometry->positions;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const float softness = (*skin_of(dog).soft->softness)[i];
    const Vec3 at = positions[i];
    EXPECT_TRUE(at.x < 30 && at.y > 30 ? at.y < 75 || softness > 0.1F : softness == 0) << at;
  }
}

/// The name of the bone that wholly carries each vertex of the skin in a disc, or "" for a blend.
std::set<std::string> carriers(const Document& document, Vec2 centre, float radius) {
  const Mesh& skin = skin_of(document);
  const Weights& weights = *skin.primitives[0].weights;
  std::set<std::string> names;
  for (std::size_t i = 0; i < weights.values.size(); ++i) {
    const Vec3 place = skin.primitives[0].geometry->positions[i / weights.influences];
    if (distance(xy(place), centre) > radius || weights.values[i] < 1e-3F) continue;
    names.insert(
        weights.values[i] > 0.999F ? document.find(skin.joints[weights.joints[i]].node)->name : "");
  }
  return names;
}

TEST(Autorig, TheFaceGoesWhollyWithTheHead) {
  EXPECT_EQ(carriers(rigged(person_sketch()), {50, 93}, 9), std::set<std::string>{"head"});
}

TEST(Autorig, ADropInTheAirDoesNotWagWithTheTail) {
  Sketch wet = dog_sketch();
  wet.push_back({{22, 82}, {22, 82}, 2.5F});
  EXPECT_EQ(carriers(rigged(with_eye(inked(wet, 100, kFur), {86, 79})), {22, 82}, 6),
            std::set<std::string>{"body"});
}

TEST(Autorig, AFigureOnAPlainBackgroundIsCutOutAndKeepsItsOriginal) {
  const Document cut = rigged(inked(dog_sketch(), 100, kFur, {255, 255, 255, 255}));
  EXPECT_EQ(*cut.pictures[0].original, (Bytes{1, 2, 3}));
  EXPECT_EQ(must(decode_image(*cut.creature->picture)).cells[0].a, 0);

  const Document kept = rigged(dog_sketch());
  EXPECT_EQ(*kept.creature->picture, (Bytes{1, 2, 3}));
  EXPECT_TRUE(kept.pictures[0].original->empty());
}

TEST(Autorig, EveryPieceOfPixelArtStaysCrisp) {
  const Document dog = rigged(inked(dog_sketch(), 48, kFur));
  ASSERT_GT(dog.materials.size(), 1U);
  for (const Material& material : dog.materials) EXPECT_EQ(material.filter, Filter::nearest);
  for (const Picture& picture : dog.pictures) {
    for (const Rgba pixel : must(decode_image(*picture.file)).cells) {
      ASSERT_TRUE(pixel.a == 0 || pixel.a == 255) << picture.name;
    }
  }
}

TEST(Autorig, APictureWithNoFigureIsRefused) {
  EXPECT_THAT(error_of(rig_picture(Image(9, 9, kFur), {})), HasSubstr("one colour"));
  EXPECT_THAT(error_of(rig_picture(Image(9, 9), {})), HasSubstr("transparent"));
}

TEST(BindFlatMesh, BindingAgainChangesNothingAndAZeroScaleIsRefused) {
  Document dog = rigged(dog_picture());
  const NodeId skin = dog.find("skin")->id;
  must(bind_flat_mesh(dog, skin, bone_ids(dog)));
  Document again = dog;
  must(bind_flat_mesh(again, skin, bone_ids(dog)));
  EXPECT_TRUE(again == dog);

  again.find("tail_2")->scale.x = 0;
  EXPECT_THAT(error_of(bind_flat_mesh(again, skin, bone_ids(dog))), HasSubstr("\"tail_2\""));
  EXPECT_TRUE(skin_of(again) == skin_of(dog));
}

}  // namespace
}  // namespace rigwright
