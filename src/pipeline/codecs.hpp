#pragma once

#include <functional>
#include <utility>

#include "base/bytes.hpp"
#include "base/image.hpp"
#include "base/limits.hpp"
#include "base/result.hpp"
#include "formats/gltf/meshopt_stream.hpp"

namespace rigwright {

/// What the host supplies, because it differs between a program and a browser. Each may be called
/// from several threads at once.
struct Codecs {
  /// A PNG or JPEG file, upright.
  std::function<Result<Image>(ByteView file, const Limits& limits)> decode_image;
  /// The width and height that `decode_image` would give, without its cost.
  std::function<Result<std::pair<int, int>>(ByteView file, const Limits& limits)> measure_image;
  MeshoptDecoder decode_meshopt;
};

}  // namespace rigwright
