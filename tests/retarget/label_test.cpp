#include "retarget/label.hpp"

#include <tuple>

#include "support/expect.hpp"

namespace rigwright::retargeting {
namespace {

TEST(Label, ALimbItsPlaceAndItsSideAreReadUnderAnyPrefix) {
  for (const auto& [name, limb, place, side] :
       {std::tuple{"mixamorig:LeftForeArm", LimbKind::arm, 1, NamedSide::left},
        {"calf_r", LimbKind::leg, 1, NamedSide::right},
        {"lthigh", LimbKind::leg, 0, NamedSide::left},
        {"b_RightHand_08", LimbKind::arm, 2, NamedSide::right},
        {"b_l_wrist", LimbKind::arm, 2, NamedSide::left},
        {"upperarm_twist_01_l", LimbKind::arm, -1, NamedSide::left}}) {
    const Label label = label_of(name);
    EXPECT_TRUE(label.limb == limb && label.place == place && label.side == side) << name;
  }
}

}  // namespace
}  // namespace rigwright::retargeting
