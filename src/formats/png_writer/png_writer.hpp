#pragma once

#include "base/bytes.hpp"
#include "base/image.hpp"
#include "base/result.hpp"

namespace rigwright {

/// 8-bit RGBA, not interlaced, and packed for speed. An image with no pixels is a failure.
[[nodiscard]] Result<Bytes> encode_png(const Image& image);

}  // namespace rigwright
