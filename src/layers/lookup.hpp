#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/image.hpp"
#include "geometry/triangulate/triangulate.hpp"
#include "math/box.hpp"

namespace rigwright::layers {

/// A place on a mesh, as shares of a triangle's corners.
struct Spot {
  Triangle corners{};
  Vec3 shares{1, 0, 0};
  /// From the place that was asked for.
  float distance = 0;
};

/// Finds places on a flat mesh, which must have a triangle.
class Lookup {
 public:
  explicit Lookup(FlatMesh mesh);

  [[nodiscard]] const FlatMesh& mesh() const { return mesh_; }
  [[nodiscard]] const Box& box() const { return box_; }

  [[nodiscard]] std::optional<Spot> under(Vec2 place) const;
  [[nodiscard]] Spot nearest(Vec2 place) const;

 private:
  [[nodiscard]] std::pair<int, int> bucket_of(Vec2 place) const;

  FlatMesh mesh_;
  Box box_;
  Grid<std::vector<std::uint32_t>> buckets_;
};

}  // namespace rigwright::layers
