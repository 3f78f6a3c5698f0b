#include "geometry/medial/ridges.hpp"

#include "geometry/medial/sketch.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"

namespace rigwright::medial {
namespace {

using testing::SizeIs;

using Axis = std::vector<RidgePoint>;

Axis axis_of(const Mask& mask) { return trace_ridges(make_silhouette(mask).value()); }

Axis axis_of_sketch(const Sketch& sketch, int side = 100) {
  return axis_of(inked<std::uint8_t>(sketch, side, 1));
}

AxisPoint thickest(const Axis& axis) {
  return std::ranges::max(axis, {}, [](const RidgePoint& each) { return each.point.radius; }).point;
}

std::vector<Vec2> tips_of(const Axis& axis) {
  std::vector<Vec2> tips;
  for (const auto& [point, neighbours] : axis) {
    if (neighbours.size() == 1) tips.push_back(point.position);
  }
  return tips;
}

bool has_tip_near(const Axis& axis, Vec2 place, float tolerance = 4) {
  return std::ranges::any_of(tips_of(axis),
                             [&](Vec2 tip) { return distance(tip, place) < tolerance; });
}

TEST(Ridges, AnEmptyMaskHasNone) { EXPECT_FALSE(make_silhouette(Mask(8, 8))); }

TEST(Ridges, ACapsulesAxisIsItsCentreLineAndItsRadius) {
  const Axis axis = axis_of_sketch({{{20, 30}, {80, 70}, 8}}, 200);
  EXPECT_THAT(tips_of(axis), SizeIs(2));
  for (const auto& [point, neighbours] : axis) {
    if (distance(point.position, {100, 100}) > 60) continue;
    const Vec2 centre = nearest_on_segment<Vec2>(point.position, {40, 60}, {160, 140});
    EXPECT_TRUE(near(point.position, centre, 1.5F));
    EXPECT_NEAR(point.radius, 16, 1.5F);
  }
}

TEST(Ridges, EachLimbEndsAtItsTipAtAnyResolution) {
  for (const int side : {40, 100, 400}) {
    const Axis axis = axis_of_sketch(person_sketch(), side);
    const float unit = static_cast<float>(side) / 100;
    EXPECT_THAT(tips_of(axis), SizeIs(5)) << side;
    for (const Vec2 tip : {Vec2{50, 96}, {16, 49}, {84, 49}, {41, 3}, {59, 3}}) {
      EXPECT_TRUE(has_tip_near(axis, tip * unit, 6 * unit)) << tip << " at " << side;
    }
  }
}

TEST(Ridges, BumpsWhiskersAndSpecksAreNotLimbs) {
  const Axis axis = axis_of_sketch({{{20, 50}, {80, 50}, 12},
                                    {{40, 62}, {40, 62}, 3},
                                    {{60, 40}, {60, 31}, 0.4F},
                                    {{50, 90}, {50, 90}, 1.5F}},
                                   200);
  EXPECT_THAT(tips_of(axis), SizeIs(2));
}

TEST(Ridges, AHandOnAHipIsOpenedWhereItTouches) {
  const Axis axis = axis_of_sketch({{{40, 15}, {40, 85}, 11},
                                    {{45, 75}, {80, 55}, 4},
                                    {{80, 55}, {57, 35}, 4},
                                    {{57, 35}, {48, 35}, 1}});
  EXPECT_THAT(tips_of(axis), SizeIs(3));
  EXPECT_TRUE(has_tip_near(axis, {54, 34}, 5));
}

TEST(Ridges, ASmallHoleIsIgnored) {
  Mask mask = inked<std::uint8_t>({{{20, 50}, {80, 50}, 15}}, 100, 1);
  for (int i = 0; i < 9; ++i) mask[49 + i % 3, 49 + i / 3] = 0;
  const Axis axis = axis_of(mask);
  EXPECT_THAT(tips_of(axis), SizeIs(2));
  EXPECT_NEAR(thickest(axis).radius, 15, 1);
}

TEST(Ridges, TheFaceOfAStickFigureIsSolid) {
  Sketch sketch{{{50, 60}, {50, 5}, 1}, {{45, 78}, {45, 78}, 1}};
  for (int i = 0; i < 12; ++i) {
    const auto on_ring = [](int step) { return Vec2{50, 75} + direction(step * kPi / 6) * 15; };
    sketch.push_back({on_ring(i), on_ring(i + 1), 1});
  }
  EXPECT_NEAR(thickest(axis_of_sketch(sketch)).radius, 15.5F, 1.5F);
}

TEST(Ridges, ASizeableIslandHangsFromTheBody) {
  const Axis axis = axis_of_sketch({{{30, 20}, {30, 80}, 12}, {{56, 50}, {88, 50}, 5}});
  EXPECT_TRUE(has_tip_near(axis, {93, 50}));
  EXPECT_NEAR(thickest(axis).position.x, 30, 3);
}

TEST(Ridges, AnyScatterOfPixelsGivesAConnectedTreeWithTwoTips) {
  for_all(
      [] {
        Mask mask(any_int(1, 9), any_int(1, 9));
        for (std::uint8_t& cell : mask.cells) cell = static_cast<std::uint8_t>(any_int(0, 1));
        mask.cells[0] = 1;
        const Axis axis = axis_of(mask);
        RC_ASSERT(tips_of(axis).size() >= 2U);
        std::vector<std::size_t> reached{0};
        std::size_t link_ends = 0;
        for (std::size_t i = 0; i < reached.size(); ++i) {
          for (const std::size_t next : axis[reached[i]].neighbours) {
            ++link_ends;
            if (!std::ranges::contains(reached, next)) reached.push_back(next);
          }
        }
        RC_ASSERT(reached.size() == axis.size());
        RC_ASSERT(link_ends == 2 * (axis.size() - 1));
      },
      12);
}

}  // namespace
}  // namespace rigwright::medial
