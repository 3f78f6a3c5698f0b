#include "pipeline/open.hpp"

#include <thread>

#include "document/artwork.hpp"
#include "document/creature.hpp"
#include "formats/image/image.hpp"
#include "formats/image/jpeg_maker.hpp"
#include "formats/image/png_maker.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "pipeline/borrow_motion.hpp"
#include "scenes.hpp"
#include "support/allocations.hpp"

namespace rigwright {
namespace {

Result<Character> opened(const std::string& name, Bytes file) {
  Warnings warnings;
  return open_input({name, std::move(file)}, {decode_image, measure_image}, {}, warnings);
}

/// A picture's rig, with each file that it keeps written again in one way.
Document rig_of(const PngRecipe& recipe) {
  Document document = must(opened("art.png", recipe.file())).document;
  const auto restate = [](Shared<Bytes>& file) {
    if (!file->empty()) file = must(encode_png(must(decode_image(*file))));
  };
  for (Picture& picture : document.pictures) {
    restate(picture.file);
    restate(picture.original);
  }
  restate(document.creature.edit().picture);
  for (KeptLayer& layer : document.artwork.edit().layers) restate(layer.file);
  return document;
}

PngRecipe rgba_recipe(const Image& image, int depth = 8) {
  return {.width = static_cast<std::uint32_t>(image.width),
          .height = static_cast<std::uint32_t>(image.height),
          .depth = depth,
          .samples = [image, scale = depth == 16 ? 257 : 1](int x, int y) {
            const Rgba p = image[x, y];
            return std::vector{p.r * scale, p.g * scale, p.b * scale, p.a * scale};
          }};
}

Image turned_anticlockwise(const Image& image) {
  Image turned(image.height, image.width);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) turned[y, image.width - 1 - x] = image[x, y];
  }
  return turned;
}

TEST(Open, PaletteDeepAndInterlacedPngsGiveTheRigThatRgbaDoes) {
  const Image figure = small_figure();
  const Document plain = rig_of(rgba_recipe(figure));
  ASSERT_NE(plain.find_clip("idle"), nullptr);

  PngRecipe deep = rgba_recipe(figure, 16);
  deep.interlaced = true;
  EXPECT_TRUE(rig_of(deep) == plain);

  PngRecipe palette{48, 64, PngRecipe::palette, 2};
  palette.samples = [&](int x, int y) {
    return std::vector{figure[x, y].b / 100 + figure[x, y].a / 255};
  };
  palette.before.emplace_back("PLTE", Bytes{0, 0, 0, 204, 85, 34, 34, 102, 170});
  palette.before.emplace_back("tRNS", Bytes{0});
  EXPECT_TRUE(rig_of(palette) == plain);
}

TEST(Open, TwoFiguresInOnePictureAreWarnedOfButASpeckIsNot) {
  for (const int second : {3, 20}) {
    Image picture(64, 32);
    for (int y = 4; y < 28; ++y) {
      for (int x = 4; x < 60; ++x) {
        if (x < 28 || (x >= 60 - second && y < 4 + second)) picture[x, y] = {200, 60, 40, 255};
      }
    }
    Warnings warnings;
    must(open_input({"art.png", must(encode_png(picture))}, {decode_image, measure_image}, {},
                    warnings));
    EXPECT_EQ(join(warnings, "\n").contains("several figures"), second == 20);
  }
}

TEST(Open, LayeredArtStaysOnOneThreadIfAskedTo) {
  Input art{.name = "art", .folder = std::vector<FolderFile>(), .threads = 1};
  for (int i = 0; i < 4; ++i) {
    art.folder->push_back({text("spot {}.png", i), must(encode_png(small_figure()))});
  }
  const auto slowly = [](ByteView file, const Limits& limits) {
    // Time for any other thread to take a share.
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return decode_image(file, limits);
  };
  const std::size_t before = allocations_made_by_other_threads();
  Warnings warnings;
  must(open_input(art, {slowly}, {}, warnings));
  EXPECT_EQ(allocations_made_by_other_threads(), before);
  art.threads = 2;
  must(open_input(art, {slowly}, {}, warnings));
  EXPECT_GT(allocations_made_by_other_threads(), before);
}

TEST(Open, AGreyPngGivesTheRigThatRgbaDoes) {
  Image figure = small_figure();
  for (Rgba& pixel : figure.cells) pixel.g = pixel.b = pixel.r;
  PngRecipe grey{48, 64, PngRecipe::grey_alpha};
  grey.samples = [&](int x, int y) { return std::vector<int>{figure[x, y].r, figure[x, y].a}; };
  EXPECT_TRUE(rig_of(grey) == rig_of(rgba_recipe(figure)));
}

TEST(Open, APictureStoredOnItsSideGivesTheUprightRig) {
  PngRecipe sideways = rgba_recipe(turned_anticlockwise(small_figure()));
  sideways.before.emplace_back("eXIf", exif_block(6));
  EXPECT_TRUE(rig_of(sideways) == rig_of(rgba_recipe(small_figure())));
}

TEST(Open, ASidewaysJpegNamedPngIsReadByContentAndShownUpright) {
  Image photo = turned_anticlockwise(small_figure());
  std::ranges::replace(photo.cells, Rgba{}, Rgba{255, 255, 255, 255});
  const Character character =
      must(opened("photo.png", JpegRecipe{.markers = {exif_marker(exif_block(6))}}.file(photo)));
  EXPECT_EQ(character.kind, InputKind::jpeg);
  const Image shown = must(decode_image(*character.document.pictures.at(0).file));
  ASSERT_EQ(shown.width, 48);
  EXPECT_EQ((shown[40, 13].a), 255) << "the arm is at the top right";
  EXPECT_EQ((shown[40, 50].a), 0);
}

TEST(Open, AModelsTexturesAreMeasuredAndADamagedOneIsNamed) {
  const std::string_view model =
      "mtllib a.mtl\nusemtl fur\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
  Bytes texture = must(encode_png(small_figure()));
  const SideFiles beside = [&](std::string_view name) -> Result<Bytes> {
    const std::string_view library = "newmtl fur\nmap_Kd fur.png\n";
    return name == "a.mtl" ? Bytes(library.begin(), library.end()) : texture;
  };
  const Input input{"a.obj", Bytes(model.begin(), model.end()), beside};
  const Codecs codecs{.measure_image = measure_image};
  Warnings warnings;
  const Picture picture = must(open_input(input, codecs, {}, warnings)).document.pictures.at(0);
  EXPECT_EQ(std::pair(picture.width, picture.height), std::pair(48U, 64U));
  texture.resize(20);
  EXPECT_THAT(error_of(open_input(input, codecs, {}, warnings)),
              HasSubstr("a.obj: picture 0 \"fur"));
}

TEST(Open, AFailureStartsWithTheInputsName) {
  for (const std::string_view file : {"", "\x89PNG\r\n", "HIERARCHY\nROOT", "{", "PK\3\4"}) {
    EXPECT_THAT(error_of(opened("in/put", Bytes(file.begin(), file.end()))),
                testing::AllOf(testing::StartsWith("in/put:"), testing::Not(HasSubstr(" in/put"))));
  }
}

TEST(JointMap, AKeyThatIsGivenTwiceIsRefused) {
  EXPECT_THAT(error_of(read_joint_map(bytes_of(R"([{"joint":"head","joint":"hips"}])"), "map")),
              HasSubstr(R"(map:1: "joint" is given twice)"));
}

}  // namespace
}  // namespace rigwright
