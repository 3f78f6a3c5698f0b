#pragma once

#include "autorig/ink.hpp"
#include "base/image.hpp"
#include "geometry/trace/mask.hpp"

namespace rigwright::autorig {

/// Paints the pixels of `hidden` as the rest of `part` suggests that they would be: opaque, in the
/// colours nearby, and with `ink` along the new edge. With `crisp`, no colours are blended.
void fill_hidden(Image& part, const Mask& hidden, const Ink& ink = {}, bool crisp = false);

}  // namespace rigwright::autorig
