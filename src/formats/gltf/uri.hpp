#pragma once

#include <string_view>

#include "base/files.hpp"

namespace rigwright::gltf {

/// The bytes of a data URI, or of a file beside the model. Nothing else is fetched.
[[nodiscard]] Result<Bytes> read_uri(std::string_view uri, const SideFiles& files);

}  // namespace rigwright::gltf
