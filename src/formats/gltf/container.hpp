#pragma once

#include "base/bytes.hpp"
#include "base/limits.hpp"
#include "base/result.hpp"

namespace rigwright::gltf {

struct Container {
  ByteView json;
  /// A GLB's own buffer.
  ByteView binary;
};

/// Splits a GLB into its chunks. Anything else is taken to be all JSON.
[[nodiscard]] Result<Container> open_container(ByteView file);

/// Makes a GLB, which has no binary chunk if that would be empty.
[[nodiscard]] Result<Bytes> pack_container(const Container& container, const Limits& limits);

}  // namespace rigwright::gltf
