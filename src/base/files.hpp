#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "base/bytes.hpp"
#include "base/limits.hpp"
#include "base/result.hpp"

namespace rigwright {

/// A failure's message starts with the path.
[[nodiscard]] Result<Bytes> read_file(const std::filesystem::path& path, const Limits& limits = {});

/// How a format asks its host for a file that the main one names, by a relative path.
using SideFiles = std::function<Result<Bytes>(std::string_view relative_path)>;

/// Reads side files from `folder` and below. A path that is absolute, climbs out, or leads out
/// through a link is refused. A name that is not there may differ in case, as on Windows.
[[nodiscard]] SideFiles files_under(const std::filesystem::path& folder, const Limits& limits = {});

/// Changes whenever the file is written or replaced. It is empty if no plain file is there.
[[nodiscard]] std::string file_version(const std::filesystem::path& path);

/// What `read` gives. If it fails and `path` has changed meanwhile it is tried again, since a save
/// removes the side files that the old version named.
template <class Read>
[[nodiscard]] auto read_despite_saves(const std::filesystem::path& path, const Read& read) {
  constexpr int kMostTries = 20;
  for (int tries = 1;; ++tries) {
    const std::string version = file_version(path);
    auto result = read();
    if (result || tries == kMostTries || file_version(path) == version) return result;
  }
}

}  // namespace rigwright
