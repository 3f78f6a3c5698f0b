#pragma once

#include "formats/layers/folder.hpp"

namespace rigwright {

/// Whether it is a zip that calls itself OpenRaster, or holds a `stack.xml`.
[[nodiscard]] bool is_ora(ByteView file);

/// Reads an OpenRaster file. A mode that is not drawn gets a warning that names the layer.
[[nodiscard]] Result<LayeredArt> read_ora(ByteView file, const PngDecoder& decode,
                                          const Limits& limits, Warnings& warnings,
                                          int threads = 1);

}  // namespace rigwright
