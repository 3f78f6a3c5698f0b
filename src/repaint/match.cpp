#include "repaint/match.hpp"

#include <algorithm>
#include <cmath>

#include "formats/layers/patch.hpp"
#include "layers/names.hpp"
#include "math/box.hpp"

namespace rigwright::layers {
namespace {

/// The evidence on which two layers are taken for one. A box that is 60% the same is enough.
constexpr float kLeastEvidence = 1.2F;
/// Only so many of the largest layers have a say in how the canvas has changed.
constexpr std::size_t kMostVoters = 64;

Vec2 corner_of(const PixelBox& box) {
  return {static_cast<float>(box.left), static_cast<float>(box.top)};
}
Vec2 size_of(const PixelBox& box) {
  return {static_cast<float>(box.width), static_cast<float>(box.height)};
}
Vec2 centre_of(const PixelBox& box) { return corner_of(box) + size_of(box) / 2; }
float area_of(const PixelBox& box) { return size_of(box).x * size_of(box).y; }
Vec2 whole(Vec2 v) { return {std::round(v.x) + 0.0F, std::round(v.y) + 0.0F}; }

float box_likeness(const PixelBox& a, const PixelBox& b) {
  const float shared = area_of(overlap(a, b));
  return shared / std::max(area_of(a) + area_of(b) - shared, 1.0F);
}

/// Leaving out where they are. Some programs number layers afresh, so an id needs support.
float evidence(const KeptLayer& a, const KeptLayer& b) {
  const bool same_name =
      !a.path.empty() && !b.path.empty() && label_of(a.path.back()) == label_of(b.path.back());
  return (pixels_of(a) == pixels_of(b) ? 6.0F : 0) + (a.path == b.path ? 2.0F : 0) +
         (same_name ? 1.5F : 0) + (a.id != 0 && a.id == b.id ? 1.0F : 0);
}

std::vector<const KeptLayer*> voters_of(const Artwork& artwork) {
  std::vector<const KeptLayer*> voters;
  for (const KeptLayer& layer : artwork.layers) {
    // A background is stretched with the canvas, whatever the figure does.
    if (layer.width < artwork.width || layer.height < artwork.height) voters.push_back(&layer);
  }
  std::ranges::stable_sort(voters, std::greater(),
                           [](const KeptLayer* layer) { return area_of(box_of(*layer)); });
  voters.resize(std::min(voters.size(), kMostVoters));
  return voters;
}

PixelBox box_round(std::span<const KeptLayer* const> layers) {
  PixelBox all = box_of(*layers[0]);
  for (const KeptLayer* layer : layers) all = joined(all, box_of(*layer));
  return all;
}

CanvasMap map_between(const PixelBox& a, const PixelBox& b, float scale) {
  const Vec2 shift = centre_of(b) - centre_of(a) * scale;
  return {scale, scale == 1 ? whole(shift) : shift};
}

/// Each guess is scored by how well it lands old boxes on new ones. The plainer guesses come first,
/// and a later one must do clearly better.
CanvasMap fit_canvas(const Artwork& before, const Artwork& after) {
  const std::vector<const KeptLayer*> olds = voters_of(before), news = voters_of(after);
  const PixelBox old_canvas{0, 0, static_cast<int>(before.width), static_cast<int>(before.height)};
  const PixelBox new_canvas{0, 0, static_cast<int>(after.width), static_cast<int>(after.height)};
  const auto growth = [](const PixelBox& a, const PixelBox& b) {
    return std::clamp(length(size_of(b)) / std::max(length(size_of(a)), 1.0F), 1 / 64.0F, 64.0F);
  };
  const CanvasMap stretch{growth(old_canvas, new_canvas)};
  if (olds.empty() || news.empty()) return stretch;

  std::vector<CanvasMap> guesses{{}, stretch}, scalings;
  const auto guess_from = [&](const PixelBox& a, const PixelBox& b) {
    guesses.push_back(map_between(a, b, 1));
    scalings.push_back(map_between(a, b, growth(a, b)));
  };
  for (const KeptLayer* layer : olds) {
    const KeptLayer* twin = std::ranges::max(
        news, {}, [&](const KeptLayer* other) { return evidence(*layer, *other); });
    if (evidence(*layer, *twin) > 0) guess_from(box_of(*layer), box_of(*twin));
  }
  guess_from(box_round(olds), box_round(news));
  guesses.insert(guesses.end(), scalings.rbegin(), scalings.rend());

  std::pair<float, CanvasMap> best{0, {}};
  for (const CanvasMap& map : guesses) {
    float score = 0;
    for (const KeptLayer* layer : olds) {
      float least = Box::kFar;
      for (const KeptLayer* other : news)
        least = std::min(least, misfit(box_of(*layer), box_of(*other), map));
      const float slack = map.scale == 1 ? 0 : 1.5F * std::max(map.scale, 1.0F);
      score += std::sqrt(length(size_of(box_of(*layer)))) / (1 + std::max(least - slack, 0.0F) / 2);
    }
    if (map.scale != 1 && (old_canvas == new_canvas || std::abs(map.scale - 1) < 0.03F))
      score *= 0.6F;
    if (score > 1.1F * best.first) best = {score, map};
  }
  return best.second;
}

}  // namespace

PixelBox box_of(const KeptLayer& layer) {
  // A hand-edited rig may hold any numbers, and their sums must not overflow.
  constexpr std::int64_t kFarthest = 1 << 24;
  const auto held = [&](std::int64_t value) {
    return static_cast<int>(std::clamp(value, -kFarthest, kFarthest));
  };
  return {held(layer.left), held(layer.top), held(layer.width), held(layer.height)};
}

float misfit(const PixelBox& before, const PixelBox& after, const CanvasMap& map) {
  const Vec2 low = corner_of(after) - map(corner_of(before));
  const Vec2 high = low + size_of(after) - size_of(before) * map.scale;
  return std::max({std::abs(low.x), std::abs(low.y), std::abs(high.x), std::abs(high.y)});
}

Vec2 movement(const PixelBox& before, const PixelBox& after, const CanvasMap& map) {
  const float slack = map.scale == 1 ? 0 : 3 * std::max(map.scale, 1.0F);
  const Vec2 low = corner_of(after) - map(corner_of(before));
  const Vec2 high = low + size_of(after) - size_of(before) * map.scale;
  // Along each axis, as far as both edges went the same way.
  const auto common = [&](float a, float b) {
    const float least = std::abs(a) < std::abs(b) ? a : b;
    const bool is_shift = a * b > 0 && std::abs(least) > std::max(slack, std::abs(a - b) / 2);
    return is_shift ? (a + b) / 2 : 0;
  };
  return whole({common(low.x, high.x), common(low.y, high.y)});
}

Matching match_layers(const Artwork& before, const Artwork& after) {
  Matching matching{fit_canvas(before, after),
                    std::vector<std::optional<std::size_t>>(after.layers.size())};
  struct Offer {
    float score;
    std::size_t from, to;
  };
  std::vector<Offer> offers;
  for (std::size_t from = 0; from < before.layers.size(); ++from) {
    const PixelBox box = matching.map(box_of(before.layers[from]));
    for (std::size_t to = 0; to < after.layers.size(); ++to) {
      const PixelBox other = box_of(after.layers[to]);
      const float score =
          evidence(before.layers[from], after.layers[to]) + 2 * box_likeness(box, other);
      const float nearness = 0.1F / (1 + distance(centre_of(box), centre_of(other)));
      if (score >= kLeastEvidence) offers.push_back({score + nearness, from, to});
    }
  }
  std::ranges::stable_sort(offers, std::greater(), &Offer::score);
  std::vector<bool> taken(before.layers.size());
  for (const auto& [score, from, to] : offers) {
    if (taken[from] || matching.origins[to]) continue;
    taken[from] = true;
    matching.origins[to] = from;
  }
  return matching;
}

std::vector<bool> restacked(std::span<const std::optional<std::size_t>> origins) {
  // All but the longest run that still rises.
  std::vector<std::size_t> run(origins.size());
  for (std::size_t i = 0; i < origins.size(); ++i) {
    if (!origins[i]) continue;
    run[i] = 1;
    for (std::size_t k = 0; k < i; ++k) {
      if (origins[k] && origins[k] < origins[i]) run[i] = std::max(run[i], run[k] + 1);
    }
  }
  std::vector<bool> moved(origins.size());
  std::size_t wanted = run.empty() ? 0 : std::ranges::max(run), ceiling = SIZE_MAX;
  for (std::size_t i = origins.size(); i-- > 0;) {
    if (!origins[i]) continue;
    moved[i] = run[i] != wanted || *origins[i] > ceiling;
    if (!moved[i]) std::tie(wanted, ceiling) = std::pair(wanted - 1, *origins[i]);
  }
  return moved;
}

std::string_view pixels_of(const KeptLayer& layer) {
  return std::string_view(layer.fingerprint).substr(0, layer.fingerprint.find(' '));
}

std::string_view look_of(const KeptLayer& layer) {
  return std::string_view(layer.fingerprint)
      .substr(std::min(layer.fingerprint.find(' '), layer.fingerprint.size()));
}

}  // namespace rigwright::layers
