#include <array>
#include <clocale>
#include <cstdlib>

#include "edit/editor.hpp"
#include "formats/rig/disk.hpp"
#include "rigwright/rigwright.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace rigwright {
namespace {

/// Gives the process a locale with a decimal comma, as a game's `setlocale` does in much of the
/// world. Few machines have one installed, so it writes its own in glibc's compiled form.
class DecimalComma {
 public:
  DecimalComma() {
    // The mark of LC_NUMERIC, then where each of six items lies: the point, the thousands' mark,
    // the grouping, the first two again as wide characters, and the name of the encoding.
    constexpr std::array<std::uint32_t, 15> kWords{
        0x20031114, 6, 32, 36, 40, 44, 48, 52, ',', '.', 3, ',', '.', 0x2D465455, '8'};
    write_file(folder_ / "comma/LC_NUMERIC",
               {reinterpret_cast<const std::uint8_t*>(kWords.data()), sizeof kWords});
    setenv("LOCPATH", folder_.path().c_str(), 1);
    std::setlocale(LC_NUMERIC, "comma");
  }
  DecimalComma(const DecimalComma&) = delete;
  DecimalComma& operator=(const DecimalComma&) = delete;
  ~DecimalComma() {
    std::setlocale(LC_NUMERIC, "C");
    unsetenv("LOCPATH");
  }

 private:
  ScratchFolder folder_;
};

TEST(GamesLocale, ADecimalCommaChangesNoNumberInARigOrAnExpression) {
  Editor editor = must(Editor::open({}));
  must(editor.run(R"({"do":"add","kind":"group","name":"root"}
{"do":"add","kind":"bone","name":"рука","parent":"root","scale":[1.25,1]}
{"do":"set","property":"рука.offset","expression":"[1.5, min(2.25,7) + 0.5]"})"));
  const ScratchFolder folder;
  const std::filesystem::path path = folder / "мой герой.RIG";
  must(save_rig(editor.document(), path));

  const DecimalComma locale;
  ASSERT_STREQ(std::localeconv()->decimal_point, ",");
  const rw::Rig rig = rw::Rig::open(path.c_str()).value();
  rw::Instance hero = rw::Instance::create(rig).value();
  ASSERT_TRUE(hero.step(0.1F));
  const rw::Matrix place = hero.transform("рука").value();
  EXPECT_EQ(place[0], 1.25F);
  EXPECT_EQ(place[12], 1.5F);
  EXPECT_EQ(place[13], 2.75F);
}

}  // namespace
}  // namespace rigwright
