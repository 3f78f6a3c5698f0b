#include "kernels/pose/blend.hpp"

#include <algorithm>
#include <bit>

namespace rigwright {

void copy_planes(const PoseView& pose, std::span<const float> source, PlaneSet planes) {
  const std::uint32_t stride = pose.layout.stride();
  while (planes != 0) {
    const std::uint32_t first = std::countr_zero(planes);
    const std::uint32_t last = first + std::countr_one(planes >> first);
    const std::uint32_t end = last > kPlaneCount ? pose.layout.size() : last * stride;
    std::copy(source.begin() + first * stride, source.begin() + end,
              pose.values.begin() + first * stride);
    planes = planes >> last << last;
  }
}

}  // namespace rigwright
