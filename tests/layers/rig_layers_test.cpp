#include "layers/puppets.hpp"

#include "support/composite.hpp"

namespace rigwright::layers {
namespace {

Vec2 bone_place(const Document& document, std::string_view name) {
  const Node* node = document.find(name);
  if (node == nullptr) throw std::runtime_error(text("no node named {}", name));
  return xy(document.rest_world(node->id).origin);
}

TEST(RigLayers, JointsAreWhereLayersOverlapWithNamesOrWithout) {
  for (const Strokes& strokes : {soldier(), unnamed(soldier())}) {
    SCOPED_TRACE(strokes[0].path);
    const Document document = rigged_art(art_of(strokes));
    EXPECT_TRUE(document.creature->plan == BodyPlan::biped);
    EXPECT_TRUE(document.creature->facing == Facing::right);
    for (const auto& [bone, place] :
         std::vector<std::pair<std::string, Vec2>>{{"leg_near_upper", {90, 118}},
                                                   {"leg_near_lower", {90, 148}},
                                                   {"leg_near_foot", {86, 178}},
                                                   {"leg_far_lower", {114, 148}},
                                                   {"arm_near_upper", {86, 72}},
                                                   {"arm_near_lower", {68, 94}},
                                                   {"arm_far_hand", {148, 106}},
                                                   {"head", {101, 61}}}) {
      EXPECT_TRUE(near(bone_place(document, bone), y_up(place), 5)) << bone;
    }
    for (std::size_t i = 0; i < strokes.size(); ++i) {
      EXPECT_EQ(node_at(document, strokes[i].path).order, static_cast<float>(i));
    }
    EXPECT_EQ(bones_at(document, strokes[11].path), "head");
  }
}

TEST(RigLayers, FourLegsOfOneLayerEachMakeAQuadruped) {
  for (const Strokes& strokes : {hound(), unnamed(hound())}) {
    SCOPED_TRACE(strokes[0].path);
    const Document document = rigged_art(art_of(strokes));
    EXPECT_TRUE(document.creature->plan == BodyPlan::quadruped);
    EXPECT_TRUE(document.creature->facing == Facing::left);
    EXPECT_TRUE(near(bone_place(document, "leg_fore_near_upper"), y_up({58, 108}), 5));
    EXPECT_TRUE(near(bone_place(document, "leg_hind_far_tip"), y_up({146, 175}), 5));
    EXPECT_TRUE(near(bone_place(document, "tail_tip"), y_up({189, 57}), 5));
    EXPECT_TRUE(mesh_at(document, strokes[2].path).soft);
    EXPECT_NE(document.find_clip("walk"), nullptr);
  }
}

TEST(RigLayers, StraightLegsMayFoldForwardsAtTheFrontAndBackwardsBehind) {
  // The hound faces left, so a joint that points ahead folds anticlockwise.
  const Document document = rigged_art(art_of(hound()));
  const auto angles = [&](std::string_view bone) {
    return document.find(bone)->as<Bone>()->limit.value().angle.value();
  };
  EXPECT_GT(angles("leg_fore_near_lower").y, 90);
  EXPECT_LT(angles("leg_hind_near_lower").x, -90);
}

TEST(RigLayers, NoGapOpensAtAJointThatWasCutSquare) {
  const Document document = rigged_art(art_of(soldier()));
  Playing run(document, "run");
  for (int frame = 0; frame < 8; ++frame) {
    for (const auto& [upper, lower, place] :
         std::vector<std::tuple<std::string, std::string, Vec2>>{
             {"near leg/thigh", "near leg/shin", {85, 148}},
             {"near leg/thigh", "near leg/shin", {95, 148}},
             {"near arm/upper arm", "near arm/forearm", {72, 95}}}) {
      EXPECT_TRUE(near(run.place(node_at(document, upper), y_up(place), 0.08 * frame),
                       run.place(node_at(document, lower), y_up(place), 0.08 * frame), 1.5F))
          << lower;
    }
    // A hip may slide, so long as the thigh's round end still covers its socket.
    EXPECT_TRUE(near(run.place(node_at(document, "torso"), y_up({90, 118}), 0.08 * frame),
                     run.place(node_at(document, "near leg/thigh"), y_up({90, 118}), 0.08 * frame),
                     8));
  }
}

TEST(RigLayers, PropsRideOnOneBoneAndTagsOverrule) {
  Strokes strokes = soldier();
  // The sword lies across far more of the legs and the body than of the hand.
  strokes.push_back({"sword", {52, 126}, {140, 122}, 3});
  strokes.push_back({"hat", {88, 16}, {116, 16}, 7});
  strokes.push_back({"rope [soft]", {160, 112}, {190, 150}, 2});
  strokes.push_back({"notes [ignore]", {5, 5}, {30, 5}, 3});
  strokes.insert(strokes.begin(), {"cape", {84, 70}, {50, 160}, 12});
  stroke_named(strokes, "far leg/shin").path += " [rigid]";
  const Document document = rigged_art(art_of(strokes));
  EXPECT_EQ(bones_at(document, "sword"), "arm_near_hand");
  EXPECT_EQ(bones_at(document, "hat"), "head");
  EXPECT_EQ(bones_at(document, "far leg/shin [rigid]"), "leg_far_lower");
  EXPECT_THAT(bones_at(document, "cape"), HasSubstr("spine"));
  EXPECT_TRUE(mesh_at(document, "cape").soft);
  EXPECT_TRUE(mesh_at(document, "rope [soft]").soft);
  EXPECT_FALSE(mesh_at(document, "sword").soft);
  EXPECT_EQ(node_at(document, "rope [soft]").name, "rope");
  EXPECT_TRUE(layer_at(document, "notes [ignore]").meshes.empty());
}

TEST(RigLayers, ACommandMarksALayerAndBringsBackABackground) {
  Strokes strokes = soldier();
  strokes.insert(strokes.begin(), {"Layer 0", {100, 100}, {100, 101}, 150});
  Warnings notes;
  const Document plain = rigged_art(art_of(strokes), &notes);
  EXPECT_THAT(join(notes, "\n"), HasSubstr(R"("Layer 0" is a background)"));
  EXPECT_TRUE(layer_at(plain, "Layer 0").meshes.empty());

  const Document marked =
      after_script(plain, R"({"do":"mark_layer","layer":"near leg/shin","as":"rigid"}
{"do":"mark_layer","layer":"far leg/shin","as":"rigid"}
{"do":"mark_layer","layer":"far leg/shin","as":"bending"}
{"do":"mark_layer","layer":"torso","as":"soft"}
{"do":"mark_layer","layer":"eye","as":"ignored"}
{"do":"mark_layer","layer":"Layer 0","as":"rigid"})");
  EXPECT_EQ(bones_at(marked, "near leg/shin"), "leg_near_lower");
  EXPECT_EQ(bones_at(marked, "far leg/shin"), bones_at(plain, "far leg/shin"));
  EXPECT_TRUE(mesh_at(marked, "torso").soft);
  EXPECT_FALSE(node_at(marked, "eye").visible);
  EXPECT_LT(node_at(marked, "Layer 0").order, node_at(marked, "far arm/upper arm").order);
  EXPECT_THAT(
      error_of(run_script(plain, R"({"do":"mark_layer","layer":"foot","as":"soft"})", "test")),
      HasSubstr("2 layers are named"));
}

TEST(RigLayers, AlternativesBecomeSwitchesThatBlinkAndTalk) {
  Strokes strokes = soldier();
  stroke_named(strokes, "eye").path = "eyes/open";
  strokes.insert(strokes.begin() + 12, {{"eyes/shut", {109, 37}, {115, 37}, 1, false},
                                        {"mouth/a", {110, 52}, {114, 52}, 4, false},
                                        {"mouth/rest", {108, 52}, {117, 52}, 1}});
  const Document document = rigged_art(art_of(strokes));
  ASSERT_TRUE(document.find("mouth")->as<Switch>());
  EXPECT_EQ(document.find("mouth")->choice, 1);
  EXPECT_EQ(bones_at(document, "mouth/a"), "head");
  EXPECT_EQ(document.find("near arm"), nullptr);

  // It keys nothing but the switch, so it plays over any other clip.
  ASSERT_EQ(document.find_clip("blink")->tracks.size(), 1);
  Playing blink(document, "blink"), talk(document, "talk");
  EXPECT_TRUE(blink.shows("eyes/open", 0) && !blink.shows("eyes/shut", 0));
  EXPECT_TRUE(!blink.shows("eyes/open", 1.5) && blink.shows("eyes/shut", 1.5));
  EXPECT_TRUE(talk.shows("mouth/rest", 0) && talk.shows("mouth/a", 0.2));
}

TEST(RigLayers, ALooseClosedEyesLayerBlinksToo) {
  // In a folder of PNGs it cannot be hidden.
  for (const bool visible : {false, true}) {
    Strokes strokes = soldier();
    strokes.push_back({"eyes closed", {108, 38}, {116, 38}, 1, visible});
    const Document document = rigged_art(art_of(strokes));
    Playing blink(document, "blink");
    EXPECT_TRUE(blink.shows("eye", 0) && !blink.shows("eyes closed", 0));
    EXPECT_TRUE(!blink.shows("eye", 1.5) && blink.shows("eyes closed", 1.5));
    EXPECT_FALSE(node_at(document, "eyes closed").visible);
  }
}

TEST(RigLayers, TwoLayersWithOneNameEachGetAMeshThatCoversThem) {
  Strokes strokes = soldier();
  for (Stroke& stroke : strokes) stroke.path = "part";
  const LayeredArt art = art_of(strokes);
  const Document document = rigged_art(art);
  must(compile(document, {}));
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    const Lookup mesh(flat_of(*piece_at(document, document.artwork->layers[i].meshes.at(0))));
    int bare = 0;
    for_each_pixel(art.layers[i].pixels.box(), [&](int x, int y) {
      const Vec2 middle{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
      bare += strokes[i].covers(middle) && !mesh.under(y_up(middle)) ? 1 : 0;
    });
    EXPECT_EQ(bare, 0) << i;
  }
}

TEST(RigLayers, ArtThatIsNoCreatureStillOpens) {
  const Stroke dot{"a", {9.5F, 9.5F}, {9.5F, 9.6F}, 0.4F}, wash{"b", {100, 100}, {100, 101}, 150};
  for (const Strokes& strokes : {Strokes{}, Strokes{dot}, Strokes{wash}, Strokes{dot, wash, dot},
                                 Strokes{{"hidden", {9, 9}, {30, 9}, 4, false}}}) {
    const Document document = rigged_art(art_of(strokes));
    EXPECT_EQ(must(compile(document, {}))->surfaces.size(), strokes.size());
  }
}

TEST(RigLayers, LimbsThatTouchEachOtherAreToldApart) {
  // The legs graze each other, and nothing in their names says which is which.
  Strokes close = soldier();
  for (Stroke& stroke : close) {
    if (stroke.path.starts_with("far leg")) stroke.from.x -= 11, stroke.to.x -= 11;
    stroke.path.erase(0, stroke.path.find('/') + 1);
  }
  const Document twins = rigged_art(art_of(close));
  EXPECT_TRUE(near(bone_place(twins, "leg_near_foot"), y_up({86, 178}), 5));
  EXPECT_TRUE(near(bone_place(twins, "leg_far_lower"), y_up({103, 148}), 5));

  // Each hand hangs on the top of a leg.
  const Document plain = rigged_art(art_of(unnamed({{"", {120, 70}, {121, 122}, 6},
                                                    {"", {111, 116}, {112, 184}, 8},
                                                    {"", {100, 78}, {100, 106}, 20},
                                                    {"", {89, 116}, {88, 184}, 8},
                                                    {"", {100, 36}, {100, 42}, 22},
                                                    {"", {80, 70}, {79, 122}, 6}})));
  for (const char* arm : {"Layer 1", "Layer 6"})
    EXPECT_THAT(bones_at(plain, arm), HasSubstr("arm_"));
  for (const char* leg : {"Layer 2", "Layer 4"})
    EXPECT_THAT(bones_at(plain, leg), HasSubstr("leg_"));
}

TEST(RigLayers, LayersOfOneNameAreNamedWithTheirGroups) {
  const Document document = rigged_art(art_of(soldier()));
  EXPECT_EQ(node_at(document, "far leg/shin").name, "far leg shin");
  EXPECT_EQ(node_at(document, "near leg/shin").name, "near leg shin");
  EXPECT_EQ(node_at(document, "head").name, "head_art");
}

TEST(RigLayers, AnUnnamedCapeAndSwordAreNoPartOfALimb) {
  Strokes strokes = soldier();
  strokes.push_back({"", {52, 126}, {150, 122}, 3});
  strokes.insert(strokes.begin(), {"", {96, 80}, {66, 140}, 22});
  const Document document = rigged_art(art_of(unnamed(strokes)));
  EXPECT_TRUE(near(bone_place(document, "leg_near_upper"), y_up({90, 118}), 5));
  EXPECT_TRUE(near(bone_place(document, "leg_far_lower"), y_up({114, 148}), 5));
  EXPECT_TRUE(near(bone_place(document, "arm_far_lower"), y_up({130, 94}), 5));
  EXPECT_EQ(bones_at(document, "Layer 17"), "arm_near_hand");
}

TEST(RigLayers, AFinStaysOnAlongTheWholeSideThatHoldsIt) {
  const Document document = rigged_art(art_of({{"fin", {85, 68}, {115, 68}, 13},
                                               {"tail", {45, 100}, {12, 100}, 7},
                                               {"body", {70, 100}, {140, 100}, 22}}));
  for (const Clip& clip : document.clips) {
    Playing playing(document, clip.name);
    for (const Vec2 place : {y_up({86, 79}), y_up({114, 79})}) {
      EXPECT_TRUE(near(playing.place(node_at(document, "fin"), place, 0.3),
                       playing.place(node_at(document, "body"), place, 0.3), 1.5F))
          << clip.name;
    }
  }
}

TEST(RigLayers, AWholeLegMayBeCalledAFoot) {
  Strokes strokes = hound();
  for (const int leg : {0, 1, 4, 5}) strokes[leg].path = text("paw {}", leg);
  EXPECT_THAT(bones_at(rigged_art(art_of(strokes)), "paw 4"), HasSubstr("leg_fore_near_lower"));
}

TEST(RigLayers, LimbsInOneLayerAreCutApartUnderAHeadAndAnUnnamedStick) {
  Strokes limbs = soldier();
  limbs.erase(limbs.begin() + 10, limbs.begin() + 12);
  LayeredArt art = art_of(unnamed({{}, soldier()[10], {"", {156, 120}, {170, 50}, 2}}));
  art.layers[0].pixels = trimmed({0, 0, composite(art_of(limbs))}, {0, 0, 200, 200});
  const Document document = rigged_art(art);
  EXPECT_GT(layer_at(document, "Layer 1").meshes.size(), 2);
  EXPECT_EQ(bones_at(document, "Layer 2"), "head");
  EXPECT_THAT(bones_at(document, "Layer 3"), testing::EndsWith("_hand"));
}

TEST(RigLayers, OfMouthsThatAllShowTheClosedOneStays) {
  Strokes strokes = hound();
  strokes.push_back({"mouths/closed", {20, 80}, {30, 80}, 1});
  strokes.push_back({"mouths/open", {24, 80}, {26, 80}, 4});
  EXPECT_EQ(rigged_art(art_of(strokes)).find("mouths")->choice, 0);
}

TEST(RigLayers, APortraitGetsNoLegs) {
  const Document document = rigged_art(art_of(
      {{"body", {100, 112}, {100, 210}, 45, true, true}, {"face", {100, 70}, {100, 84}, 32}}));
  EXPECT_FALSE(std::ranges::contains(document.creature->chains, BodyPart::leg, &BodyChain::part));
}

}  // namespace
}  // namespace rigwright::layers
