#include "formats/obj/obj.hpp"

#include <map>

#include "support/expect.hpp"

namespace rigwright {
namespace {

using testing::ElementsAre;

Result<Document> read_text(const std::string& source, Warnings& warnings) {
  const std::map<std::string, std::string, std::less<>> files{
      {"my look.mtl",
       "newmtl red\nKd 1 0 0\nd 0.5\nnewmtl skin\nKd 0.8 0.8 0.8\nmap_Kd -s 1 1 1 maps\\my "
       "skin.png\n"},
      {"grey.mtl", "newmtl stone\nKd 0.25\n"},
      {"max.mtl", "newmtl Material #1\nKd 1 0 0\nnewmtl Material #2 # blue\nKd 0 0 1 #3\n"},
      {"maps/my skin.png", "\x89PNG"}};
  const SideFiles beside = [&](std::string_view path) -> Result<Bytes> {
    const auto found = files.find(path);
    if (found == files.end()) return fail("{} is missing", path);
    return Bytes(found->second.begin(), found->second.end());
  };
  return read_obj(bytes_of(source), "hero.obj", beside, {}, warnings);
}

Geometry only_geometry(const std::string& source) {
  Warnings warnings;
  return *must(read_text(source, warnings)).find("hero")->as<Mesh>()->primitives.at(0).geometry;
}

const std::string kCorners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

TEST(Obj, VerticesKeepTheFilesOrderAndSplitAtSeams) {
  const Geometry geometry = only_geometry(
      kCorners + "vt 0 0\nvt 0.5 1\nvn 0 0 2\nf 3/1/1 1/1/1 2/1/1\nf -3/2/1 -2/1/-1 -1/1/1\n");
  EXPECT_THAT(geometry.positions, ElementsAre(Vec3{}, Vec3{}, Vec3{1, 0, 0}, Vec3{0, 1, 0}));
  EXPECT_THAT(geometry.triangles, ElementsAre(Triangle{3, 0, 2}, Triangle{1, 2, 3}));
  EXPECT_EQ(geometry.uvs.at(1), (Vec2{0.5F, 0}));
  EXPECT_EQ(geometry.normals.at(0), (Vec3{0, 0, 1}));
}

TEST(Obj, ANoBreakSpaceIsABlank) {
  EXPECT_EQ(only_geometry("v\u00A00 0 0\nv 1\u00A0 0 0\u00A0\n\u00A0v 0 1 0\nf 1 2\u00A03 # 4\n"),
            only_geometry(kCorners + "f 1 2 3\n"));
}

TEST(Obj, ConcaveFaceIsCoveredExactly) {
  const Geometry ell =
      only_geometry("v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n");
  float area = 0;
  for (const auto [a, b, c] : ell.triangles)
    area += std::abs(signed_area(xy(ell.positions[a]), xy(ell.positions[b]), xy(ell.positions[c])));
  EXPECT_FLOAT_EQ(area, 3);
}

TEST(Obj, FilesAsPeopleSaveThemReadTheSame) {
  EXPECT_TRUE(only_geometry("\xEF\xBB\xBF# made by hand\r\n\r\nv\t0 0 0\r\n  v 1,0 +0 0e0 # "
                            "right\r\nv 0 1 0\r\nf 1\\\r\n2 \\\r\n 3") ==
              only_geometry(kCorners + "f 1 2 3\n"));
}

TEST(Obj, MaterialsGiveColoursAndTextures) {
  Warnings warnings;
  const Document document = must(read_text("mtllib my look.mtl\nmtllib gone.mtl\n" + kCorners +
                                               "usemtl skin\nf 1 2 3\nusemtl red\nf 1 2 3\n",
                                           warnings));
  EXPECT_EQ(document.nodes.at(0).as<Mesh>()->primitives.at(0).material, 1U);
  EXPECT_EQ(document.materials.at(0).colour, (Vec4{1, 0, 0, 0.5F}));
  EXPECT_EQ(document.pictures.at(document.materials.at(1).picture.value()).name,
            "maps/my skin.png");
  EXPECT_THAT(warnings, ElementsAre("hero.obj:2: gone.mtl is missing"));
}

TEST(Obj, AColourOfOneNumberIsAGrey) {
  Warnings warnings;
  const Document document = must(read_text("mtllib grey.mtl\n" + kCorners + "f 1 2 3\n", warnings));
  EXPECT_EQ(document.materials.at(0).colour, (Vec4{0.25F, 0.25F, 0.25F, 1}));
}

TEST(Obj, OneStatementMayListSeveralLibraries) {
  Warnings warnings;
  const Document document = must(
      read_text("mtllib my look.mtl grey.mtl\n" + kCorners + "usemtl stone\nf 1 2 3\n", warnings));
  EXPECT_EQ(document.materials.at(0).name, "red");
  EXPECT_EQ(document.materials.at(2).colour, (Vec4{0.25F, 0.25F, 0.25F, 1}));
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST(Obj, ANumberAfterAHashIsPartOfAMaterialsName) {
  Warnings warnings;
  const Document document =
      must(read_text("mtllib max.mtl\n" + kCorners + "usemtl Material #2\nf 1 2 3\n", warnings));
  const Primitive& primitive = document.nodes.at(0).as<Mesh>()->primitives.at(0);
  EXPECT_EQ(document.materials.at(primitive.material.value()).colour, (Vec4{0, 0, 1, 1}));
}

TEST(Obj, AMaterialThatNoLibraryHasIsAWarning) {
  const std::string faces = kCorners + "f 1 2 3\nusemtl rouge\nf 1 2 3\n";
  Warnings warnings;
  must(read_text(faces, warnings));
  must(read_text("mtllib my look.mtl\n" + faces, warnings));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr(R"(hero.obj: its .mtl has no material "rouge")")));
}

TEST(Obj, MistakeNamesItsLine) {
  Warnings warnings;
  EXPECT_THAT(error_of(read_text(kCorners + "f 1 2 4\n", warnings)),
              HasSubstr("hero.obj:4: vertex 4 is out of range"));
  EXPECT_THAT(error_of(read_text("v 0 nan 0\n", warnings)),
              HasSubstr("hero.obj:1: expected a finite number"));
  EXPECT_THAT(error_of(read_text(kCorners, warnings)), HasSubstr("it has no faces"));
}

}  // namespace
}  // namespace rigwright
