#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/blend.hpp"
#include "base/image.hpp"
#include "base/pixels.hpp"

namespace rigwright {

/// Pixels at a place on a canvas.
struct Patch {
  int left = 0;
  int top = 0;
  Image image;

  [[nodiscard]] PixelBox box() const { return {left, top, image.width, image.height}; }
};

/// Clear outside the patch.
[[nodiscard]] inline Rgba pixel_at(const Patch& patch, int x, int y) {
  x -= patch.left;
  y -= patch.top;
  return patch.image.contains(x, y) ? patch.image[x, y] : Rgba{};
}

struct LayerGroup {
  std::string name;
  /// Its index in `LayeredArt::groups`, which is less than this group's own.
  std::optional<std::uint32_t> parent;
  /// Its own flag.
  bool visible = true;
};

struct ArtLayer {
  /// The names of the groups that hold it, then its own. Names may be empty, and may repeat.
  std::vector<std::string> path;
  /// The group that holds it directly.
  std::optional<std::uint32_t> group;
  /// What the paint program knows it by from save to save, whatever its name; 0 if the file has
  /// none.
  std::uint32_t id = 0;
  /// As the file has it: not trimmed, and perhaps past the canvas.
  PixelBox stored;
  /// Its own flag.
  bool visible = true;
  /// It and all the groups that hold it are visible.
  bool shown = true;
  /// Its own times that of its groups. It is not part of `pixels`.
  float opacity = 1;
  BlendMode blend = BlendMode::normal;
  /// Ready to draw: masked, with the visible layers that are clipped to it painted in, cut to the
  /// canvas and trimmed to what shows. Empty for a blank layer, and for one painted into another.
  Patch pixels;
};

/// Drawing the `pixels` of each shown layer, in order, gives the picture.
struct LayeredArt {
  int width = 0;
  int height = 0;
  std::vector<LayerGroup> groups;
  /// The pixel layers, from the bottom up. Those of one group stand together.
  std::vector<ArtLayer> layers;
  /// The file has no layers, and its picture stands in as the only one.
  bool is_flattened = false;
};

/// Paints `patch` on `canvas`, whose top left is at (0, 0).
void paint_patch(Image& canvas, const Patch& patch, float opacity = 1,
                 BlendMode blend = BlendMode::normal);

}  // namespace rigwright
