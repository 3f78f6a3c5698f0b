#include "kernels/soft/colouring.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace rigwright::soft {
namespace {

template <std::size_t N>
Coloured<N> colour_greedily(std::span<const std::array<std::uint32_t, N>> items,
                            std::span<const float> weights) {
  Coloured<N> out;
  std::vector<std::array<std::uint32_t, N>> waiting(items.begin(), items.end());
  std::vector<std::size_t> taken_in(weights.size(), 0);
  while (!waiting.empty()) {
    const std::size_t round = out.starts.size();
    std::size_t left = 0;
    for (const auto item : waiting) {
      if (std::ranges::any_of(item, [&](std::uint32_t v) { return taken_in[v] == round; })) {
        waiting[left++] = item;
        continue;
      }
      for (std::size_t k = 0; k < N; ++k) {
        taken_in[item[k]] = round;
        out.corners[k].push_back(item[k]);
        out.weights[k].push_back(weights[item[k]]);
      }
    }
    waiting.resize(left);
    out.starts.push_back(out.corners[0].size());
  }
  return out;
}

}  // namespace

Edges colour(std::span<const Edge> edges, std::span<const float> weights) {
  return colour_greedily(edges, weights);
}

Triangles colour(std::span<const Triangle> triangles, std::span<const float> weights) {
  return colour_greedily(triangles, weights);
}

std::vector<Edge> edges_of(std::span<const Triangle> triangles) {
  std::vector<Edge> edges;
  for (const Triangle& t : triangles) {
    for (std::size_t k = 0; k < 3; ++k) {
      edges.push_back({std::min(t[k], t[(k + 1) % 3]), std::max(t[k], t[(k + 1) % 3])});
    }
  }
  sort_unique(edges);
  return edges;
}

}  // namespace rigwright::soft
