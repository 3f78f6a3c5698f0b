#include "autorig/joints.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace rigwright::autorig {
namespace {

constexpr std::size_t kJointPlaces = 37;
/// What the square of a bone's length costs beside the square of its distance from the axis.
constexpr float kEvenness = 0.04F;

std::vector<Vec2> resampled(std::span<const AxisPoint> points) {
  std::vector<Vec2> places;
  for (std::size_t i = 0; i < kJointPlaces; ++i) {
    const std::size_t scaled = i * (points.size() - 1);
    const std::size_t before = scaled / (kJointPlaces - 1);
    const float share = static_cast<float>(scaled % (kJointPlaces - 1)) / (kJointPlaces - 1);
    const std::size_t after = std::min(before + 1, points.size() - 1);
    places.push_back(lerp(points[before].position, points[after].position, share));
  }
  return places;
}

float bone_cost(std::span<const Vec2> places) {
  float stray = 0;
  for (const Vec2 place : places) {
    const Vec2 on_bone = nearest_on_segment(place, places.front(), places.back());
    stray = std::max(stray, distance(place, on_bone));
  }
  return square(stray) + kEvenness * square(distance(places.front(), places.back()));
}

}  // namespace

std::vector<Vec2> place_joints(std::span<const AxisPoint> points, std::size_t bones) {
  struct Best {
    float cost = std::numeric_limits<float>::infinity();
    std::size_t previous = 0;
  };
  const std::vector<Vec2> places = resampled(points);
  // best[n][i] is the cheapest way to reach place i with n bones.
  std::vector<std::array<Best, kJointPlaces>> best(bones + 1);
  best[0][0].cost = 0;
  for (std::size_t to = 1; to < kJointPlaces; ++to) {
    for (std::size_t from = 0; from < to; ++from) {
      const float cost = bone_cost(std::span(places).subspan(from, to - from + 1));
      for (std::size_t n = 1; n <= bones; ++n) {
        const float total = best[n - 1][from].cost + cost;
        if (total < best[n][to].cost) best[n][to] = {total, from};
      }
    }
  }
  std::vector<Vec2> joints(bones + 1);
  for (std::size_t n = bones + 1, at = kJointPlaces - 1; n-- > 0; at = best[n][at].previous) {
    joints[n] = places[at];
  }
  return joints;
}

}  // namespace rigwright::autorig
