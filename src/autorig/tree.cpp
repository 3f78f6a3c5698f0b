#include "autorig/tree.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rigwright::autorig {

Tree::Tree(std::vector<medial::RidgePoint> ridges) {
  for (medial::RidgePoint& ridge : ridges) {
    points.push_back(ridge.point);
    links.push_back(std::move(ridge.neighbours));
  }
  // Takes out the staircase of the grid.
  for (int pass = 0; pass < 4; ++pass) {
    const std::vector<AxisPoint> rough = points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (links[i].size() != 2) continue;
      const Vec2 between = (rough[links[i][0]].position + rough[links[i][1]].position) / 2;
      points[i].position = lerp(rough[i].position, between, 0.5F);
    }
  }
  hang_from(0);
}

void Tree::hang_from(std::size_t top) {
  order.assign(1, top);
  parent.assign(points.size(), top);
  along.assign(points.size(), 0);
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::size_t here = order[i];
    for (const std::size_t next : links[here]) {
      if (next == parent[here]) continue;
      parent[next] = here;
      along[next] = along[here] + distance(points[here].position, points[next].position);
      order.push_back(next);
    }
  }
}

std::size_t Tree::furthest() const {
  return std::ranges::max(order, {}, [&](std::size_t i) { return along[i]; });
}

std::size_t Tree::nearest(Vec2 place) const {
  return std::ranges::min(order, {},
                          [&](std::size_t i) { return distance(points[i].position, place); });
}

std::size_t Tree::thickest() const {
  return std::ranges::max_element(points, {}, &AxisPoint::radius) - points.begin();
}

std::size_t Tree::meeting(std::size_t a, std::size_t b) const {
  std::vector<bool> is_above(points.size());
  for (; a != root(); a = parent[a]) is_above[a] = true;
  while (b != root() && !is_above[b]) b = parent[b];
  return b;
}

std::vector<std::size_t> Tree::route(std::size_t from, std::size_t to) const {
  const std::size_t top = meeting(from, to);
  std::vector<std::size_t> way;
  for (; from != top; from = parent[from]) way.push_back(from);
  way.push_back(top);
  const auto turn = std::ssize(way);
  for (; to != top; to = parent[to]) way.push_back(to);
  std::reverse(way.begin() + turn, way.end());
  return way;
}

std::vector<bool> Tree::flags_along(std::size_t from, std::size_t to) const {
  std::vector<bool> flags(points.size());
  for (const std::size_t point : route(from, to)) flags[point] = true;
  return flags;
}

Flesh Tree::flesh(std::size_t from, std::size_t to) const {
  Flesh discs;
  for (const std::size_t point : route(from, to)) discs.push_back(points[point]);
  return discs;
}

std::size_t Tree::middle(const AxisPoint& except) const {
  std::vector<float> below(points.size());
  for (std::size_t i = order.size(); i-- > 1;) {
    const AxisPoint& point = points[order[i]];
    if (distance(point.position, except.position) >= except.radius) {
      below[order[i]] += std::sqrt(point.radius);
    }
    below[parent[order[i]]] += below[order[i]];
  }
  std::size_t last = order.size() - 1;
  while (last > 0 && below[order[last]] <= below[root()] / 2) --last;
  return order[last];
}

}  // namespace rigwright::autorig
