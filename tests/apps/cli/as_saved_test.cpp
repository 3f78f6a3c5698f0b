// Files, names and numbers as people save and type them give what the clean ones give.
#include "formats/rig/disk.hpp"
#include "program.hpp"

namespace rigwright {
namespace {

std::string with_each(std::string_view source, char old, std::string_view replacement) {
  std::string changed;
  for (const char& each : source) changed += each == old ? replacement : std::string_view(&each, 1);
  return changed;
}

/// Of text with no letter past U+07FF.
std::string as_utf16(std::string_view source, bool big_endian) {
  std::string wide = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (std::size_t at = 0; at < source.size(); ++at) {
    int code = static_cast<unsigned char>(source[at]);
    if (code >= 0x80) code = (code & 0x1F) << 6 | (source[++at] & 0x3F);
    const char low = static_cast<char>(code), high = static_cast<char>(code >> 8);
    wide += big_endian ? std::string{high, low} : std::string{low, high};
  }
  return wide;
}

std::vector<std::string> ways_to_save(std::string_view clean) {
  const std::string untidy = "\r\n" + with_each(with_each(clean, ' ', "\t"), '\n', " \r\n\r\n");
  return {"\xEF\xBB\xBF" + untidy, with_each(clean, '\n', "\r"), as_utf16(untidy, false),
          as_utf16(clean, true)};
}

class AsSaved : public Program {
 protected:
  /// `words` read the file `name`, and write `out.rigz`.
  void expect_all_alike(const std::string& name, std::string_view clean, Words words) const {
    words.insert(words.end(), {"-o", "out.rigz"});
    const auto result_of = [&](std::string_view saved) {
      put(name, bytes_of(saved));
      output_of(words);
      return contents("out.rigz");
    };
    const Bytes expected = result_of(clean);
    for (const std::string& saved : ways_to_save(clean)) {
      EXPECT_TRUE(result_of(saved) == expected) << name << ": " << in_quotes(saved);
    }
  }

  static constexpr std::string_view kObj =
      "mtllib a.mtl\nv 0 0 0\nv 1.5 0 0\nv 0 1 0\nusemtl кожа\nf 1 2 3\n";
  static constexpr std::string_view kMtl = "newmtl кожа\nKd 0.5 1 0\nmap_Kd figure.png\n";
};

TEST_F(AsSaved, ARigAndAScript) {
  expect_all_alike("a.rig", chars_of(contents("square.rig")), {"rig", "a.rig"});
  expect_all_alike("a.jsonl",
                   R"({"do": "add", "kind": "bone", "name": "рука", "offset": [0.5, 1]})"
                   "\n// a comment\n"
                   R"({"do": "add", "kind": "point", "name": "tip", "parent": "рука"})",
                   {"edit", "square.rig", "a.jsonl"});
}

TEST_F(AsSaved, AnObjAndItsMaterials) {
  put("a.mtl", bytes_of(kMtl));
  expect_all_alike("a.OBJ", kObj, {"rig", "a.OBJ"});
  expect_all_alike("a.mtl", kMtl, {"rig", "a.OBJ"});
}

TEST_F(AsSaved, AGltfAndABvh) {
  expect_all_alike("a.GLTF",
                   R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],)"
                   "\n"
                   R"("nodes": [{"name": "рука", "translation": [0.5, 1, 2]}]})",
                   {"rig", "a.GLTF"});
  expect_all_alike("a.BVH",
                   "HIERARCHY\nROOT таз\n{\nOFFSET 0 0.5 0\nCHANNELS 1 Zrotation\nEnd Site\n{\n"
                   "OFFSET 0 1 0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 0.5\n0\n12.5\n",
                   {"rig", "a.BVH"});
}

TEST_F(AsSaved, SideFilesAreFoundAsWindowsNamesThem) {
  put("мой меч.OBJ", bytes_of(std::string(kObj).replace(7, 5, R"("parts\my a.mtl")")));
  put("Parts/My A.MTL", bytes_of("newmtl кожа\nmap_Kd \"maps\\кожа 1.png\"\n"));
  put("Parts/Maps/кожа 1.PNG", contents("figure.png"));
  output_of({"rig", "мой меч.OBJ", "-o", "out.rigz"});
  EXPECT_TRUE(*must(open_rig(folder / "out.rigz")).pictures.at(0).file == contents("figure.png"));
}

TEST_F(AsSaved, AnOutputIsTheSameUnderAnyName) {
  for (const auto& [command, extension] : std::vector<std::pair<std::string, std::string>>{
           {"rig", "RIG"}, {"rig", "RIGZ"}, {"export", "GLB"}, {"render", "GIF"}}) {
    const std::string plain = "plain." + lower_case(extension), odd = "勇者 1/гер ой." + extension;
    for (const std::string& name : {plain, odd}) output_of({command, "square.rig", "-o", name});
    EXPECT_TRUE(contents(odd) == contents(plain)) << odd;
  }
  output_of({"export", "勇者 1/гер ой.RIG", "--size", "16", "-o", "лист 1.JSON"});
  EXPECT_THAT(chars_of(contents("лист 1.JSON")), HasSubstr(R"("image": "лист 1.sheet.png")"));
  EXPECT_TRUE(exists(folder / "лист 1.sheet.png"));
  expect_refusal({"export", "square.rig", "-o", "h\xE9ros.json"}, 1, "in UTF-8");
}

TEST_F(AsSaved, ANameInBracketsIsNotAList) {
  output_of({"edit", "square.rig", "-", "-o", "a.rigz"},
            {.input = R"({"do":"clip","clip":"slide","name":"[x,y]"})"});
  put("[a,b]", contents("a.rigz"));
  EXPECT_THAT(output_of({"animate", "[a,b]", "--size", "16", "--fps", "1"}),
              testing::StartsWith("[a,b].gif\n"));
  output_of({"export", "a.rigz", "--clip", "[x,y]", "--clip=[x,y]", "-o", "a.glb"});
}

TEST_F(AsSaved, ANumberMayHaveADecimalCommaUnlessThatIsAmbiguous) {
  const auto at = [](const std::string& time) -> Words {
    return {"pose", "square.rig", "--clip", "slide", "--time", time};
  };
  EXPECT_THAT(output_of(at("0,5")), HasSubstr("[50,0,0,60,0,0"));
  EXPECT_THAT(output_of(at("0,250")), HasSubstr("[25,0,0,35,0,0"));
  expect_refusal(at("1,250"), 2, R"(--time: "1,250" may mean 1250 or 1.250)");
  expect_refusal({"pose", "square.rig", "--threads", "1,5"}, 2, "--threads");
}

}  // namespace
}  // namespace rigwright
