#pragma once

#include "base/bytes.hpp"
#include "base/limits.hpp"
#include "base/result.hpp"
#include "formats/layers/layered_art.hpp"

namespace rigwright {

/// Reads a Photoshop document, PSD or PSB: RGB or grey, of 8, 16 or 32 bits, and raw, run-length
/// or zip. What it does not draw, such as an effect, gets a warning that names the layer.
[[nodiscard]] Result<LayeredArt> read_psd(ByteView file, const Limits& limits, Warnings& warnings,
                                          int threads = 1);

}  // namespace rigwright
