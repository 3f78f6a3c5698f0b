#include "layers/lookup.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright::layers {

Lookup::Lookup(FlatMesh mesh) : mesh_(std::move(mesh)), box_(mesh_.box()) {
  const int side = 1 + static_cast<int>(std::sqrt(static_cast<float>(mesh_.triangles.size()) / 2));
  buckets_ = {side, side};
  for (std::uint32_t i = 0; i < mesh_.triangles.size(); ++i) {
    Box around;
    for (const std::uint32_t corner : mesh_.triangles[i]) around.add(xyz(mesh_.points[corner]));
    const auto [left, bottom] = bucket_of(xy(around.low));
    const auto [right, top] = bucket_of(xy(around.high));
    for (int y = bottom; y <= top; ++y) {
      for (int x = left; x <= right; ++x) buckets_[x, y].push_back(i);
    }
  }
}

std::pair<int, int> Lookup::bucket_of(Vec2 place) const {
  const auto side = static_cast<float>(buckets_.width);
  const auto along = [&](float offset, float size) {
    return static_cast<int>(std::fmin(std::fmax(side * offset / size, 0.0F), side - 1));
  };
  return {along(place.x - box_.low.x, box_.size().x), along(place.y - box_.low.y, box_.size().y)};
}

std::optional<Spot> Lookup::under(Vec2 place) const {
  if (place.x < box_.low.x || place.x > box_.high.x || place.y < box_.low.y ||
      place.y > box_.high.y) {
    return std::nullopt;
  }
  const auto [x, y] = bucket_of(place);
  for (const std::uint32_t index : buckets_[x, y]) {
    const Triangle& t = mesh_.triangles[index];
    const Vec2 a = mesh_.points[t[0]], b = mesh_.points[t[1]], c = mesh_.points[t[2]];
    const float whole = signed_area(a, b, c);
    if (whole == 0) continue;
    const Vec3 shares =
        Vec3{signed_area(place, b, c), signed_area(a, place, c), signed_area(a, b, place)} / whole;
    if (std::min({shares.x, shares.y, shares.z}) >= -1e-4F) return Spot{t, shares};
  }
  return std::nullopt;
}

Spot Lookup::nearest(Vec2 place) const {
  if (const std::optional<Spot> spot = under(place)) return *spot;
  Spot best{.distance = Box::kFar};
  for (const Triangle& t : mesh_.triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t from = t[i], to = t[(i + 1) % 3];
      const Vec2 a = mesh_.points[from], b = mesh_.points[to];
      const Vec2 foot = nearest_on_segment(place, a, b);
      if (dot(foot - place, foot - place) >= square(best.distance)) continue;
      const float along = distance(a, foot) / std::max(distance(a, b), 1e-12F);
      best = {{from, to, to}, {1 - along, along, 0}, distance(foot, place)};
    }
  }
  return best;
}

}  // namespace rigwright::layers
