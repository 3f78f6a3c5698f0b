#include "autorig/eyes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "autorig/ramp.hpp"
#include "geometry/trace/colour.hpp"
#include "geometry/trace/mask.hpp"

namespace rigwright::autorig {
namespace {

constexpr float kProbesAcross = 260;
/// The radii of the rings that an eye may fit in, as shares of the figure's diagonal.
constexpr std::array kEyeRings{0.009F, 0.014F, 0.021F, 0.032F, 0.046F};
constexpr float kFaintestEye = 0.07F;
constexpr float kPlainestEye = 0.33F;
/// What a light spot counts for beside a dark one.
constexpr float kGlowShare = 0.4F;
/// What a spot counts for if it is only the end or the corner of a line.
constexpr float kLineShare = 0.2F;
/// In probes: how far an eye may reach, with its rim and its lashes.
constexpr int kEyeReach = 17;
constexpr std::size_t kMostSpots = 40;
constexpr std::size_t kMostEyes = 6;

using Ring = std::array<Vec2, 16>;

/// From 0 to 1; nothing outside the figure.
[[gnu::always_inline]] inline std::optional<float> lightness_at(const Image& image, Vec2 place) {
  if (place.x < 0 || place.y < 0) return std::nullopt;
  const int x = static_cast<int>(place.x), y = image.height - 1 - static_cast<int>(place.y);
  if (!image.contains(x, y) || image[x, y].a < 128) return std::nullopt;
  return lightness(image[x, y]);
}

float spot_contrast(const Image& image, Vec2 centre, float middle, const Ring& ring, float radius) {
  const bool glows = middle > 0.55F;
  // The background counts against a spot either way, so neither an outline nor a gap is an eye.
  const auto level = [&](Vec2 place, float outside) {
    const std::optional<float> light = lightness_at(image, place);
    if (!light) return outside;
    return glows ? 1 - *light : *light;
  };
  const float own = glows ? 1 - middle : middle;
  std::array<float, std::tuple_size_v<Ring>> around{};
  // A lash may cross the ring once; a line that runs through the spot crosses it twice.
  const int allowed = radius > 6 ? 2 : 1;
  int crossings = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    around[i] = level(centre + ring[i] * radius, 0);
    if (around[i] < own + kFaintestEye && ++crossings > allowed) return 0;
  }
  for (std::size_t i = 0; i < ring.size() / 2; ++i) {
    if (std::max(around[i], around[i + ring.size() / 2]) < own + kFaintestEye) return 0;
  }
  float inside = 0;
  for (const Vec2 way : ring) inside += level(centre + way * (0.3F * radius), 1) / ring.size();
  std::ranges::partial_sort(around, around.begin() + 3);
  const float contrast = (around[allowed] - inside) * square(1 - inside);
  return glows ? kGlowShare * contrast * around[allowed] : contrast;
}

/// From `kLineShare` to 1: how far the mark at `centre` is a blob that stands alone.
float blobness(const Image& image, Vec2 centre, float step) {
  const float own = lightness_at(image, centre).value_or(0);
  Mask seen(2 * kEyeReach + 1, 2 * kEyeReach + 1);
  std::vector<std::array<int, 2>> mark{{0, 0}};
  seen[kEyeReach, kEyeReach] = 1;
  Box box;
  for (std::size_t i = 0; i < mark.size(); ++i) {
    const auto [x, y] = mark[i];
    if (x * x + y * y >= square(kEyeReach - 1)) return kLineShare;
    box.add(Vec3(x, y, 0));
    for (const auto [u, v] : {std::array{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}}) {
      if (std::exchange(seen[u + kEyeReach, v + kEyeReach], 1) != 0) continue;
      const std::optional<float> light = lightness_at(image, centre + Vec2(u, v) * step);
      if (light && std::abs(*light - own) < 1.5F * kFaintestEye) mark.push_back({u, v});
    }
  }
  const float fullness = static_cast<float>(mark.size()) / square(box.diagonal() + 1);
  return lerp(kLineShare, 1.0F, ramp(fullness, 0.1F, 0.24F));
}

std::vector<Eye> all_spots(const Image& image, const Box& bounds) {
  Ring ring;
  for (std::size_t i = 0; i < ring.size(); ++i) ring[i] = direction(2 * kPi * i / ring.size());
  const float size = bounds.diagonal(), step = size / kProbesAcross;
  const auto columns = static_cast<int>(bounds.size().x / step);
  const auto rows = static_cast<int>(bounds.size().y / step);
  std::vector<Eye> spots;
  for (int row = 0; row < rows; ++row) {
    // Hooves and claws are dark spots too.
    const float height = 0.3F + 0.7F * ramp(static_cast<float>(row) / rows, 0.1F, 0.4F);
    for (int column = 0; column < columns; ++column) {
      Eye spot{xy(bounds.low) + Vec2{column + 0.5F, row + 0.5F} * step};
      const std::optional<float> middle = lightness_at(image, spot.position);
      if (!middle) continue;
      for (const float share : kEyeRings) {
        const float contrast = spot_contrast(image, spot.position, *middle, ring, share * size);
        spot.strength = std::max(spot.strength, height * contrast);
      }
      if (spot.strength > kFaintestEye) spots.push_back(spot);
    }
  }
  std::ranges::stable_sort(spots, std::greater{}, &Eye::strength);
  return spots;
}

}  // namespace

std::vector<Eye> find_eyes(const Image& image, const Box& bounds) {
  std::vector<Eye> spots;
  for (const Eye& spot : all_spots(image, bounds)) {
    const auto is_same = [&](const Eye& other) {
      return distance(other.position, spot.position) < 0.035F * bounds.diagonal();
    };
    if (spots.size() < kMostSpots && std::ranges::none_of(spots, is_same)) spots.push_back(spot);
  }
  for (Eye& spot : spots) {
    spot.strength *= blobness(image, spot.position, bounds.diagonal() / kProbesAcross);
  }
  std::erase_if(spots, [](const Eye& spot) { return spot.strength < kFaintestEye; });
  std::ranges::stable_sort(spots, std::greater{}, &Eye::strength);
  std::vector<Eye> eyes;
  for (const Eye& spot : std::span(spots).first(std::min(spots.size(), kMostEyes))) {
    const auto rivals = std::ranges::count_if(spots, [&](const Eye& other) {
      return other.strength > 0.7F * spot.strength &&
             distance(other.position, spot.position) > 0.16F * bounds.diagonal();
    });
    const float clarity = 0.15F + 0.85F * ramp(spot.strength, kFaintestEye, kPlainestEye);
    eyes.push_back({spot.position, clarity / (1 + 0.45F * static_cast<float>(rivals))});
  }
  std::ranges::stable_sort(eyes, std::greater{}, &Eye::strength);
  return eyes;
}

}  // namespace rigwright::autorig
