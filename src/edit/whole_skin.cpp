#include "edit/whole_skin.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "geometry/weights/box_tree.hpp"
#include "geometry/weights/weld.hpp"

namespace rigwright {

WholeSkin::WholeSkin(const Mesh& mesh) {
  for (const Primitive& primitive : mesh.primitives) {
    const auto first = static_cast<std::uint32_t>(points.size());
    for (const auto [a, b, c] : primitive.geometry->triangles)
      triangles.push_back({first + a, first + b, first + c});
    for (const Vec3 position : primitive.geometry->positions) {
      pulls.push_back(pulls_on(*primitive.weights, points.size() - first));
      points.push_back(position);
    }
  }
}

void WholeSkin::store(Mesh& mesh) const {
  auto next = pulls.begin();
  for (Primitive& primitive : mesh.primitives) {
    const std::span<const JointPulls> own(next, primitive.geometry->positions.size());
    next += std::ssize(own);
    if (std::ranges::any_of(own, &JointPulls::empty)) continue;
    Weights weights;
    for (std::size_t vertex = 0; vertex < own.size(); ++vertex)
      set_pulls(weights, vertex, own[vertex]);
    primitive.weights = std::move(weights);
  }
}

void WholeSkin::smooth(std::uint32_t steps, float strength) {
  const Welded welded = weld(points, triangles);
  std::vector<std::vector<std::uint32_t>> neighbours(welded.points.size());
  for (const Triangle& t : welded.triangles) {
    for (std::size_t i = 0; i < 3; ++i)
      neighbours[t[i]].insert(neighbours[t[i]].end(), {t[(i + 1) % 3], t[(i + 2) % 3]});
  }
  for (std::vector<std::uint32_t>& around : neighbours) {
    sort_unique(around);
  }

  std::vector<JointPulls> now(welded.points.size());
  for (std::size_t v = 0; v < pulls.size(); ++v) now[welded.index_of[v]] = pulls[v];
  for (std::uint32_t step = 0; step < steps; ++step) {
    std::vector<JointPulls> next(now.size());
    for (std::size_t v = 0; v < now.size(); ++v) {
      add_pulls(next[v], now[v], neighbours[v].empty() ? 1 : 1 - strength);
      for (const std::uint32_t other : neighbours[v])
        add_pulls(next[v], now[other], strength / static_cast<float>(neighbours[v].size()));
    }
    now = std::move(next);
  }
  for (std::size_t v = 0; v < pulls.size(); ++v) pulls[v] = now[welded.index_of[v]];
}

void WholeSkin::mirror(std::size_t axis, float source_sign,
                       const std::vector<std::uint32_t>& twins) {
  Box box;
  for (const Vec3 point : points) box.add(point);
  const float on_plane = 1e-5F * box.diagonal();
  std::vector<Vec3> source_points;
  std::vector<JointPulls> swapped;
  for (std::size_t v = 0; v < points.size(); ++v) {
    if (points[v][axis] * source_sign < -on_plane) continue;
    source_points.push_back(points[v]);
    for (JointPull& pull : swapped.emplace_back(pulls[v])) pull.joint = twins[pull.joint];
  }
  if (swapped.empty()) return;

  const BoxTree sources = BoxTree::of_points(source_points);
  for (std::size_t v = 0; v < points.size(); ++v) {
    if (points[v][axis] * source_sign > on_plane) continue;
    Vec3 image = points[v];
    image[axis] = -image[axis];
    // A vertex on the plane is its own image, and gets the mean of the two sides.
    if (std::abs(image[axis]) > on_plane) pulls[v].clear();
    add_pulls(pulls[v], swapped[sources.nearest(image)], 1);
  }
}

void WholeSkin::prune(std::size_t most, float least) {
  for (JointPulls& vertex : pulls) {
    std::ranges::stable_sort(vertex, std::greater(), &JointPull::weight);
    while (vertex.size() > most || (vertex.size() > 1 && vertex.back().weight < least))
      vertex.pop_back();
  }
}

}  // namespace rigwright
