#pragma once

#include <filesystem>

#include "base/files.hpp"
#include "base/output_batch.hpp"
#include "document/document.hpp"

namespace rigwright {

/// The assets of the rig at `path`, for `read_rig`: `hero.rig` keeps them in `hero.assets/`. Those
/// of a renamed rig are found in any other `.assets` folder beside it, with a line in `warnings`,
/// which must outlive the result.
[[nodiscard]] SideFiles assets_of(const std::filesystem::path& path, const Limits& limits = {},
                                  Warnings* warnings = nullptr);

/// Reads a `.rig` or a `.rigz`, told apart by content.
[[nodiscard]] Result<Document> open_rig(const std::filesystem::path& path,
                                        const Limits& limits = {}, Warnings* warnings = nullptr);

/// Writes a zip if `path` ends in `.rigz`. Otherwise it writes new assets, renames the JSON into
/// place, and only then removes the assets no longer used: a crash leaves the old rig or the new.
/// Saves into one folder take turns.
[[nodiscard]] Result<> save_rig(const Document& document, const std::filesystem::path& path);

/// The same, adding to the files already in `batch`, which it commits. A second process writes
/// them, as in `outliving_a_kill`.
[[nodiscard]] Result<> save_rig(const Document& document, const std::filesystem::path& path,
                                OutputBatch& batch);

}  // namespace rigwright
