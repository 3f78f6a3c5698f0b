#pragma once

#include <string>

#include "base/files.hpp"
#include "document/document.hpp"

namespace rigwright::obj {

/// What a face has when its material is not given or not found.
[[nodiscard]] Material plain_material(std::string name);

/// Adds the materials of an MTL file, and their colour textures.
[[nodiscard]] Result<> read_library(const std::string& name, const SideFiles& files,
                                    Document& document, Warnings& warnings);

}  // namespace rigwright::obj
