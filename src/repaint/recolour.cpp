#include "repaint/recolour.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/trace/colour.hpp"

namespace rigwright::layers {
namespace {

int bin_of(Rgba c) { return (c.r >> 4 << 8) | (c.g >> 4 << 4) | (c.b >> 4); }

}  // namespace

void Recolouring::learn(Rgba from, Rgba to) {
  Bin& bin = bins_[bin_of(from)];
  bin.shift += levels_of(to) - levels_of(from);
  ++bin.count;
}

Rgba Recolouring::operator()(Rgba colour) {
  Bin& bin = bins_[bin_of(colour)];
  if (!bin.found) bin.found = nearest_shift(bin_of(colour));
  return with_levels(levels_of(colour) + *bin.found, colour.a);
}

Vec3 Recolouring::nearest_shift(int index) const {
  std::pair<int, Vec3> best{1 << 20, {}};
  for (int other = 0; other < std::ssize(bins_); ++other) {
    if (bins_[other].count == 0) continue;
    int far = 0;
    for (const int bits : {0, 4, 8}) far += std::abs((index >> bits & 15) - (other >> bits & 15));
    if (far < best.first) best = {far, bins_[other].shift / bins_[other].count};
  }
  return best.second;
}

float shade_of(const Patch& copy, const Patch& original) {
  constexpr float kLeastLight = 40;
  std::vector<float> shades;
  for_each_pixel(copy.box(), [&](int x, int y) {
    const Rgba own = pixel_at(copy, x, y), drawn = pixel_at(original, x, y);
    const float light = length(levels_of(drawn));
    if (own.a > 200 && drawn.a > 200 && light > kLeastLight)
      shades.push_back(length(levels_of(own)) / light);
  });
  if (shades.empty()) return 1;
  std::ranges::nth_element(shades, shades.begin() + std::ssize(shades) / 2);
  return shades[shades.size() / 2];
}

Rgba shaded(Rgba colour, float shade) { return with_levels(levels_of(colour) * shade, colour.a); }

}  // namespace rigwright::layers
