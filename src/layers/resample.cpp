#include "layers/resample.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/layers/patch.hpp"
#include "geometry/trace/colour.hpp"

namespace rigwright::layers {
namespace {

int floored(float value) { return static_cast<int>(std::floor(value)); }

/// A tent filter, `radius` pixels to each side.
Rgba filtered(const Patch& patch, Vec2 place, float radius) {
  std::array<float, 4> sum{};
  float whole = 0;
  const int step = std::max(1, floored(radius / 3));
  for (int y = floored(place.y - radius + 0.5F); y <= floored(place.y + radius - 0.5F); y += step) {
    for (int x = floored(place.x - radius + 0.5F); x <= floored(place.x + radius - 0.5F);
         x += step) {
      const float weight = (radius - std::abs(static_cast<float>(x) + 0.5F - place.x)) *
                           (radius - std::abs(static_cast<float>(y) + 0.5F - place.y));
      const Rgba pixel = pixel_at(patch, x, y);
      const float ink = weight * static_cast<float>(pixel.a);
      sum = {sum[0] + ink * static_cast<float>(pixel.r), sum[1] + ink * static_cast<float>(pixel.g),
             sum[2] + ink * static_cast<float>(pixel.b), sum[3] + ink};
      whole += weight;
    }
  }
  if (sum[3] <= 0) return {};
  return with_levels(Vec3{sum[0], sum[1], sum[2]} / sum[3], to_level(sum[3] / whole));
}

}  // namespace

PixelBox CanvasMap::operator()(const PixelBox& box) const {
  constexpr float kRounding = 1e-3F;
  const Vec2 low = (*this)(Vec2{static_cast<float>(box.left), static_cast<float>(box.top)});
  const Vec2 high =
      low + Vec2{static_cast<float>(box.width), static_cast<float>(box.height)} * scale;
  const int left = floored(low.x + kRounding), top = floored(low.y + kRounding);
  return {left, top, floored(high.x - kRounding) + 1 - left, floored(high.y - kRounding) + 1 - top};
}

Patch resampled(const Patch& patch, const CanvasMap& map, bool crisp) {
  const PixelBox box = map(patch.box());
  if (map.scale == 1 && box.width == patch.image.width && box.height == patch.image.height) {
    return {box.left, box.top, patch.image};
  }
  Patch result{box.left, box.top, Image(box.width, box.height)};
  const CanvasMap back = map.inverse();
  for_each_pixel(box, [&](int x, int y) {
    const Vec2 from = back(Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
    result.image[x - box.left, y - box.top] =
        crisp ? pixel_at(patch, floored(from.x), floored(from.y))
              : filtered(patch, from, std::max(back.scale, 1.0F));
  });
  return result;
}

}  // namespace rigwright::layers
