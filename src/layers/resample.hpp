#pragma once

#include "formats/layers/layered_art.hpp"
#include "math/vec.hpp"

namespace rigwright::layers {

/// Carries places from one canvas to another. Both count pixels from the top left.
struct CanvasMap {
  float scale = 1;
  Vec2 shift;

  [[nodiscard]] Vec2 operator()(Vec2 place) const { return place * scale + shift; }
  [[nodiscard]] CanvasMap inverse() const { return {1 / scale, -shift / scale}; }

  /// The least box that holds the whole of `box`, once carried.
  [[nodiscard]] PixelBox operator()(const PixelBox& box) const;

  friend bool operator==(const CanvasMap&, const CanvasMap&) = default;
};

/// `patch` as it looks on the other canvas: exact for a shift by whole pixels, and otherwise
/// filtered with its alpha premultiplied, so that edges get no halo. `crisp` blends no colours.
[[nodiscard]] Patch resampled(const Patch& patch, const CanvasMap& map, bool crisp = false);

}  // namespace rigwright::layers
