#include "formats/layers/layered_art.hpp"

#include "formats/layers/patch.hpp"

namespace rigwright {

void paint_patch(Image& canvas, const Patch& patch, float opacity, BlendMode blend) {
  for_each_pixel(overlap(patch.box(), {0, 0, canvas.width, canvas.height}), [&](int x, int y) {
    canvas[x, y] =
        blended(canvas[x, y], patch.image[x - patch.left, y - patch.top], opacity, blend);
  });
}

}  // namespace rigwright
