#include "formats/rig/disk.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/second_process.hpp"
#include "formats/rig/asset.hpp"
#include "formats/rig/rig.hpp"

namespace rigwright {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& path, std::string_view extension) {
  return same_ignoring_case(path.extension().string(), extension);
}

/// A link to a rig leads to its assets too. Only `.rig` is dropped from the name, so that
/// `hero.json` never shares a folder with `hero.rig`, where each would remove the other's assets.
fs::path assets_folder(fs::path rig) {
  std::error_code error;
  if (fs::is_symlink(rig, error) && fs::exists(rig, error)) rig = fs::canonical(rig, error);
  if (has_extension(rig, ".rig")) rig.replace_extension();
  return rig += ".assets";
}

std::vector<fs::path> sorted_contents(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator each(folder.empty() ? "." : folder, error);
       each != fs::directory_iterator(); each.increment(error)) {
    paths.push_back(each->path());
  }
  std::ranges::sort(paths);
  return paths;
}

Result<> stage_assets(const RigFiles& files, const fs::path& folder, OutputBatch& batch) {
  for (const auto& [name, bytes] : files.assets) {
    const fs::path path = folder / name;
    std::error_code error;
    for (const fs::path& step : {folder, path}) {
      if (fs::is_symlink(step, error)) {
        return fail(
            "{}: cannot be written: it is a link, which could lead out of the rig's "
            "folder; replace it with a copy",
            step.string());
      }
    }
    const bool present = fs::is_regular_file(path, error) &&
                         read_file(path, {.bytes = bytes.size()}).value_or(Bytes()) == bytes;
    if (!present || bytes.empty()) RW_TRY(batch.add(path, bytes));
  }
  return {};
}

/// Whether a rig beside the asset's folder names it and has no other copy, as after renaming or
/// copying one. `texts` keeps the rigs that have been read.
bool is_borrowed(const fs::path& asset, std::map<fs::path, std::string>& texts) {
  for (const fs::path& rig : sorted_contents(asset.parent_path().parent_path())) {
    std::error_code error;
    if (!has_extension(rig, ".rig") || !fs::is_regular_file(rig, error)) continue;
    const fs::path own = assets_folder(rig) / asset.filename();
    if (fs::exists(own, error) && !fs::equivalent(own, asset, error)) continue;
    if (!texts.contains(rig)) texts[rig] = decode_text(read_file(rig).value_or(Bytes()));
    if (texts[rig].contains(asset.filename().string())) return true;
  }
  return false;
}

/// A file that is not what its name says was changed by someone, and is theirs.
void remove_unused_assets(const RigFiles& files, const fs::path& folder) {
  std::error_code error;
  if (!fs::is_directory(fs::symlink_status(folder, error))) return;
  remove_leftovers(folder);
  std::map<fs::path, std::string> texts;
  for (const fs::path& path : sorted_contents(folder)) {
    const std::string name = path.filename().string();
    if (files.assets.contains(name) || !is_asset_name(name)) continue;
    if (!fs::is_regular_file(fs::symlink_status(path, error))) continue;
    if (is_borrowed(path, texts)) continue;
    if (const auto bytes = read_file(path); bytes && asset_name(*bytes) == name) {
      fs::remove(path, error);
    }
  }
  if (fs::is_empty(folder, error)) fs::remove(folder, error);
}

/// Makes the bytes, and has `run` do all that touches a file.
Result<> save_through(const Document& document, const fs::path& path, OutputBatch& batch,
                      const std::function<Result<>(const std::function<Result<>()>&)>& run) {
  if (has_extension(path, ".rigz")) {
    RW_ASSIGN(const Bytes zip, within(path.string(), write_rigz(document)));
    return run([&]() -> Result<> {
      RW_TRY(batch.add(path, zip));
      return batch.commit();
    });
  }
  RW_ASSIGN(const RigFiles files, within(path.string(), write_rig(document)));
  return run([&]() -> Result<> {
    const fs::path folder = assets_folder(path);
    // Another save would remove the assets that this one has found present.
    RW_TRY(batch.take_turn(path));
    RW_TRY(stage_assets(files, folder, batch));
    RW_TRY(batch.add(path, bytes_of(files.json)));
    RW_TRY(batch.commit());
    remove_unused_assets(files, folder);
    return {};
  });
}

}  // namespace

SideFiles assets_of(const fs::path& path, const Limits& limits, Warnings* warnings) {
  const fs::path own = assets_folder(path);
  const SideFiles beside = files_under(own.parent_path(), limits);
  return [=](std::string_view name) -> Result<Bytes> {
    const auto read_from = [&](const fs::path& folder) {
      return beside((folder.filename() / name).string());
    };
    std::error_code error;
    if (fs::exists(own / name, error)) return read_from(own);
    const bool has_folder = fs::exists(own, error);
    for (const fs::path& other : sorted_contents(own.parent_path())) {
      if (!has_extension(other, ".assets") || !fs::exists(other / name, error)) continue;
      const std::string warning =
          text("{} is {}, so {} was used; rename or copy that folder, or save the rig",
               own.string(), has_folder ? "incomplete" : "missing", other.filename().string());
      if (warnings && std::ranges::count(*warnings, warning) == 0) warnings->push_back(warning);
      return read_from(other);
    }
    if (has_folder) return read_from(own);
    return fail("the folder {} is missing; move or rename it with the rig",
                in_quotes(own.filename().string()));
  };
}

Result<Document> open_rig(const fs::path& path, const Limits& limits, Warnings* warnings) {
  return read_despite_saves(path, [&]() -> Result<Document> {
    RW_ASSIGN(const Bytes bytes, read_file(path, limits));
    if (is_rigz(bytes)) return read_rigz(bytes, path.string(), limits);
    return read_rig(bytes, path.string(), assets_of(path, limits, warnings), limits);
  });
}

Result<> save_rig(const Document& document, const fs::path& path) {
  OutputBatch batch;
  return save_through(document, path, batch, [](const auto& write) { return write(); });
}

Result<> save_rig(const Document& document, const fs::path& path, OutputBatch& batch) {
  return save_through(document, path, batch,
                      [&](const auto& write) { return outliving_a_kill(batch, write); });
}

}  // namespace rigwright
