#include "kernels/soft/body.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "math/box.hpp"

namespace rigwright::soft {
namespace {

/// Swings a second of a vertex of softness one half, in a mesh whose own `frequency` is 0.
constexpr float kHalfSoftFrequency = 1.5F;
/// A sliver's corners would be so light that their neighbours could not feel them.
constexpr float kLeastShareOfMeanMass = 0.05F;

Result<> check_settings(const Settings& s) {
  const auto is_rate = [](float rate) { return rate >= 0 && rate <= 1e6F; };
  if (!is_rate(s.stiffness) || s.stiffness < 1e-3F) return fail("stiffness must be above 0");
  if (!is_rate(s.frequency)) return fail("frequency must be 0 or more");
  if (!is_rate(s.damping)) return fail("damping must be 0 or more");
  if (!is_usable(s.gravity) || !is_usable(s.wind)) return fail("gravity and wind must be finite");
  if (!(s.min_area > 0 && s.min_area < 1)) return fail("min_area must be between 0 and 1");
  if (s.substeps < 1 || s.substeps > 64) return fail("substeps must be from 1 to 64");
  if (s.iterations < 1 || s.iterations > 64) return fail("iterations must be from 1 to 64");
  return {};
}

template <std::size_t N>
Result<> check_indices(std::string_view kind, std::span<const std::array<std::uint32_t, N>> items,
                       std::size_t vertices) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (const std::uint32_t last = std::ranges::max(items[i]); last >= vertices) {
      return fail("{} {} names vertex {}, but there are only {}", kind, i, last, vertices);
    }
  }
  return {};
}

std::vector<float> lumped_masses(const BodySource& source, std::span<const Edge> edges,
                                 float size) {
  const auto at = [&](std::uint32_t v) { return (source.vertices[v] - source.vertices[0]) / size; };
  std::vector<float> masses(source.vertices.size());
  for (const Triangle& t : source.triangles) {
    const float area = std::abs(signed_area(at(t[0]), at(t[1]), at(t[2])));
    for (const std::uint32_t v : t) masses[v] += area / 3;
  }
  // A string of bare edges weighs as a ribbon one edge wide.
  const std::vector<float> of_triangles = masses;
  for (const Edge& e : edges) {
    for (const std::uint32_t v : e) {
      if (of_triangles[v] == 0) masses[v] += square(distance(at(e[0]), at(e[1]))) / 2;
    }
  }
  const float mean = std::reduce(masses.begin(), masses.end()) / masses.size();
  for (float& mass : masses) mass = std::max({mass, kLeastShareOfMeanMass * mean, 1e-12F});
  return masses;
}

/// An edge is as stiff as the material beside it is wide, so an outline is no stiffer than the
/// rest.
std::vector<float> slacks_of(const Edges& edges, const BodySource& source) {
  const auto key = [](std::uint32_t a, std::uint32_t b) {
    return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
  };
  const std::span<const Vec2> at = source.vertices;
  std::unordered_map<std::uint64_t, float> beside;
  for (const Triangle& t : source.triangles) {
    const float area = std::abs(signed_area(at[t[0]], at[t[1]], at[t[2]]));
    for (std::size_t k = 0; k < 3; ++k) beside[key(t[k], t[(k + 1) % 3])] += area;
  }
  std::vector<float> slacks;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const std::uint32_t a = edges.corners[0][i], b = edges.corners[1][i];
    const float equilateral = square(distance(at[a], at[b])) * std::numbers::sqrt3_v<float> / 2;
    const float area = beside[key(a, b)];
    slacks.push_back(area > 0 ? std::clamp(equilateral / area, 0.25F, 4.0F) : 1);
  }
  return slacks;
}

/// How far a vertex trails is in proportion to its softness.
float tether_for(float softness, float frequency) {
  const float towards_held = square(2 * kPi * kHalfSoftFrequency) * (1 - softness);
  return std::max(square(2 * kPi * frequency), towards_held) / std::max(softness, 1e-6F);
}

template <std::size_t N>
Coloured<N> colour_movable(std::span<const std::array<std::uint32_t, N>> items,
                           std::span<const float> inverse_masses) {
  std::vector<std::array<std::uint32_t, N>> movable;
  for (const auto& item : items) {
    if (std::ranges::any_of(item, [&](std::uint32_t v) { return inverse_masses[v] > 0; })) {
      movable.push_back(item);
    }
  }
  return colour(movable, inverse_masses);
}

}  // namespace

Result<> check(const BodySource& source) {
  const auto& [vertices, edges, triangles, pinned, softness, settings] = source;
  RW_TRY(check_settings(settings));
  if (edges.empty() && triangles.empty()) return fail("a soft mesh needs triangles, and has none");
  if (!pinned.empty() && pinned.size() != vertices.size()) {
    return fail("the pinned mask has {} entries for {} vertices", pinned.size(), vertices.size());
  }
  if (!softness.empty() && softness.size() != vertices.size()) {
    return fail("softness has {} numbers for {} vertices", softness.size(), vertices.size());
  }
  for (std::size_t v = 0; v < vertices.size(); ++v) {
    if (!is_usable(vertices[v])) return fail("vertex {} is not finite, or is too far away", v);
    if (!softness.empty() && !(softness[v] >= 0 && softness[v] <= 1)) {
      return fail("vertex {} has softness {}; use 0 to 1", v, softness[v]);
    }
  }
  RW_TRY(check_indices("edge", edges, vertices.size()));
  RW_TRY(check_indices("triangle", triangles, vertices.size()));
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (!(distance(vertices[edges[i][0]], vertices[edges[i][1]]) > 0)) {
      return fail("edge {} has no length at rest; remove it, or move an end", i);
    }
  }
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const auto [a, b, c] = triangles[i];
    const Vec2 u = vertices[b] - vertices[a], v = vertices[c] - vertices[a];
    if (!(std::abs(cross(u, v)) > 1e-5F * std::max(dot(u, u), dot(v, v)) + 1e-24F)) {
      return fail(
          "triangle {} (vertices {}, {}, {}) has no area at rest; remove it, or move a corner", i,
          a, b, c);
    }
  }
  return {};
}

Result<Body> make_body(const BodySource& source) {
  RW_TRY(check(source));
  const std::vector<Edge> sides = edges_of(source.triangles);
  const std::span<const Edge> edges = source.edges.empty() ? std::span(sides) : source.edges;

  Body body{.settings = source.settings,
            .rest = {source.vertices.begin(), source.vertices.end()},
            .size = diagonal_of(source.vertices)};
  const std::vector<float> masses = lumped_masses(source, edges, body.size);
  for (std::size_t v = 0; v < masses.size(); ++v) {
    const float softness = source.softness.empty() ? 1 : source.softness[v];
    const bool held = softness == 0 || (!source.pinned.empty() && source.pinned[v] != 0);
    body.inverse_masses.push_back(held ? 0 : 1 / masses[v]);
    body.tethers.push_back(held ? 0 : tether_for(softness, source.settings.frequency));
  }
  body.edges = colour_movable(edges, body.inverse_masses);
  body.triangles = colour_movable(source.triangles, body.inverse_masses);
  body.slacks = slacks_of(body.edges, source);
  return body;
}

bool is_anchored(const Body& body) {
  return std::ranges::any_of(body.inverse_masses, [](float weight) { return weight == 0; }) ||
         std::ranges::any_of(body.tethers, [](float tether) { return tether > 0; });
}

float diagonal_of(std::span<const Vec2> points) {
  Box box;
  for (const Vec2 p : points) box.add(xyz(p));
  return box.diagonal();
}

Vec2 centroid_of(std::span<const Vec2> points) {
  double x = 0, y = 0;
  for (const Vec2 p : points) {
    x += p.x;
    y += p.y;
  }
  return {static_cast<float>(x / points.size()), static_cast<float>(y / points.size())};
}

}  // namespace rigwright::soft
