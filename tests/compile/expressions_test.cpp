#include "compile/rigs.hpp"
#include "support/property.hpp"

namespace rigwright::rigs {
namespace {

Document with_formula(const std::string& source, Property property = Property::rotate) {
  Document document;
  document.add({.name = "a", .offset = {1, 2, 3}, .rotate = 7, .scale = {2, 3, 4}});
  document.add({.name = "left hand", .offset = {3, 4, 0}, .rotate = 10});
  drive(document, "a", property, source);
  return document;
}

float number_from(const std::string& source) {
  Instance instance = playing(with_formula(source));
  return angle(instance, "a");
}

Vec3 vector_from(const std::string& source) {
  Instance instance = playing(with_formula(source, Property::offset));
  return world(instance, "a").origin;
}

std::string mistake_in(const std::string& source) {
  return error_of(compile(with_formula(source)));
}

TEST(Expression, OperatorsBindAsInMathematics) {
  for (const auto& [source, wanted] :
       std::vector<std::pair<std::string, float>>{{"1 + 2 * 3", 7},
                                                  {"(1 + 2) * 3", 9},
                                                  {"10 - 4 - 3", 3},
                                                  {"12 / 2 / 3", 2},
                                                  {"-2 ^ 2", -4},
                                                  {"2 ^ 3 ^ 2", 512},
                                                  {"2 ^ -1", 0.5F},
                                                  {"-7 % 3", 2},
                                                  {"1 < 2 && 2 <= 2 && 3 > 2 && 2 >= 3", 0},
                                                  {"1 != 2 || 0", 1},
                                                  {"!(1 == 1)", 0},
                                                  {"0 ? 1 : 0 ? 2 : 3", 3},
                                                  {"1 + 1 > 1 ? 4 : 5", 4},
                                                  {".5 + 1e2", 100.5F},
                                                  {"value + TRUE", 8}}) {
    EXPECT_FLOAT_EQ(number_from(source), wanted) << source;
  }
}

TEST(Expression, FunctionsTakeDegreesAndIgnoreCase) {
  for (const auto& [source, wanted] : std::vector<std::pair<std::string, float>>{
           {"Sin(30)", 0.5F},
           {"COS(360060)", 0.5F},
           {"tan(45)", 1},
           {"Asin(0.5)", 30},
           {"Acos(0.5)", 60},
           {"Atan(1)", 45},
           {"Atan2(1; -1)", 135},
           {"Sqrt(16) + Abs(-2) + Sign(-9)", 5},
           {"Floor(-1.5) + Ceil(1.2) + Round(2.6)", 3},
           {"Log(Exp(2)) + Pow(2, 3)", 10},
           {"Min(1, 2) + Max(3, 4) + Mod(7, 4)", 8},
           {"Clamp(9, 0, 5)", 5},
           {"Lerp(10, 20, 0.25)", 12.5F},
           {"Smoothstep(10, 20, 12.5)", 0.15625F},
           {"If(0, 1, 2)", 2},
           {"Length([3, 4]) + Distance([1, 1], [1, 1, 2])", 7},
           {"Dot([1, 2, 3], [4, 5, 6])", 32},
           {"Angle([0, 2])", 90},
           {"Rotate([0, 1]; [0, 0]; 700)", 810},
           {"Rotate([5, 5]; [5, 5]; 33)", 33}}) {
    EXPECT_NEAR(number_from(source), wanted, 1e-4F) << source;
  }
}

TEST(Expression, VectorsWorkByComponent) {
  EXPECT_EQ(vector_from("[1, 2, 3] * 2 + [10, 20]"), (Vec3{12, 24, 6}));
  EXPECT_EQ(vector_from("Cross([1, 0], [0, 1])"), (Vec3{0, 0, 1}));
  EXPECT_EQ(vector_from("Normalize(\"left hand\".Pos)"), (Vec3{0.6F, 0.8F, 0}));
  EXPECT_EQ(vector_from("Vec(.Scale.z, value.X)"), (Vec3{4, 1, 3})) << "two numbers leave z alone";
}

TEST(Expression, EulerSetsAnOrientation) {
  Document document = with_formula("Euler(90, 0, 0)", Property::orientation);
  document.nodes[0].rotate = 0;
  Instance instance = playing(document);
  EXPECT_TRUE(near(world(instance, "a").linear.y, Vec3{0, 0, 3}));
}

TEST(Expression, NoiseIsSmoothBoundedAndNotFlat) {
  Instance instance = playing(with_formula("Noise(time * 3, 5)"));
  float last = angle(instance, "a");
  float widest = 0;
  for (int i = 1; i < 2000; ++i) {
    instance.advance_to(i / 300.0);
    const float now = angle(instance, "a");
    ASSERT_LT(std::abs(now - last), 0.03F);
    widest = std::max(widest, std::abs(last = now));
  }
  EXPECT_GT(widest, 0.3F);
  EXPECT_LE(widest, 1);
}

TEST(Expression, ResultThatIsNoNumberLeavesTheKeyedValue) {
  EXPECT_EQ(number_from("1 / 0"), 7);
  EXPECT_EQ(number_from("Sqrt(-1)"), 7);
}

TEST(Expression, ResultThatIsNoRotationLeavesTheKeyedOrientation) {
  const auto orientation_from = [](const char* source) {
    Document document = with_formula(source, Property::orientation);
    document.nodes[0].orientation = about_z(1);
    Instance instance = playing(document);
    instance.show();
    return instance.pose().orientation(0);
  };
  for (const char* source : {"Euler(1 / 0, 0, 0)", "value / 0", "value * 0"}) {
    EXPECT_TRUE(near(orientation_from(source), about_z(1))) << source;
  }
  EXPECT_TRUE(near(orientation_from("Euler(0, 0, 90) * 1e30"), about_z(kPi / 2)));
}

TEST(Expression, MistakeIsShownWithItsColumn) {
  for (const auto& [source, wanted] : std::vector<std::pair<std::string, std::string>>{
           {"1 + * 2", "column 5: expected a value, found \"*\""},
           {"(1 + 2", "column 7: expected \")\", found the end"},
           {"2 * Clmp(1, 2, 3)",
            "column 5: there is no function \"Clmp\"; did you mean \"Clamp\"?"},
           {"Lerp(1, 2)", "takes 3 arguments, not 2"},
           {"1 + ёж.Rotate", "column 5: there is no node \"ёж\""},
           {"\"left hand\".Weight", "has no property \"Weight\""},
           {"1,5 * time", "column 2: a number has a decimal comma"},
           {"time\u00A0+\u00A0ёж.Rotate", "column 8: there is no node \"ёж\""},
           {"1, 5", "column 2: expected an operator or the end"},
           {"1 = 2", "column 3: \"=\" has no meaning here"},
           {"[1, 2]", "gives a vector, but the property is a number"},
           {"[1, 2] < 3", "column 8: < takes numbers"},
           {"[1, 2].z", "column 8: expected x or y"},
           {"\"open", "never closed"},
           {"", "column 1: expected a value"},
           {"1e99", "out of range"},
           {std::string(5000, '('), "nested more than 100 deep"},
           {std::string(30000, '1'), "--limit characters=30000"}}) {
    EXPECT_THAT(mistake_in(source), testing::AllOf(HasSubstr("\"a.rotate\""), HasSubstr(wanted)));
  }
}

TEST(Expression, AnyTextCompilesOrIsRefusedWithAColumn) {
  const std::vector<std::string> pieces{"1", ".",  "Rotate", "Pos", "x",     "a", "(",
                                        ")", "[",  "]",      ",",   "-",     "?", ":",
                                        "^", "\"", "\\",     "Min", "value", " "};
  for_all(
      [&] {
        std::string source;
        for (int count = any_int(0, 7); count > 0; --count) source += pieces[any_int(0, 19)];
        const auto rig = compile(with_formula(source));
        RC_ASSERT((rig ? is_finite((*rig)->rest_world[0]) : error_of(rig).contains("column")));
      },
      600);
}

TEST(Expression, PositionIsInTheSpaceOfTheOwnersParent) {
  for_all([] {
    Document document;
    const NodeId left = document.add({.name = "left"});
    const NodeId right = document.add({.name = "right"});
    document.nodes[0].set_local(to_affine(any_transform()));
    document.nodes[1].set_local(to_affine(any_transform()));
    document.add(
        {.name = "follower", .parent = left, .expressions = {{Property::offset, 0, "leader.Pos"}}});
    document.add({.name = "leader", .parent = right, .offset = any_vec3(20)});
    Instance instance = playing(document);
    RC_ASSERT(distance(world(instance, "follower").origin, world(instance, "leader").origin) <
              1e-3F);
  });
}

TEST(Expression, PreviousValueAdvancesOnTicksAtAnyFrameRate) {
  for (const int rate : {7, 30, 144}) {
    Instance instance = playing(with_formula(".Rotate + 90 * dt"));
    for (int frame = 1; frame <= 2 * rate; ++frame) {
      instance.advance_to(static_cast<double>(frame) / rate);
      EXPECT_NEAR(angle(instance, "a"), 7 + 90.0 * frame / rate, 1e-3) << rate;
    }
  }
}

TEST(Expression, RotateCountsWholeTurns) {
  Document document = with_formula("Rotate(tip.Pos;[0,0];.Rotate)");
  add_point(document, "tip", {1, 0, 0});
  drive(document, "tip", Property::offset, "[Cos(360 * time), Sin(360 * time)]");
  Instance instance = playing(document);
  instance.advance_to(2.5);
  EXPECT_NEAR(angle(instance, "a"), 900, 1e-2);
}

}  // namespace
}  // namespace rigwright::rigs
