#pragma once

#include <cstddef>
#include <vector>

#include "autorig/flesh.hpp"
#include "geometry/medial/ridges.hpp"

namespace rigwright::autorig {

/// A medial axis point by point, which can be hung from any of them.
struct Tree {
  explicit Tree(std::vector<medial::RidgePoint> ridges);

  std::vector<AxisPoint> points;
  std::vector<std::vector<std::size_t>> links;

  /// As last hung: the points from the root down, each one's parent (the root is its own), and its
  /// distance from the root along the tree.
  std::vector<std::size_t> order, parent;
  std::vector<float> along;

  void hang_from(std::size_t top);

  [[nodiscard]] std::size_t root() const { return order.front(); }
  [[nodiscard]] bool is_tip(std::size_t point) const {
    return links[point].size() == 1 && point != root();
  }
  [[nodiscard]] std::size_t furthest() const;
  [[nodiscard]] std::size_t nearest(Vec2 place) const;
  [[nodiscard]] std::size_t thickest() const;
  [[nodiscard]] float largest_radius() const { return points[thickest()].radius; }

  /// The lowest point that both hang from.
  [[nodiscard]] std::size_t meeting(std::size_t a, std::size_t b) const;

  /// The points from one to the other, both included.
  [[nodiscard]] std::vector<std::size_t> route(std::size_t from, std::size_t to) const;
  /// For each point, whether it is on that route.
  [[nodiscard]] std::vector<bool> flags_along(std::size_t from, std::size_t to) const;
  [[nodiscard]] Flesh flesh(std::size_t from, std::size_t to) const;

  /// The point that leaves at most half of the tree on each side, leaving out what is in `except`.
  /// Thickness counts by its square root, so that a big head does not outweigh all the limbs.
  [[nodiscard]] std::size_t middle(const AxisPoint& except = {}) const;
};

}  // namespace rigwright::autorig
