#include "base/text.hpp"

#include "base/encoding.hpp"
#include "base/number.hpp"
#include "support/expect.hpp"

namespace rigwright {
namespace {

using namespace std::string_view_literals;

TEST(Text, EveryWayOfSavingReadsTheSame) {
  for (const std::string_view saved :
       {"a\né😀"sv,
        "\xEF\xBB\xBF"
        "a\r\né😀"sv,
        "a\r\xE9😀"sv,
        "\xFF\xFE"
        "a\0\r\0\n\0\xE9\0\x3D\xD8\x00\xDE"sv,
        "\xFE\xFF\0a\0\n\0\xE9\xD8\x3D\xDE\x00"sv, "a\0\n\0\xE9\0\x3D\xD8\x00\xDE"sv}) {
    EXPECT_EQ(decode_text(bytes_of(saved)), "a\né😀");
  }
}

TEST(Text, Utf32IsKnownByItsMark) {
  EXPECT_EQ(decode_text(Bytes{0xFF, 0xFE, 0, 0, 'a', 0, 0, 0, 0x8A, 0xF9, 1, 0}), "a\U0001F98A");
  EXPECT_EQ(decode_text(Bytes{0, 0, 0xFE, 0xFF, 0, 0, 0, 'a', 0, 0x11, 0, 0}), "a\uFFFD");
}

TEST(Text, QuotedTextStaysOnOneShortLine) {
  EXPECT_EQ(in_quotes("a\nb\x1b"), R"("a\x0ab\x1b")");
  EXPECT_LT(in_quotes(std::string(5000, 'x')).size(), 100U);
}

TEST(Text, OnlyANearMissIsSuggested) {
  const std::vector<std::string> names{"offset", "rotate"};
  EXPECT_EQ(suggestion("Rotat", names), "; did you mean \"rotate\"?");
  EXPECT_EQ(suggestion("colour", names), "");
}

TEST(Text, LettersAreCountedWhateverTheirSize) { EXPECT_EQ(count_letters("aé€😀"), 4U); }

TEST(Text, NumberHasAPointOrACommaAndOneSignAtMost) {
  for (const char* word : {"1.5", "1,5", "+1.5", "15e-1"})
    EXPECT_EQ(parse_number(word), 1.5) << word;
  for (const char* word : {"", "+", "+-1", "++1", "1.5x", "1,5.2", "nan", "inf", "1e31"}) {
    EXPECT_EQ(parse_number(word), std::nullopt) << word;
  }
}

TEST(Text, NumberOfAnyLengthIsTheDoubleThatTheCLibraryGives) {
  for (std::size_t size = 1; size <= 20; ++size) {
    for (std::size_t point = 0; point <= size; ++point) {
      const std::string word = std::string("98765432109876543211", size).insert(point, ".");
      EXPECT_EQ(parse_number("-" + word), -std::strtod(word.c_str(), nullptr)) << word;
    }
  }
  for (const char* word : {".", "-", "-.", "1..", "1-"}) EXPECT_FALSE(parse_number(word)) << word;
}

}  // namespace
}  // namespace rigwright
