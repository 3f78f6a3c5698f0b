#include <pthread.h>

#include <cstring>

#include "edit/script.hpp"
#include "formats/image/image.hpp"
#include "formats/image/png_maker.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "formats/zip/zip.hpp"
#include "pipeline/export.hpp"
#include "pipeline/open.hpp"
#include "scenes.hpp"
#include "support/allocations.hpp"
#include "support/psd_file.hpp"

namespace rigwright {
namespace {

Bytes file_of(std::string_view chars) { return {chars.begin(), chars.end()}; }

std::string many(std::size_t count, std::string_view part, std::string_view between = "") {
  return join(std::vector<std::string>(count, std::string(part)), between);
}

Result<Character> open_within(const Bytes& file, const Limits& limits = {}) {
  Warnings warnings;
  const SideFiles beside = [](std::string_view) { return Bytes(1000, '\n'); };
  return open_input({"big", file, beside}, {decode_image, measure_image}, limits, warnings);
}

/// The refusal, which must have taken under 2 MB in all, as what is refused takes a hundred or
/// more.
std::string cheap_refusal(const Bytes& file, const Limits& limits = {}) {
  const std::size_t before = bytes_allocated();
  const std::string message = error_of(open_within(file, limits));
  EXPECT_LT(bytes_allocated() - before, 2'000'000U) << message;
  return message;
}

Bytes gltf_with(std::string_view members) {
  return file_of(text(R"({{"asset":{{"version":"2.0"}},{}}})", members));
}

Bytes rig_with(std::string_view members) {
  return file_of(text(R"({{"rigwright":1,{}}})", members));
}

Bytes ora_with(std::string_view size, std::string_view layers) {
  const std::string xml = text("<image {}><stack>{}</stack></image>", size, layers);
  const Bytes png = must(encode_png(Image(2, 2, {9, 9, 9, 255})));
  return must(write_zip(std::vector<ZipFile>{{"stack.xml", bytes_of(xml)}, {"a.png", png}}));
}

/// With one field of each entry in its directory overwritten: 20 is the packed size, 24 the size.
Bytes declaring(Bytes zip, std::size_t field, std::uint32_t size) {
  for (std::size_t at = 0; (at = chars_of(zip).find("PK\1\2", at + 1)) < zip.size();) {
    std::memcpy(&zip[at + field], &size, 4);
  }
  return zip;
}

Bytes psd_declaring(std::uint32_t side, std::uint8_t channels, int bits) {
  Bytes file = PsdFile{.width = 2, .height = 2, .bits = bits}.bytes();
  file[13] = channels;
  side = std::byteswap(side);
  for (const std::size_t at : {14U, 18U}) std::memcpy(&file[at], &side, 4);
  return file;
}

Bytes gltf_declaring(std::uint64_t vertices) {
  return gltf_with(text(
      R"("nodes":[{{"mesh":0}}],"meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}}}}]}}],
      "accessors":[{{"componentType":5126,"type":"VEC3","count":{}}}])",
      vertices));
}

TEST(DeclaredSize, PastALimitIsRefusedBeforeItIsAllocated) {
  const Bytes rigz = must(write_zip(std::vector<ZipFile>{{"a.rig", bytes_of("{}")}, {"b", {}}}));
  const Bytes ora = ora_with(R"(w="2" h="2")", "");
  for (const auto& [file, advice] : std::vector<std::pair<Bytes, std::string>>{
           {PngRecipe{.width = 9000, .height = 9000}.file(), "--limit pixels=81000000"},
           {psd_declaring(9000, 3, 8), "--limit pixels=81000000"},
           {ora_with(R"(w="9000" h="9000")", ""), "--limit pixels=81000000"},
           {psd_declaring(8000, 50, 32), "--limit bytes=12800000000"},
           {gltf_declaring(4'000'000'000), "--limit vertices=4000000000"},
           {declaring(rigz, 24, 600'000'000), "--limit bytes=1200000000"},
           {declaring(ora, 24, 600'000'000), "--limit bytes=1200000000"}}) {
    EXPECT_THAT(cheap_refusal(file), HasSubstr(advice));
  }
}

TEST(DeclaredSize, WithinTheLimitsButWithNoDataBehindItCostsNothing) {
  const Bytes rigz = must(write_zip(std::vector<ZipFile>{{"a.rig", bytes_of(many(99, " "))}}));
  const Bytes packed = gltf_with(R"("images":[{"bufferView":0}],
      "buffers":[{"byteLength":3,"uri":"data:,abc"}],
      "bufferViews":[{"extensions":{"EXT_meshopt_compression":
        {"buffer":0,"byteLength":3,"count":100000000,"byteStride":4,"mode":"ATTRIBUTES"}}}])");
  for (const auto& [file, cause] : std::vector<std::pair<Bytes, std::string>>{
           {PngRecipe{.width = 8000, .height = 8000}.file(), "cut short"},
           {psd_declaring(8000, 3, 8), "cut short"},
           {gltf_declaring(9'000'000), "declares 9000000 items, but the model has 0 bytes"},
           {packed, "is damaged"},
           {declaring(rigz, 24, 900'000'000), "damaged"},
           {rig_with(R"("nodes":[{"name":"a","kind":"bone"}],"clips":[{"name":"c","tracks":[
               {"node":"a","property":"rotate","rows":19000000}]}])"),
            "samples run out"}}) {
    EXPECT_THAT(cheap_refusal(file), HasSubstr(cause));
  }
}

TEST(DeclaredSize, OfABvhsFramesIsOnlyAWarning) {
  Warnings warnings;
  const std::size_t before = bytes_allocated();
  const Character read =
      must(open_input({"a.bvh", file_of("HIERARCHY ROOT a { CHANNELS 1 Xposition }\n"
                                        "MOTION Frames: 2000000000 Frame Time: 1\n0\n5\n")},
                      {}, {}, warnings));
  EXPECT_LT(bytes_allocated() - before, 100'000U);
  EXPECT_EQ(read.rig->clips[0].duration, 1);
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("2000000000 frames are declared")));
}

TEST(DeclaredSize, OfZipEntriesThatOverlapIsRefused) {
  const Bytes zip = must(write_zip(std::vector<ZipFile>(3, {"a", {}})));
  EXPECT_THAT(error_of(list_zip(declaring(zip, 20, zip.size() / 2))), HasSubstr("damaged"));
}

TEST(DeclaredSize, OfAllPicturesIsCountedBeforeAnyIsDecoded) {
  Document document;
  for (std::uint32_t i = 0; i < 3; ++i) {
    document.pictures.push_back({.width = 9, .height = 9, .file = must(encode_png(Image(9, 9)))});
    document.materials.push_back({.picture = i});
    document.add({.name = text("{}", i), .role = Sprite{i}});
  }
  EXPECT_THAT(error_of(decode_pictures(*must(compile(document)), {.measure_image = measure_image},
                                       {.bytes = 900})),
              HasSubstr(text("--limit bytes={}", 3 * 9 * 9 * 4)));
}

TEST(EachLimit, NamesTheValueThatLetsTheFileIn) {
  const Bytes bvh = file_of(
      "HIERARCHY ROOT a { CHANNELS 1 Xposition JOINT b { } }\n"
      "MOTION Frames: 3 Frame Time: 1\n0\n5\n9\n");
  const std::string layer = R"(<layer src="a.png"/>)";
  struct Case {
    std::uint64_t Limits::* limit;
    std::string name;
    std::uint64_t needed;
    Bytes file;
  };
  for (const auto& [limit, name, needed, file] : std::vector<Case>{
           {&Limits::layers, "layers", 2, ora_with(R"(w="4" h="4")", layer + layer)},
           {&Limits::pixels, "pixels", 16, ora_with(R"(w="4" h="4")", layer)},
           {&Limits::nodes, "nodes", 2, bvh},
           {&Limits::keys, "keys", 3, bvh},
           {&Limits::bytes, "bytes", 2000,
            file_of("mtllib a\nmtllib a\nmtllib b\nv 0 0 0\nf 1 1 1\n")},
           {&Limits::vertices, "vertices", 3, file_of("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")},
           {&Limits::characters, "characters", 8,
            rig_with(R"("nodes":[{"name":"a","kind":"bone","expressions":[
                {"property":"rotate","source":"time * 2"}]}])")}}) {
    Limits limits;
    limits.*limit = needed - 1;
    EXPECT_THAT(error_of(open_within(file, limits)),
                HasSubstr(text("--limit {}={}", name, needed)));
    limits.*limit = needed;
    EXPECT_EQ(error_of(open_within(file, limits)), "(it did not fail)") << name;
  }
}

TEST(EachLimit, SaysSoWhereItCannotBeRaised) {
  EXPECT_THAT(error_of(Limits{.nodes = 1, .is_fixed = true}.check(&Limits::nodes, 2)),
              HasSubstr("it is fixed here"));
}

TEST(Repetition, OfAMeshCountsAllThatItHoldsEachTime) {
  Document document;
  const Mesh mesh{
      .primitives = {{Geometry{.positions = {{}}, .triangles = std::vector<Triangle>(100'000)}}}};
  for (int i = 0; i < 1000; ++i) document.add({.name = text("{}", i), .role = mesh});
  const std::size_t before = bytes_allocated();
  EXPECT_THAT(error_of(compile(document)), HasSubstr("--limit bytes="));
  EXPECT_LT(bytes_allocated() - before, 2'000'000U);
}

TEST(Repetition, ByAScriptStopsAtTheLineThatPassesALimit) {
  const EditHost host{.limits = {.vertices = 10, .keys = 5}};
  const auto refusal = [&](std::string_view script) {
    // Were the limit looked at only in the end, the last line would fail first.
    return error_of(
        run_script(sliding_square(), text("{}\n{{\"do\":\"remove\"}}", script), "s", host));
  };
  EXPECT_THAT(refusal(many(2, R"({"do":"duplicate","node":"square"})", "\n")),
              HasSubstr("s:2: duplicate: 12 vertices"));
  EXPECT_THAT(refusal(R"({"do":"add_mesh","name":"a","size":[2,2],"spacing":1})"),
              HasSubstr("s:1: add_mesh: 13 vertices"));
  EXPECT_THAT(refusal(R"({"do":"clip","clip":"a","copy":"slide"}
                         {"do":"clip","clip":"b","copy":"slide"})"),
              HasSubstr("s:2: clip: 6 keys"));
}

TEST(Repetition, OfJsonValuesOrOfALongNameIsRefused) {
  EXPECT_THAT(cheap_refusal(gltf_with(text(R"("extras":[{}])", many(50'000, "{}", ","))),
                            {.bytes = 1'000'000}),
              HasSubstr("its JSON, unpacked"));
  const std::string name(1001, 'n');
  for (const Bytes& file :
       {gltf_with(text(R"("nodes":[{{"name":"{}"}}])", name)),
        file_of(text("HIERARCHY ROOT {} {{ }}", name)),
        ora_with(R"(w="2" h="2")", text(R"(<stack name="{}"></stack>)", name))}) {
    EXPECT_THAT(cheap_refusal(file), HasSubstr("1001 bytes, over the fixed limit of 1000"));
  }
}

TEST(Repetition, OfCollidersForEachSpringIsBounded) {
  Document document;
  document.add({.name = "tail", .role = Bone{.spring = Spring{.tip = Vec3{1, 0, 0}}}});
  for (int i = 0; i < 257; ++i) document.add({.name = text("{}", i), .role = Collider{}});
  EXPECT_THAT(error_of(compile(document)), HasSubstr("257 colliders, and 256 is the most"));
}

/// Half of what WebAssembly has. AddressSanitizer makes frames several times as large.
void on_a_small_stack(std::function<void()> work) {
#ifdef __SANITIZE_ADDRESS__
  constexpr std::size_t kStack = 4U << 20;
#else
  constexpr std::size_t kStack = 512U << 10;
#endif
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStack);
  const auto start = [](void* task) -> void* {
    (*static_cast<std::function<void()>*>(task))();
    return nullptr;
  };
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, start, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

TEST(Depth, UpToTheLimitFitsASmallStackAndPastItIsRefused) {
  const auto nested = [](std::size_t depth) {
    const std::string source = many(depth - 1, "Abs(") + "1" + many(depth - 1, ")");
    PsdFile psd{.width = 4, .height = 4};
    psd.layers.assign(depth, {.kind = PsdLayer::Kind::group_start});
    psd.layers.push_back({.pixels = {1, 1, Image(2, 2, {9, 9, 9, 255})}});
    psd.layers.insert(psd.layers.end(), depth, {.kind = PsdLayer::Kind::group});
    return std::array{
        gltf_with(R"("nodes":[{}],"extras":)" + many(depth - 1, "[") + many(depth - 1, "]")),
        rig_with(text(R"("nodes":[{{"name":"a","kind":"bone","expressions":[
            {{"property":"rotate","source":"{}"}}]}}])",
                      source)),
        ora_with(R"(w="4" h="4")",
                 many(depth, "<stack>") + R"(<layer src="a.png"/>)" + many(depth, "</stack>")),
        psd.bytes()};
  };
  on_a_small_stack([&] {
    for (const Bytes& file : nested(100))
      EXPECT_EQ(error_of(open_within(file)), "(it did not fail)");
    for (const Bytes& file : nested(101)) {
      EXPECT_THAT(error_of(open_within(file)), HasSubstr("the fixed limit on depth"));
    }
  });
}

TEST(Depth, OfAChainOfNodesIsNotLimited) {
  constexpr std::size_t kBones = 5000;
  const Bytes chain = file_of("HIERARCHY ROOT a {\n" +
                              many(kBones - 1, "JOINT a { OFFSET 0 1 0\n") + many(kBones, "}"));
  on_a_small_stack([&] {
    const Character bvh = must(open_within(chain));
    Warnings warnings;
    const ExportedModel glb = must(export_glb(bvh.document, bvh.rig, {}, {.threads = 1}, warnings));
    Instance instance(must(open_within(glb.file)).rig);
    EXPECT_EQ(instance.show().world.back().origin.y, kBones - 1);
  });
}

}  // namespace
}  // namespace rigwright
