#pragma once

#include <utility>

#include "base/bytes.hpp"
#include "base/image.hpp"
#include "base/limits.hpp"
#include "base/result.hpp"

namespace rigwright {

/// A PNG or JPEG of any kind, told apart by its bytes and turned upright as its EXIF data asks.
/// Colours are taken to be sRGB. A size past the limit is refused before anything is allocated.
[[nodiscard]] Result<Image> decode_image(ByteView file, const Limits& limits = {});

/// The width and height that `decode_image` would give, from the header: pixels go unchecked.
[[nodiscard]] Result<std::pair<int, int>> measure_image(ByteView file, const Limits& limits = {});

}  // namespace rigwright
