#include "formats/gltf/builder.hpp"
#include "formats/gltf/container.hpp"
#include "runtime/material.hpp"

namespace rigwright {
namespace {

using testing::ElementsAre;
using Shorts = std::vector<std::uint16_t>;

Geometry geometry_of(GltfBuilder& model) {
  return *must(model.read()).nodes.at(0).as<Mesh>()->primitives.at(0).geometry;
}

/// Skinned to `joints` nodes, of which joint `j` stands at (10 j, 0, 0).
GltfBuilder skinned_triangle(std::size_t joints) {
  GltfBuilder model;
  for (std::size_t j = 0; j < joints; ++j) {
    model.set("/nodes/-", text(R"({{"translation":[{},0,0]}})", 10 * j));
    model.set("/scenes/0/nodes/-", j + 1);
    model.set("/skins/0/joints/-", j + 1);
  }
  model.set("/nodes/0/skin", 0);
  model.attribute("JOINTS_0", model.accessor(Shorts{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4));
  model.attribute("WEIGHTS_0", model.floats({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4));
  return model;
}

TEST(GltfAccessor, NormalisedIntegersFollowTheSpecificationsTable) {
  const auto first_vertex = [](auto low, auto high, bool normalized) {
    GltfBuilder model;
    model.attribute("POSITION",
                    model.accessor(std::vector<decltype(low)>{low, high, 0}, 3, normalized));
    return geometry_of(model).positions.at(0);
  };
  EXPECT_EQ(first_vertex(std::int8_t{-128}, std::int8_t{127}, true), (Vec3{-1, 1, 0}));
  EXPECT_EQ(first_vertex(std::uint8_t{51}, std::uint8_t{255}, true), (Vec3{0.2F, 1, 0}));
  EXPECT_EQ(first_vertex(std::int16_t{-32768}, std::int16_t{32767}, true), (Vec3{-1, 1, 0}));
  EXPECT_EQ(first_vertex(std::uint16_t{13107}, std::uint16_t{65535}, true), (Vec3{0.2F, 1, 0}));
  EXPECT_EQ(first_vertex(std::int16_t{-300}, std::int16_t{7}, false), (Vec3{-300, 7, 0}));
}

TEST(GltfAccessor, InterleavedAndSparseValuesAreResolved) {
  GltfBuilder model;
  const std::size_t view = model.view(std::vector<float>{9, 1, 2, 3, 9, 4, 5, 6, 9, 7, 8, 9});
  model.set(text("/bufferViews/{}/byteStride", view), 16);
  model.set("/accessors/0/bufferView", view);
  model.set("/accessors/0/byteOffset", 4);
  const std::size_t places = model.view(std::vector<std::uint8_t>{1});
  model.set(
      "/accessors/0/sparse",
      text(
          R"({{"count":1,"indices":{{"bufferView":{},"componentType":5121}},"values":{{"bufferView":{}}}}})",
          places, model.view(std::vector<float>{-1, -2, -3})));
  EXPECT_THAT(geometry_of(model).positions,
              ElementsAre(Vec3{1, 2, 3}, Vec3{-1, -2, -3}, Vec3{7, 8, 9}));
}

TEST(GltfMesh, StripsAndFansKeepTheirWinding) {
  GltfBuilder model;
  model.attribute("POSITION", model.floats(std::vector<float>(15), 3));
  model.set("/meshes/0/primitives/0/mode", 5);
  EXPECT_THAT(geometry_of(model).triangles,
              ElementsAre(Triangle{0, 1, 2}, Triangle{1, 3, 2}, Triangle{2, 3, 4}));
  model.set("/meshes/0/primitives/0/mode", 6);
  EXPECT_THAT(geometry_of(model).triangles,
              ElementsAre(Triangle{1, 2, 0}, Triangle{2, 3, 0}, Triangle{3, 4, 0}));
}

TEST(GltfMesh, DataUrisAndEscapedPathsAreRead) {
  GltfBuilder model;
  model.set("/buffers/0/uri", R"("data%2Ebin")");
  EXPECT_EQ(geometry_of(model).positions.at(1), (Vec3{1, 0, 0}));
  model.set(
      "/buffers/0/uri",
      R"("data:application/octet-stream;base64,AAAAQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA")");
  EXPECT_EQ(geometry_of(model).positions.at(0), (Vec3{2, 0, 0}));
}

TEST(GltfSkin, MeshNodesTransformIsIgnoredAndInverseBindsDefaultToIdentity) {
  GltfBuilder model = skinned_triangle(2);
  model.set("/nodes/0/translation", "[0,500,0]");
  EXPECT_THAT(model.posed(), ElementsAre(Vec3{10, 0, 0}, Vec3{11, 0, 0}, Vec3{10, 1, 0}));
}

TEST(GltfSkin, BadWeightsAreRepairedWithOneWarning) {
  GltfBuilder model = skinned_triangle(2);
  model.attribute("WEIGHTS_0", model.floats({0, 0, 0, 0, 3, 1, 0, 0, 0.1F, 0.1F, 0, 0}, 4));
  EXPECT_THAT(model.posed(), ElementsAre(Vec3{10, 0, 0}, Vec3{8.5F, 0, 0}, Vec3{5, 1, 0}));
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("repaired")));
}

TEST(GltfSkin, MoreThanFourInfluencesAreAllUsed) {
  GltfBuilder model = skinned_triangle(8);
  const std::size_t eighths = model.floats(std::vector<float>(12, 0.125F), 4);
  model.attribute("JOINTS_0", model.accessor(Shorts{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3}, 4));
  model.attribute("JOINTS_1", model.accessor(Shorts{4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7}, 4));
  model.attribute("WEIGHTS_0", eighths);
  model.attribute("WEIGHTS_1", eighths);
  EXPECT_TRUE(near(model.posed()[0], Vec3{35, 0, 0}));
}

TEST(GltfAnimation, MorphsComeBeforeSkinning) {
  GltfBuilder model = skinned_triangle(2);
  model.set("/nodes/2/scale", "[3,3,3]");
  model.set("/meshes/0/primitives/0/targets/0/POSITION",
            model.floats({0, 0, 2, 0, 0, 0, 0, 0, 0}, 3));
  model.set("/meshes/0/weights", "[0.5]");
  model.animate("weights", {0, 2}, model.floats({0, 2}, 1));
  EXPECT_TRUE(near(model.posed()[0], Vec3{10, 0, 3}));
  EXPECT_TRUE(near(model.posed(1.5)[0], Vec3{10, 0, 9}));
}

TEST(GltfAnimation, NegatedKeyTakesTheShortArc) {
  GltfBuilder model;
  const Quat end = -about_z(radians(120));
  model.animate("rotation", {0, 1}, model.floats({0, 0, 0, 1, end.x, end.y, end.z, end.w}, 4));
  EXPECT_TRUE(near(xy(model.posed(0.25)[1]), direction(radians(30)), 2e-4F));
}

TEST(GltfAnimation, CubicKeysFollowHermitesFormulaAndRotationsAreNormalised) {
  GltfBuilder model;
  // Half way over 2 s: (p0 + p1) / 2 + 2 (out - in) / 8.
  model.animate("translation", {0, 2},
                model.floats({0, 0, 0, 0, 0, 0, 8, 0, 0, 4, 0, 0, 10, 0, 0, 0, 0, 0}, 3),
                "CUBICSPLINE");
  EXPECT_TRUE(near(model.posed(1)[0], Vec3{6, 0, 0}));
  model.animate(
      "rotation", {0, 2},
      model.floats({0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0}, 4),
      "CUBICSPLINE");
  EXPECT_TRUE(near(model.posed(1)[1], Vec3{0, 1, 0}));
}

TEST(GltfMaterial, BaseColourIsReadAndTheRestIsKept) {
  GltfBuilder model;
  model.set("/images/0/bufferView", 0);
  model.set("/samplers/0", R"({"magFilter":9728,"wrapT":33071})");
  model.set("/textures/0", R"({"source":0,"sampler":0})");
  model.set(
      "/materials/0",
      R"({"alphaMode":"MASK","emissiveFactor":[1,0,0],"pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,1],
    "baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":{"offset":[0.5,0],"rotation":3.14159265,"texCoord":1}}}}})");
  model.set("/meshes/0/primitives/0/material", 0);
  model.set("/nodes/0/extras", R"({"health":3})");
  model.attribute("TEXCOORD_1", model.floats({1, 2, 3, 4, 5, 6}, 2));
  const Document document = must(model.read());
  Material material = document.materials.at(0);
  EXPECT_THAT(std::exchange(material.gltf, ""), HasSubstr(R"("emissiveFactor":[1,0,0])"));
  EXPECT_NEAR(std::exchange(material.uv_rotate, 0), 180, 1e-4);
  EXPECT_TRUE(material == (Material{.picture = 0,
                                    .colour = {1, 0.5F, 0, 1},
                                    .filter = Filter::nearest,
                                    .wrap_u = Wrap::repeat,
                                    .wrap_v = Wrap::clamp,
                                    .uv_offset = {0.5F, 0},
                                    .alpha = AlphaMode::mask,
                                    .lit = true,
                                    .double_sided = false}));
  EXPECT_EQ(document.nodes[0].gltf, R"({"extras":{"health":3}})");
  EXPECT_EQ(geometry_of(model).uvs.at(2), (Vec2{5, 6}));
}

/// The JSON of a model that is read and then written.
Json rewritten(GltfBuilder& model) {
  const Bytes file = must(write_glb(must(model.read()), {}, model.warnings));
  return Json::parse(chars_of(must(gltf::open_container(file)).json));
}

TEST(GltfAnimation, ARotationChannelReplacesThatOfAMatrix) {
  GltfBuilder model;
  model.set("/nodes/0/matrix", "[0,1,0,0, -1,0,0,0, 0,0,1,0, 0,0,0,1]");
  model.animate("rotation", {0}, model.floats({0, 0, 0, 1}, 4));
  EXPECT_TRUE(near(model.posed()[1], Vec3{0, 1, 0}));
  EXPECT_TRUE(near(model.posed(0)[1], Vec3{1, 0, 0}));
}

TEST(GltfContainer, ChunksArePaddedAndUnknownOnesAreIgnored) {
  using namespace std::string_view_literals;
  Bytes file = must(gltf::pack_container({bytes_of("{}"), bytes_of("a")}, {}));
  EXPECT_EQ(chars_of(file), "glTF\2\0\0\0\44\0\0\0\4\0\0\0JSON{}  \4\0\0\0BIN\0a\0\0\0"sv);
  EXPECT_EQ(must(gltf::open_container(file)).binary.size(), 4U);
  file[31] = 'X';
  EXPECT_TRUE(must(gltf::open_container(file)).binary.empty());
}

TEST(GltfExtension, TheTextureTransformOfTheSpecificationsExampleShowsTheLowerLeftQuarter) {
  const Affine map = uv_transform({.uv_offset = {0, 1}, .uv_rotate = 90, .uv_scale = {0.5F, 0.5F}});
  EXPECT_TRUE(near(map * Vec3{1, 1, 0}, Vec3{0.5F, 0.5F, 0}));
}

TEST(GltfExtension, RequiredLightsAreCarriedToAnExport) {
  GltfBuilder model;
  model.set("/extensionsRequired", R"(["KHR_lights_punctual"])");
  model.set("/extensions/KHR_lights_punctual", R"({"lights":[{"type":"point"}]})");
  model.set("/nodes/0/extensions/KHR_lights_punctual/light", 0);
  const Json json = rewritten(model);
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("KHR_lights_punctual")));
  EXPECT_EQ(json["nodes"][0]["extensions"], model.json["nodes"][0]["extensions"]);
  EXPECT_EQ(json["extensionsUsed"], model.json["extensionsRequired"]);
}

TEST(GltfExtension, ASpecularMaterialGetsACoreFallback) {
  GltfBuilder model;
  model.set("/extensionsRequired", R"(["KHR_materials_pbrSpecularGlossiness"])");
  model.set("/materials/0/extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor",
            "[1,0.5,0,1]");
  EXPECT_EQ(rewritten(model)["materials"][0]["pbrMetallicRoughness"],
            Json::parse(R"({"metallicFactor":0,"baseColorFactor":[1,0.5,0,1]})"));
}

TEST(GltfExtension, OneThatNamesABufferViewIsLeftOutEverywhere) {
  GltfBuilder model;
  model.set("/extensions/EXT_lights_ies", R"({"lights":[{"bufferView":0}]})");
  model.set("/nodes/0/extensions/EXT_lights_ies/light", 0);
  EXPECT_THAT(rewritten(model).dump(), testing::Not(HasSubstr("extensions")));
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("EXT_lights_ies is left out")));
}

TEST(GltfExtension, PointersAnimateANodesTransformAndVisibility) {
  GltfBuilder model;
  const auto point_at = [&](const std::string& pointer) {
    model.set("/animations/0/channels/0/target",
              R"({"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":")" + pointer +
                  R"("}}})");
  };
  model.animate("", {0, 2}, model.floats({0, 0, 0, 4, 0, 0}, 3));
  point_at("/nodes/0/translation");
  EXPECT_TRUE(near(model.posed(1)[0], Vec3{2, 0, 0}));
  point_at("/nodes/1/translation");
  EXPECT_THAT(error_of(model.read()), HasSubstr("names no node"));

  model.set("/nodes/0/extensions/KHR_node_visibility/visible", "false");
  model.animate("", {0, 1}, model.accessor(std::vector<std::uint8_t>{0, 7}, 1), "STEP");
  point_at("/nodes/0/extensions/KHR_node_visibility/visible");
  const Document document = must(model.read());
  EXPECT_FALSE(document.nodes.at(0).visible);
  const Track& track = document.clips.at(0).tracks.at(0);
  EXPECT_EQ(track.channel.property, Property::visible);
  EXPECT_EQ(track.keys->at(1).value[0], 1);
  EXPECT_THAT(document.nodes[0].gltf, testing::Not(HasSubstr("visib")));
}

TEST(GltfExtension, WhatChangesTheLookAndIsNotReadIsWarnedOf) {
  GltfBuilder model;
  model.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", 0);
  model.set("/meshes/0/primitives/0/targets/0/COLOR_0", 0);
  must(model.read());
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("instances"), HasSubstr("morphs of colours")));
}

TEST(GltfRefusal, NamesTheElement) {
  const std::vector<std::array<std::string, 3>> cases{
      {"/nodes/0/mesh", "4", "nodes[0].mesh is 4, out of range: meshes has 1"},
      {"/skins/0/joints/1", "9", "skins[0].joints[1] is 9, out of range"},
      {"/skins/0/joints", "[1]", "meshes[0] has JOINTS that hold 1, out of range"},
      {"/nodes/1/children", "[1]", "nodes[1] is its own ancestor"},
      {"/nodes/0/children", "[1,1]", "nodes[0].children[1] is 1, which is already a child"},
      {"/nodes/0/scale", "[1,1e300,1]", "nodes[0].scale[1] is too large"},
      {"/nodes/0/name", "7", "nodes[0].name must be text"},
      {"/bufferViews/0/byteLength", "35",
       "accessors[0] needs 36 bytes, but bufferViews[0] is too short"},
      {"/bufferViews/0/byteOffset", "4000", "bufferViews[0] ends at byte 4036"},
      {"/buffers/0/byteLength", "9000", "buffers[0] is too short"},
      {"/buffers/0/uri", R"("gone.bin")", "buffers[0].uri: gone.bin is missing"},
      {"/buffers/0/uri", R"("https://models.invalid/data.bin")",
       "buffers[0].uri: \"https://models.invalid/data.bin\" names a host"},
      {"/buffers/0/uri", R"("//models.invalid/data.bin")", "names a host"},
      {"/accessors/0/count", "2000000000", "POSITION: 2000000000 vertices is over the limit"},
      {"/accessors/1/count", "2", "JOINTS_0 has 2 items for 3 vertices"},
      {"/extensionsRequired", R"(["KHR_draco_mesh_compression"])",
       "\"KHR_draco_mesh_compression\", which is not supported; export it without that, or "
       "convert"},
      {"/asset/version", R"("1.0")", "export it as glTF 2.0"}};
  for (const auto& [pointer, value, wanted] : cases) {
    GltfBuilder model = skinned_triangle(2);
    model.set(pointer, value);
    EXPECT_THAT(error_of(model.read()),
                testing::AllOf(testing::StartsWith("m.gltf: "), HasSubstr(wanted)));
  }
}

TEST(GltfRefusal, BadDataNamesItsAccessor) {
  GltfBuilder model;
  model.set("/meshes/0/primitives/0/indices", model.accessor(Shorts{0, 1, 3}, 1));
  EXPECT_THAT(error_of(model.read()),
              HasSubstr("meshes[0].primitives[0].indices holds 3, out of range"));
  model.attribute("POSITION", model.floats({0, 0, 0, 1, NAN, 0}, 3));
  EXPECT_THAT(error_of(model.read()),
              HasSubstr("accessors[2] holds NaN or an infinity, in item 1"));
}

}  // namespace
}  // namespace rigwright
