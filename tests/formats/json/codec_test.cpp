#include "formats/json/codec.hpp"

#include <bit>

#include "formats/json/json.hpp"
#include "formats/json/repeats.hpp"
#include "support/expect.hpp"

namespace rigwright {
namespace {

enum class Mood : std::uint8_t { calm, cross };
constexpr auto names_of(Mood /*unused*/) {
  return std::to_array<std::string_view>({"calm", "cross"});
}

struct Paw {
  std::uint32_t claws = 4;
  float grip = 0.5F;

  static constexpr auto fields() {
    return std::tuple{field("claws", &Paw::claws, "How many."),
                      field("grip", &Paw::grip, "How firm.").between(0.1, 0.9)};
  }
};

struct Pet {
  std::string name;
  Mood mood = Mood::calm;
  Vec3 size{1, 1, 1};
  std::vector<Paw> paws;
  std::optional<Paw> tail;
  Shared<std::vector<float>> spots;

  static constexpr auto fields() {
    return std::tuple{field("name", &Pet::name, "Its name.").required(),
                      field("mood", &Pet::mood, "Its mood."),
                      field("size", &Pet::size, "Its size."),
                      field("paws", &Pet::paws, "Its paws."),
                      field("tail", &Pet::tail, "Its tail."),
                      field("spots", &Pet::spots, "Its spots.")};
  }
};

Json parsed(std::string_view source) { return must(parse_json(source, "pet")); }

Result<Pet> read_pet(std::string_view source) {
  Pet pet;
  RW_TRY(decode(parsed(source), pet));
  return pet;
}

template <class T>
std::string printed(const T& value) {
  return print_json(must(encode(shape_of<T>(), &value)));
}

TEST(Codec, DefaultsAreLeftOutAndFieldsKeepTheirOrder) {
  const Pet pet = must(read_pet(
      R"({"paws":[{"claws":4},{"grip":0.1}],"size":[2,3],"mood":"calm","name":"Tom","tail":{}})"));
  EXPECT_EQ(printed(pet), R"({
  "name": "Tom",
  "size": [2, 3, 1],
  "paws": [
    {},
    {"grip": 0.1}
  ],
  "tail": {}
})");
}

TEST(Codec, AnErrorNamesThePathOfItsElement) {
  EXPECT_EQ(error_of(read_pet(R"({"name":"a","paws":[{},{"grip":2}]})")),
            "paws[1].grip: expected a number from 0.1 to 0.9, found 2");
  EXPECT_EQ(error_of(read_pet(R"({"name":"a","size":[1,"2"]})")),
            R"(size[1]: expected a number, found "2")");
  EXPECT_EQ(error_of(read_pet(R"({"name":"a","mood":"sad"})")),
            R"(mood: expected one of "calm", "cross", found "sad")");
  EXPECT_EQ(error_of(read_pet("{}")), R"("name" is missing; give a string)");
}

TEST(Codec, AnUnknownKeyIsAnErrorWithASuggestion) {
  EXPECT_EQ(error_of(read_pet(R"({"name":"a","tail":{"claw":1}})")),
            R"(tail: there is no field "claw"; did you mean "claws"?)");
}

TEST(Codec, NumbersThatTheTypeCannotHoldAreRefused) {
  for (const char* claws : {"-1", "1.5", "4294967296", "1e300"}) {
    EXPECT_THAT(error_of(read_pet(text(R"({{"name":"a","tail":{{"claws":{}}}}})", claws))),
                HasSubstr("tail.claws: expected a whole number"));
  }
  EXPECT_THAT(error_of(read_pet(R"({"name":"a","size":[1e39,1]})")), HasSubstr("size[0]"));
  EXPECT_EQ(must(read_pet(R"({"name":"a","tail":{"claws":3.0}})")).tail->claws, 3U);
}

TEST(Codec, WhatCouldNotBeReadBackIsNotWritten) {
  const Pet pet{.size = {1, std::nanf(""), 1}};
  EXPECT_THAT(error_of(encode(shape_of<Pet>(), &pet)), HasSubstr("size[1]: expected a number"));
}

TEST(Codec, APathReachesOnePartAndMakesOptionalOnesOnTheWay) {
  Pet pet{.paws = {{}, {}}};
  must(decode(parsed("2"), pet, {}, "tail.claws"));
  must(decode(parsed("5"), pet, {}, "paws[1].claws"));
  EXPECT_EQ(pet.tail->claws, 2U);
  EXPECT_EQ(pet.paws[0].claws + pet.paws[1].claws, 9U);
  for (const char* path : {"paws[2].claws", "paws[-1]", "paws[]", "paws[0", "paws.claws"}) {
    EXPECT_THAT(error_of(decode(parsed("1"), pet, {}, path)), HasSubstr("paws: it has no item"));
  }
  must(decode(parsed("null"), pet, {}, "tail"));
  EXPECT_FALSE(pet.tail);
}

TEST(Codec, ReadingOverASharedValueLeavesItsOtherHoldersAlone) {
  const Pet first{.spots = std::vector<float>{1, 2}};
  Pet second = first;
  must(decode(parsed("7"), second, {}, "spots[0]"));
  EXPECT_THAT(*first.spots, testing::ElementsAre(1, 2));
  EXPECT_THAT(*second.spots, testing::ElementsAre(7, 2));
}

TEST(Codec, FloatsPrintShortestAndReadBackExactly) {
  EXPECT_EQ(printed(Vec4{0.1F, 30, -0.0F, 1e-7F}), "[0.1, 30, 0, 1e-07]");
  using Range = std::numeric_limits<float>;
  std::vector<float> numbers{Range::max(), Range::lowest(), Range::denorm_min(), 7.038531e-26F};
  for (std::uint32_t bits = 1; bits < 0x7F800000; bits += 0x3FFF1) {
    numbers.push_back(std::bit_cast<float>(bits));
  }
  std::vector<float> again;
  must(decode(parsed(printed(numbers)), again));
  EXPECT_EQ(again, numbers);
}

TEST(Codec, TheSchemaStatesRequiredFieldsBoundsAndChoices) {
  const Json schema = schema_of(shape_of<Pet>());
  EXPECT_EQ(schema["required"].dump(), R"(["name"])");
  EXPECT_EQ(schema["properties"]["mood"]["enum"].dump(), R"(["calm","cross"])");
  EXPECT_EQ(
      schema["properties"]["paws"]["items"]["properties"]["grip"].dump(),
      R"({"description":"How firm.","type":"number","minimum":0.1,"maximum":0.9,"default":0.5})");
}

TEST(Json, AMistakeIsPlacedByLineAndColumn) {
  EXPECT_THAT(error_of(parse_json("{\n  \"a\": 1,,\n}", "pet", 10)),
              HasSubstr("pet:11: not valid JSON at column 10"));
  EXPECT_THAT(error_of(parse_json("[\"1e999\",\n 1e999]", "pet", 10)),
              HasSubstr("pet:11: not valid JSON at column 2: number overflow"));
  EXPECT_THAT(error_of(parse_json("[\"ёж\" 1]", "pet")), HasSubstr("column 7:"));
}

TEST(Json, ANumberThatOverflowsIsNotTakenForPartOfAnother) {
  EXPECT_THAT(error_of(parse_json("[0.001e310,\n1e310]", "pet")), HasSubstr("pet:2:"));
  const std::string huge(400, '9');
  EXPECT_THAT(error_of(parse_json(text("[{0}e-300,\n{0}]", huge), "pet")), HasSubstr("pet:2:"));
}

TEST(Json, WhatAWordProcessorPutsInIsNamed) {
  EXPECT_THAT(error_of(parse_json("{“a”: 1}", "pet")), HasSubstr("column 2: a quote is curly"));
  EXPECT_THAT(error_of(parse_json("[1,\u00A0 2]", "pet")),
              HasSubstr("column 4: there is a no-break"));
}

TEST(Json, ADecimalCommaIsNamed) {
  EXPECT_THAT(error_of(parse_json(R"({"a":1,25})", "pet")), HasSubstr("decimal comma"));
  for (const char* other : {R"({"a":true,25})", R"({"a":1,})", "[1,2", ""}) {
    EXPECT_THAT(error_of(parse_json(other, "pet")), testing::Not(HasSubstr("decimal comma")));
  }
}

// RFC 8259, section 2: only blanks may follow the value.
TEST(Json, AZeroByteHidesNothingAfterIt) {
  EXPECT_TRUE(parse_json({"{}\0\0", 4}, "pet"));
  EXPECT_THAT(error_of(parse_json({"{}\0{}", 5}, "pet")), HasSubstr("column 3: a zero byte"));
}

// RFC 8259, section 8.3: names are compared once their escapes are undone.
TEST(Json, AKeyIsRepeatedHoweverItIsSpelled) {
  EXPECT_THAT(error_of(refuse_repeated_keys(R"({"a":1,"\u0061":2})", "pet")),
              HasSubstr(R"("a" is given twice)"));
}

TEST(Json, EndlessNestingAndEndlessObjectsAreRefused) {
  EXPECT_THAT(error_of(parse_json(std::string(200'000, '['), "pet")), HasSubstr("nested"));
  std::string wide = "{";
  for (int i = 0; i < 30'000; ++i) wide += text(R"("{}":0,)", i);
  EXPECT_THAT(error_of(parse_json(wide, "pet")), HasSubstr("more than 2000 keys"));
}

}  // namespace
}  // namespace rigwright
