#include "repaint/skirt.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>
#include <set>

#include "edit/vertex_lists.hpp"
#include "geometry/triangulate/figure_mesh.hpp"
#include "layers/lookup.hpp"

namespace rigwright::layers {
namespace {

/// In cells.
constexpr float kSkirtTolerance = 1.5F;
constexpr float kSamePoint = 0.01F;

Vec2 middle_of(const Mask& mask, int x, int y) {
  return {static_cast<float>(x) + 0.5F, static_cast<float>(mask.height - y) - 0.5F};
}

std::vector<Loop> rim_of(const FlatMesh& mesh) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
  for (const Triangle& t : mesh.triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      if (edges.erase({t[(i + 1) % 3], t[i]}) == 0) edges.emplace(t[i], t[(i + 1) % 3]);
    }
  }
  std::vector<Loop> loops;
  while (!edges.empty()) {
    Loop& loop = loops.emplace_back();
    for (std::uint32_t at = edges.begin()->first;;) {
      const auto edge = edges.lower_bound({at, 0});
      if (edge == edges.end() || edge->first != at) break;
      loop.push_back(mesh.points[at]);
      at = edge->second;
      edges.erase(edge);
    }
  }
  return loops;
}

float usual_edge(const FlatMesh& mesh) {
  return std::max(std::sqrt(2.3F * mesh.area() / static_cast<float>(mesh.triangles.size())), 4.0F);
}

Loop divided(const Loop& loop, float spacing) {
  Loop finer;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const Vec2 next = loop[(i + 1) % loop.size()];
    const int steps = 1 + static_cast<int>(distance(loop[i], next) / spacing);
    for (int k = 0; k < steps; ++k)
      finer.push_back(lerp(loop[i], next, static_cast<float>(k) / static_cast<float>(steps)));
  }
  return finer;
}

/// All between the old mesh's rim and an outline round both it and the bare cells.
Result<FlatMesh> band_round(const Lookup& old, const Mask& bare) {
  const FlatMesh& mesh = old.mesh();
  Mask all = bare;
  for (const Triangle& t : mesh.triangles) {
    for (const Vec2 nudge : {Vec2{-1, -1}, Vec2{-1, 1}, Vec2{1, -1}, Vec2{1, 1}}) {
      paint_triangle(all, mesh.points[t[0]] + nudge, mesh.points[t[1]] + nudge,
                     mesh.points[t[2]] + nudge);
    }
  }
  const float spacing = usual_edge(mesh);
  std::vector<Loop> loops = rim_of(mesh);
  for (const Loop& loop : trace_outline(all, kSkirtTolerance))
    loops.push_back(divided(loop, spacing));
  // A loop of one point adds a vertex inside.
  const int step = static_cast<int>(spacing), half = step / 2;
  for (int y = half; y + half < bare.height; y += step) {
    for (int x = half; x + half < bare.width; x += step) {
      if (bare[x, y] && bare[x - half, y] && bare[x + half, y] && bare[x, y - half] &&
          bare[x, y + half]) {
        loops.push_back({middle_of(bare, x, y)});
      }
    }
  }
  return triangulate(loops, {});
}

Mask bare_cells(const Lookup& old, const Mask& wanted) {
  Mask bare = wanted;
  for (int y = 0; y < bare.height; ++y) {
    for (int x = 0; x < bare.width; ++x) {
      if (bare[x, y] && old.under(middle_of(bare, x, y))) bare[x, y] = 0;
    }
  }
  return bare;
}

/// The triangles of the band that reach into a bare cell.
std::set<Triangle> needed_triangles(const Lookup& band, const Mask& bare) {
  std::set<Triangle> needed;
  for (int y = 0; y < bare.height; ++y) {
    for (int x = 0; x < bare.width; ++x) {
      if (!bare[x, y]) continue;
      for (const Vec2 nudge : {Vec2{}, Vec2{-1, -1}, Vec2{-1, 1}, Vec2{1, -1}, Vec2{1, 1}}) {
        if (const auto spot = band.under(middle_of(bare, x, y) + nudge * 0.45F))
          needed.insert(spot->corners);
      }
    }
  }
  return needed;
}

/// For each vertex, the nearest of the first `old_count`: along edges where any lead there.
std::vector<std::uint32_t> sources_of(const FlatMesh& mesh, std::uint32_t old_count) {
  std::vector<std::vector<std::uint32_t>> neighbours(mesh.points.size());
  for (const Triangle& t : mesh.triangles) {
    for (const std::uint32_t corner : t)
      neighbours[corner].insert(neighbours[corner].end(), t.begin(), t.end());
  }
  using Step = std::tuple<float, std::uint32_t, std::uint32_t>;
  std::priority_queue<Step, std::vector<Step>, std::greater<>> queue;
  for (std::uint32_t v = 0; v < old_count; ++v) queue.emplace(0, v, v);
  std::vector<std::uint32_t> sources(mesh.points.size(), old_count);
  for (std::uint32_t unreached = 0; unreached < sources.size(); ++unreached) {
    if (queue.empty() && sources[unreached] == old_count) {
      // An island rides with what is nearest.
      const auto olds = std::span(mesh.points).first(old_count);
      const auto nearest = std::ranges::min_element(
          olds, {}, [&](Vec2 p) { return distance(p, mesh.points[unreached]); });
      queue.emplace(0, unreached, static_cast<std::uint32_t>(nearest - olds.begin()));
    }
    while (!queue.empty()) {
      const auto [far, vertex, source] = queue.top();
      queue.pop();
      if (sources[vertex] != old_count) continue;
      sources[vertex] = vertex < old_count ? vertex : source;
      for (const std::uint32_t next : neighbours[vertex]) {
        if (sources[next] == old_count)
          queue.emplace(far + distance(mesh.points[vertex], mesh.points[next]), next,
                        sources[vertex]);
      }
    }
  }
  return sources;
}

void copy_vertex(Mesh& mesh, std::uint32_t source) {
  for_each_vertex_list(mesh, 0, [&](auto& list) { list.push_back(auto(list[source])); });
  Weights& weights = mesh.primitives[0].weights.edit();
  for (std::size_t i = 0; i < weights.influences; ++i) {
    const std::size_t from = std::size_t{source} * weights.influences + i;
    weights.joints.push_back(auto(weights.joints[from]));
    weights.values.push_back(auto(weights.values[from]));
  }
}

}  // namespace

Result<> add_skirt(Mesh& mesh, std::span<const Vec2> points, const Mask& wanted,
                   const std::function<std::pair<Vec2, Vec2>(Vec2)>& place) {
  const Lookup old({{points.begin(), points.end()}, mesh.primitives[0].geometry->triangles});
  const Mask bare = bare_cells(old, wanted);
  if (!std::ranges::contains(bare.cells, 1)) return {};
  Result<FlatMesh> made = band_round(old, bare);
  // The rim of a mesh that was folded by hand crosses itself. Its new art then gets a patch.
  if (!made) made = mesh_figure(bare, 0, usual_edge(old.mesh()));
  RW_ASSIGN(FlatMesh flat, std::move(made));
  const Lookup band(std::move(flat));

  FlatMesh whole = old.mesh();
  std::map<std::uint32_t, std::uint32_t> numbers;
  for (Triangle triangle : needed_triangles(band, bare)) {
    for (std::uint32_t& corner : triangle) {
      const Vec2 point = band.mesh().points[corner];
      const auto [known, is_first] =
          numbers.try_emplace(corner, static_cast<std::uint32_t>(whole.points.size()));
      if (is_first) {
        const auto same =
            std::ranges::find_if(points, [&](Vec2 p) { return distance(p, point) < kSamePoint; });
        if (same == points.end()) whole.points.push_back(point);
        if (same != points.end()) known->second = static_cast<std::uint32_t>(same - points.begin());
      }
      corner = known->second;
    }
    whole.triangles.push_back(triangle);
  }
  const auto old_count = static_cast<std::uint32_t>(points.size());
  const std::vector<std::uint32_t> sources = sources_of(whole, old_count);
  for (std::size_t v = old_count; v < whole.points.size(); ++v) {
    copy_vertex(mesh, sources[v]);
    Geometry& geometry = mesh.primitives[0].geometry.edit();
    const auto [position, uv] = place(whole.points[v]);
    geometry.positions.back() = xyz(position);
    geometry.uvs.back() = uv;
  }
  mesh.primitives[0].geometry.edit().triangles = std::move(whole.triangles);
  return {};
}

}  // namespace rigwright::layers
