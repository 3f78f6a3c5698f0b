#include "repaint/repaint.hpp"

#include "autorig/autorig.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "layers/drawing.hpp"
#include "repaint/pixels.hpp"
#include "support/composite.hpp"

namespace rigwright::layers {
namespace {

constexpr Rgba kRed{220, 20, 20, 255};

/// The soldier, with painted weights, a vertex added by hand, and a node and a clip of the user's.
const Document& worked_on() {
  static const Document kDocument = after_script(rigged_art(art_of(soldier())), R"(
{"do":"set_weights","mesh":"torso","vertices":[0,1,2],"joints":["head"]}
{"do":"add_vertex","mesh":"torso","at":[100.3,110.2]}
{"do":"add","kind":"point","name":"mine","offset":[10,20]}
{"do":"key","clip":"walk","property":"mine.offset","time":0.5,"value":[30,20]}
{"do":"set","property":"eye.order","value":40}
{"do":"mark_layer","layer":"far leg/shin","as":"rigid"})");
  return kDocument;
}

struct Outcome {
  Document document;
  std::string report;
};

Outcome repainted(const Document& old, const LayeredArt& art) {
  Outcome outcome{old};
  Warnings notes;
  outcome.report = join(
      must(repaint_layers(outcome.document, sort_stack(art, notes), test_host(), notes)).lines(),
      "\n");
  must(compile(outcome.document, {}));
  return outcome;
}

/// The old vertices and their weights come first, as they were.
void expect_kept(const Mesh& before, const Mesh& after) {
  const auto starts_with = [](const auto& list, const auto& start) {
    return list.size() >= start.size() && std::equal(start.begin(), start.end(), list.begin());
  };
  const Primitive &a = before.primitives[0], &b = after.primitives[0];
  EXPECT_TRUE(starts_with(b.geometry->triangles, a.geometry->triangles));
  EXPECT_TRUE(starts_with(b.weights->values, a.weights->values));
  EXPECT_TRUE(starts_with(b.weights->joints, a.weights->joints));
  EXPECT_TRUE(before.joints == after.joints);
}

/// What the front mesh of those given shows at a place on the canvas, at rest.
Rgba colour_at(const Document& document, std::vector<NodeId> meshes, Vec2 place) {
  std::ranges::sort(meshes, std::greater(), [&](NodeId id) { return document.find(id)->order; });
  for (const NodeId id : meshes) {
    const Mesh& mesh = *piece_at(document, id);
    const std::optional<Spot> spot =
        Lookup(flat_of(mesh)).under(to_art_space(*document.artwork, place));
    if (!spot) continue;
    Vec2 uv;
    for (std::size_t i = 0; i < 3; ++i)
      uv += mesh.primitives[0].geometry->uvs[spot->corners[i]] * spot->shares[i];
    const Image image = must(decode_image(*document.pictures[picture_of(document, id)].file, {}));
    const Rgba colour = image[static_cast<int>(uv.x * static_cast<float>(image.width)),
                              static_cast<int>(uv.y * static_cast<float>(image.height))];
    if (colour.a > 0) return colour;
  }
  return {};
}

TEST(Repaint, TheSameArtAgainChangesNothing) {
  const auto [document, report] = repainted(worked_on(), art_of(soldier()));
  EXPECT_EQ(report, "the art has not changed");
  EXPECT_TRUE(document == worked_on());
}

TEST(Repaint, LayersAreRepaintedMovedAddedAndRemovedOnAGrownCanvas) {
  Strokes strokes = soldier();
  stroke_named(strokes, "torso").radius += 6;
  stroke_named(strokes, "torso").colour = kRed;
  Stroke& eye = stroke_named(strokes, "eye");
  eye.from.y += 7;
  eye.to.y += 7;
  strokes.push_back({"Layer 9", {90, 20}, {70, 4}, 3});
  strokes.erase(strokes.begin() + 2);
  const Document& old = worked_on();
  const auto [document, report] = repainted(old, art_of(strokes, {1, {30, 10}}, 240));
  EXPECT_EQ(
      report,
      "canvas: resized; art shifted by 30.0, 10.0\nchanged: torso\nmoved: eye\nadded: Layer 9\n"
      "removed: far arm/hand");
  expect_kept(mesh_at(old, "torso"), mesh_at(document, "torso"));
  expect_kept(mesh_at(old, "eye"), mesh_at(document, "eye"));
  expect_kept(mesh_at(old, "far leg/shin"), mesh_at(document, "far leg/shin"));
  const NodeId shin = node_at(old, "far leg/shin").id;
  EXPECT_TRUE(document.pictures[picture_of(document, shin)] == old.pictures[picture_of(old, shin)]);
  EXPECT_EQ(bones_at(document, "Layer 9"), "head");
  EXPECT_EQ(node_at(document, "eye").order, 40);
  EXPECT_EQ(document.pictures.size(), strokes.size());
  EXPECT_TRUE(colour_at(document, layer_at(document, "torso").meshes, {30 + 124.5F, 10 + 90.5F}) ==
              kRed);
  EXPECT_EQ(colour_at(document, layer_at(document, "eye").meshes, {30 + 112.5F, 10 + 46.5F}).a,
            255);

  // The canvas gained 30 on the left, and 30 at the bottom.
  Playing before(old, "walk"), after(document, "walk");
  EXPECT_TRUE(near(after.place(node_at(document, "near leg/shin"), y_up({88, 160}), 0.3),
                   before.place(node_at(old, "near leg/shin"), y_up({88, 160}), 0.3) + Vec2{30, 30},
                   1e-3F));
  EXPECT_TRUE(near(xy(document.find("mine")->offset), {40, 50}));
  EXPECT_EQ(document.find_clip("walk")->tracks.back().keys->back().value[0], 60);
}

TEST(Repaint, RenamedAndReorderedLayersKeepTheirMeshes) {
  Strokes strokes = unnamed(soldier());
  strokes[9].colour = kRed;
  std::rotate(strokes.begin(), strokes.begin() + 9, strokes.begin() + 10);
  const Document& old = worked_on();
  const auto [document, report] = repainted(old, art_of(strokes));
  EXPECT_THAT(report, testing::StartsWith("changed: Layer 10\nrenamed: torso -> Layer 10\n"));
  EXPECT_THAT(report, testing::EndsWith("Layer 15\nreordered: Layer 10"));
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    EXPECT_EQ(node_at(document, text("Layer {}", i + 1)).id, old.artwork->layers[i].meshes[0]);
  }
  EXPECT_LT(node_at(document, "Layer 10").order, node_at(document, "Layer 1").order);
}

TEST(Repaint, ARescaledCanvasScalesTheRootAndNothingBelowIt) {
  const Document& old = worked_on();
  const auto [document, report] = repainted(old, art_of(soldier(), {2}, 400));
  EXPECT_EQ(report, "canvas: resized; art scaled by 2");
  Playing before(old, "walk"), after(document, "walk");
  EXPECT_TRUE(near(after.place(node_at(document, "near leg/foot"), y_up({95, 184}), 0.3),
                   before.place(node_at(old, "near leg/foot"), y_up({95, 184}), 0.3) * 2, 0.01F));
  EXPECT_EQ(document.find_clip("run")->ground_speed, 2 * old.find_clip("run")->ground_speed);
  EXPECT_GT(document.pictures[picture_of(document, node_at(document, "torso").id)].width, 80);
  EXPECT_EQ(repainted(document, art_of(soldier(), {2}, 400)).report, "the art has not changed");
}

TEST(Repaint, ALayerThatGainsAlternativesBecomesASwitch) {
  Strokes strokes = soldier();
  stroke_named(strokes, "eye").path = "eyes/open";
  strokes.insert(strokes.begin() + 12, {"eyes/closed", {109, 37}, {115, 37}, 1, false});
  const Document document = repainted(worked_on(), art_of(strokes)).document;
  EXPECT_EQ(node_at(document, "eyes/open").id, node_at(worked_on(), "eye").id);
  Playing blink(document, "blink");
  EXPECT_TRUE(blink.shows("eyes/open", 0) && blink.shows("eyes/closed", 1.5));
}

TEST(Repaint, PaintThatIsSplitOffOrMergedMovesAsItDid) {
  const Strokes whole = hound();
  const Document old = rigged_art(art_of(whole));
  Strokes split = whole;
  split[4] = {"Layer 1", {58, 108}, {56, 140}, 6};
  split.insert(split.begin() + 5, {"Layer 2", {56, 140}, {54, 172}, 6});
  LayeredArt merged = art_of(whole);
  Image both(200, 200);
  for (const int i : {3, 4}) paint_patch(both, merged.layers[i].pixels);
  merged.layers[3].pixels = trimmed({0, 0, both}, {0, 0, 200, 200});
  merged.layers.erase(merged.layers.begin() + 4);

  const Vec2 paw = y_up({54, 168});
  const Vec2 expected = Playing(old, "run").place(node_at(old, "front leg 1"), paw, 0.1);
  ASSERT_GT(distance(expected, paw), 8);
  for (const auto& [art, heir] : {std::pair{art_of(split), "Layer 2"}, std::pair{merged, "body"}}) {
    const Document document = repainted(old, art).document;
    EXPECT_TRUE(
        near(Playing(document, "run").place(node_at(document, heir), paw, 0.1), expected, 2))
        << heir;
  }
}

TEST(Repaint, ASwordThatIsMovedToTheOtherHandRidesOnThat) {
  Strokes strokes = soldier();
  strokes.push_back({"sword", {60, 130}, {60, 90}, 3});
  const Document old = rigged_art(art_of(strokes));
  ASSERT_EQ(bones_at(old, "sword"), "arm_near_hand");
  strokes.back() = {"sword", {156, 116}, {156, 76}, 3};
  EXPECT_EQ(bones_at(repainted(old, art_of(strokes)).document, "sword"), "arm_far_hand");
}

TEST(Repaint, BlankArtIsRefused) {
  Document document = worked_on();
  const LayeredArt blank = art_of({});
  Warnings notes;
  EXPECT_THAT(error_of(repaint_layers(document, sort_stack(blank, notes), test_host(), notes)),
              HasSubstr("lose every mesh"));
}

/// The strokes in one layer, under a hat.
LayeredArt under_a_hat(const Strokes& strokes, CanvasMap map = {}, int side = 200) {
  LayeredArt art = art_of({{"dog"}, {"hat", {28, 52}, {46, 52}, 6, true, false, kRed}}, map, side);
  art.layers[0].pixels = trimmed({0, 0, composite(art_of(strokes, map, side))}, {0, 0, side, side});
  return art;
}

TEST(Repaint, AFigureInOneLayerIsCutIntoLimbsAndKeepsThemWithItsProps) {
  const Document old = rigged_art(under_a_hat(hound()));
  ASSERT_GT(layer_at(old, "dog").meshes.size(), 2);
  EXPECT_EQ(bones_at(old, "hat"), "head");
  EXPECT_TRUE(repainted(old, under_a_hat(hound())).document == old);

  Strokes strokes = hound();
  stroke_named(strokes, "front leg 1").colour = kRed;
  const LayeredArt second = under_a_hat(strokes, {1, {25, 5}}, 230);
  const auto [document, report] = repainted(old, second);
  EXPECT_EQ(report, "canvas: resized; art shifted by 25.0, 5.0\nchanged: dog");
  for (const NodeId id : layer_at(old, "dog").meshes)
    expect_kept(*piece_at(old, id), *piece_at(document, id));
  EXPECT_EQ(pixels_apart(drawn_at_rest(document), composite(second)), 0);
}

TEST(Repaint, APropStaysPutWhenTheFigureUnderItIsCutAgain) {
  const Document old = rigged_art(under_a_hat(hound()));
  const Document cut = after_script(
      old,
      R"({"do":"correct_cut_out","mesh":"skin","mode":"remove","path":[[14,126]],"radius":14})");
  const auto hat_to_world = [](const Document& document) {
    const Joint& joint = mesh_at(document, "hat").joints.at(0);
    return xy(document.rest_world(joint.node) * joint.inverse_bind * Vec3{37, 148, 0});
  };
  ASSERT_TRUE(cut.rest_world(cut.find("head")->id) != old.rest_world(old.find("head")->id));
  EXPECT_TRUE(near(hat_to_world(cut), {37, 148}, 0.01F));
}

Document rigged_flat(const Image& image) {
  const Picture source{
      .name = "hound", .width = 200, .height = 200, .file = must(encode_png(image))};
  Document document = must(rig_picture(image, source));
  remember_picture(document, "hound.png", source);
  return document;
}

const Document& flat_hound() {
  static const Document kDocument = rigged_flat(composite(art_of(hound())));
  return kDocument;
}

Outcome repainted(const Document& old, const Image& image) {
  Outcome outcome{old};
  Warnings notes;
  outcome.report = join(
      must(repaint_picture(outcome.document, image, must(encode_png(image)), test_host(), notes))
          .lines(),
      "\n");
  must(compile(outcome.document, {}));
  return outcome;
}

TEST(Repaint, AFlatPictureKeepsItsCutsAndGrowsToCoverNewPaint) {
  const Document& old = flat_hound();
  ASSERT_GT(old.artwork->layers[0].meshes.size(), 2);
  EXPECT_TRUE(repainted(old, composite(art_of(hound()))).document == old);

  Strokes strokes = hound();
  stroke_named(strokes, "front leg 1").colour = kRed;
  strokes.push_back({"horn", {36, 60}, {30, 20}, 4, true, false, kRed});
  const Image second = composite(art_of(strokes, {1, {25, 5}}, 230));
  const auto [document, report] = repainted(old, second);
  EXPECT_EQ(report, "canvas: resized; art shifted by 25.0, 5.0\nchanged: hound.png");
  for (const NodeId id : old.artwork->layers[0].meshes)
    expect_kept(*piece_at(old, id), *piece_at(document, id));
  EXPECT_TRUE(document.clips == old.clips);
  EXPECT_EQ(pixels_apart(drawn_at_rest(document), second), 0);
}

TEST(Repaint, ARescaledPictureCanStillBeCorrectedAndTheCorrectionLasts) {
  const Image larger = composite(art_of(hound(), {1.5F}, 300));
  const auto [scaled, report] = repainted(flat_hound(), larger);
  EXPECT_EQ(report, "canvas: resized; art scaled by 1.5");

  // A hole in its side, at (150, 150) on either axis.
  const Document holed = after_script(
      scaled,
      R"({"do":"correct_cut_out","mesh":"skin","mode":"remove","path":[[150,150]],"radius":5})");
  const Image drawn = drawn_at_rest(holed);
  EXPECT_EQ((drawn[150, 150].a), 0);
  EXPECT_LT(pixels_apart(drawn, larger), kPi * 6 * 6);
  EXPECT_TRUE(near(holed.rest_world(holed.creature->body).origin,
                   scaled.rest_world(scaled.creature->body).origin, 0.5F));

  const Document moved =
      repainted(holed, composite(art_of(hound(), {1.5F, {10, 0}}, 300))).document;
  EXPECT_EQ((must(decode_image(*moved.creature->picture, {}))[160, 150].a), 0);
  const Document mended = after_script(
      moved,
      R"({"do":"correct_cut_out","mesh":"skin","mode":"keep","path":[[160,150]],"radius":8})");
  EXPECT_EQ((drawn_at_rest(mended)[160, 150].a), 255);
}

}  // namespace
}  // namespace rigwright::layers
