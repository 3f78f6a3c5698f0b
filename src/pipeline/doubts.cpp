#include "pipeline/doubts.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <unordered_map>

#include "autorig/anatomy.hpp"
#include "base/fields.hpp"
#include "base/islands.hpp"

namespace rigwright {
namespace {

/// How many islands of a flat mesh have at least a third of the area of the largest.
std::ptrdiff_t count_large_islands(const Geometry& geometry) {
  const auto leaders = island_leaders(geometry.positions.size(), geometry.triangles);
  std::unordered_map<std::uint32_t, float> areas;
  float largest = 0;
  for (const auto& [a, b, c] : geometry.triangles) {
    const std::vector<Vec3>& at = geometry.positions;
    float& area = areas[leaders[a]];
    area += std::abs(signed_area(xy(at[a]), xy(at[b]), xy(at[c])));
    largest = std::max(largest, area);
  }
  return std::ranges::count_if(areas | std::views::values,
                               [&](float area) { return 3 * area > largest; });
}

}  // namespace

void warn_if_unsure(const Input& input, const Creature& creature, Warnings& warnings) {
  if (!creature.exists() || creature.sureness >= kSureEnough) return;
  warnings.push_back(
      text("{}: its body plan is unclear, and it was rigged as {}; if that is wrong, give --plan, "
           "or choose a body in the studio",
           input.name, in_quotes(name_of(creature.plan))));
}

void warn_if_crowded(const Input& input, const Document& document, Warnings& warnings) {
  const Node* skin = document.find(document.creature->skin);
  const Mesh* mesh = skin == nullptr ? nullptr : skin->as<Mesh>();
  if (mesh == nullptr || mesh->primitives.empty()) return;
  if (count_large_islands(*mesh->primitives[0].geometry) < 2) return;
  warnings.push_back(
      text("{}: it has large shapes that do not touch, and all were rigged as one creature; if "
           "they are several figures, crop it to one",
           input.name));
}

}  // namespace rigwright
