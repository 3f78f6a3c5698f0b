#include "kernels/soft/formulas.hpp"

namespace rigwright::soft::scalar {

void relax_edges(const EdgePass& pass, std::span<Vec2> positions) {
  for (std::size_t i = 0; i < pass.edges.size(); ++i) relax_edge(pass, i, positions);
}

void relax_areas(const AreaPass& pass, std::span<Vec2> positions) {
  for (std::size_t i = 0; i < pass.triangles.size(); ++i) relax_area(pass, i, positions);
}

bool lift_areas(const Floors& floors, std::span<Vec2> positions) {
  bool any = false;
  for (std::size_t i = 0; i < floors.triangles.size(); ++i) any |= lift_area(floors, i, positions);
  return any;
}

bool any_folded(const Floors& floors, FoldTest test, std::span<const Vec2> positions) {
  for (std::size_t i = 0; i < floors.triangles.size(); ++i) {
    if (is_folded(floors, test, i, positions)) return true;
  }
  return false;
}

void measure_areas(const Triangles& triangles, std::span<const Vec2> positions,
                   std::span<float> areas) {
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    areas[i] = AreaGradient(triangles, i, positions).area;
  }
}

}  // namespace rigwright::soft::scalar
