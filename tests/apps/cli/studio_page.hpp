#pragma once

#include <filesystem>
#include <string>

#include "base/bytes.hpp"

// What the studio's page does to the program that serves it.
namespace rigwright {

/// Puts the program under `folder` with a blank page, since the real ones may not be built, and
/// gives its path.
std::filesystem::path install_with_blank_page(const std::filesystem::path& folder);

/// A port of 127.0.0.1 that nothing is using.
std::string free_port();

/// Saves `rigz` to the studio that printed `address`, unless that dies first.
void save_from_page(const std::string& address, ByteView rigz);

}  // namespace rigwright
