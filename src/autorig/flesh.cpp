#include "autorig/flesh.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/lists.hpp"

namespace rigwright::autorig {

float length_of(std::span<const AxisPoint> flesh) {
  float total = 0;
  for (std::size_t i = 1; i < flesh.size(); ++i) {
    total += distance(flesh[i - 1].position, flesh[i].position);
  }
  return total;
}

float radius_at_rank(std::span<const AxisPoint> flesh, float share) {
  std::vector<float> radii;
  for (const AxisPoint& disc : flesh) radii.push_back(disc.radius);
  return quantile(std::move(radii), share);
}

std::size_t index_at(std::span<const AxisPoint> flesh, float length) {
  std::size_t i = 0;
  for (; i + 1 < flesh.size() && length > 0; ++i) {
    length -= distance(flesh[i].position, flesh[i + 1].position);
  }
  return i;
}

float clearance(std::span<const AxisPoint> discs, Vec2 place) {
  float least = std::numeric_limits<float>::max();
  for (const AxisPoint& disc : discs) {
    least = std::min(least, distance(disc.position, place) - disc.radius);
  }
  return least;
}

Flesh straight_flesh(const AxisPoint& from, const AxisPoint& to, float step) {
  const int steps = 1 + static_cast<int>(distance(from.position, to.position) / step);
  Flesh discs;
  for (int i = 0; i <= steps; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(steps);
    discs.push_back({lerp(from.position, to.position, share), lerp(from.radius, to.radius, share)});
  }
  return discs;
}

}  // namespace rigwright::autorig
