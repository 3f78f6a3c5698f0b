#include "formats/layers/patch.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rigwright {
namespace {

/// On values from 0 to 255.
float mixed(float backdrop, float source, BlendMode blend) {
  switch (blend) {
    case BlendMode::normal: return source;
    case BlendMode::multiply: return backdrop * source / 255;
    case BlendMode::screen: return backdrop + source - backdrop * source / 255;
    case BlendMode::add: return std::min(backdrop + source, 255.0F);
  }
  std::unreachable();
}

// NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and far quicker than `lround`
std::uint8_t nearest_byte(float value) { return static_cast<std::uint8_t>(value + 0.5F); }

}  // namespace

Patch trimmed(const Patch& patch, const PixelBox& box) {
  const auto at = [&](int x, int y) { return patch.image[x - patch.left, y - patch.top]; };
  const PixelBox kept =
      bounds_where(overlap(patch.box(), box), [&](int x, int y) { return at(x, y).a != 0; });
  Patch result{kept.left, kept.top, Image(kept.width, kept.height)};
  for_each_pixel(kept, [&](int x, int y) {
    if (at(x, y).a != 0) result.image[x - kept.left, y - kept.top] = at(x, y);
  });
  return result;
}

Rgba blended(Rgba backdrop, Rgba source, float opacity, BlendMode blend) {
  if (source.a == 255 && opacity >= 1 && blend == BlendMode::normal) return source;
  const float over = source.a * opacity / 255, under = backdrop.a / 255.0F;
  // The product may underflow where neither factor is zero.
  if (over <= 0) return backdrop;
  const float alpha = over + under * (1 - over);
  const auto channel = [&](float b, float s) {
    const float paint = (1 - under) * s + under * mixed(b, s, blend);
    return nearest_byte((over * paint + (1 - over) * under * b) / alpha);
  };
  return {channel(backdrop.r, source.r), channel(backdrop.g, source.g),
          channel(backdrop.b, source.b), nearest_byte(255 * alpha)};
}

}  // namespace rigwright
