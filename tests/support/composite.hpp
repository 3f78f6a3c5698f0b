#pragma once

#include "formats/layers/layered_art.hpp"

namespace rigwright {

/// The shown layers on a clear canvas.
inline Image composite(const LayeredArt& art) {
  Image canvas(art.width, art.height);
  for (const ArtLayer& layer : art.layers) {
    if (layer.shown) paint_patch(canvas, layer.pixels, layer.opacity, layer.blend);
  }
  return canvas;
}

}  // namespace rigwright
