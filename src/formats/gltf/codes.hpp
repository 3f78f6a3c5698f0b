#pragma once

#include <cstdint>

namespace rigwright::gltf {

/// What `write_glb` signs a file with.
inline constexpr const char* kGenerator = "Rigwright";

// The numbers that glTF takes from OpenGL.

inline constexpr std::uint32_t kByte = 5120, kUnsignedByte = 5121, kShort = 5122,
                               kUnsignedShort = 5123, kUnsignedInt = 5125, kFloat = 5126;

inline constexpr std::uint32_t kNearest = 9728, kLinear = 9729, kLinearMipmapLinear = 9987;

inline constexpr std::uint32_t kRepeat = 10497, kClampToEdge = 33071, kMirroredRepeat = 33648;

}  // namespace rigwright::gltf
