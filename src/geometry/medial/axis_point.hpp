#pragma once

#include "math/vec.hpp"

namespace rigwright {

/// The centre and radius of a disc that just fits in the figure. Between islands the radius is 0.
struct AxisPoint {
  Vec2 position;
  float radius = 0;
};

}  // namespace rigwright
