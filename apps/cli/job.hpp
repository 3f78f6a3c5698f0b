#pragma once

#include <filesystem>

#include "apps/cli/console.hpp"
#include "apps/cli/settings.hpp"
#include "pipeline/open.hpp"

namespace rigwright::cli {

/// One run of a command.
struct Job {
  const Request& request;
  Settings settings;
  Codecs codecs;
  /// Printed once the command has succeeded.
  Warnings warnings;
  /// Null unless the request is for the GPU.
  gpu::Executor* gpu = nullptr;

  /// False while other jobs share the terminal.
  bool shows_progress = true;

  /// Opens the request's input. Any motion that it asks for becomes the clip to play.
  [[nodiscard]] Result<Character> open();

  /// Whether `path` is, by any name, the file of an input, the motion, its map or the script.
  [[nodiscard]] bool is_input(const std::filesystem::path& path) const;
  [[nodiscard]] Result<> check_not_input(const std::filesystem::path& path) const;

  /// Tries a place out, leaving nothing there, so that long work is not spent in vain.
  [[nodiscard]] Result<> check_output(const std::filesystem::path& path) const;

  /// Writes all of `files` into `folder`, or none. None may be the input.
  [[nodiscard]] Result<> save(const std::filesystem::path& folder,
                              std::span<const NamedFile> files) const;

  /// For the pipeline's exports. `bar` must outlive it.
  [[nodiscard]] ExportHost host(ProgressBar& bar) const;

  /// Runs `work`, and turns running out of memory into a failure.
  [[nodiscard]] Result<> within_memory(const std::function<Result<>()>& work) const;

  /// Adds to `warnings`, each starting with the input's name.
  void warn(const Warnings& about_input);
};

/// The request's clip as a GIF. A failure does not name the input.
[[nodiscard]] Result<Bytes> make_gif(Job& job, const Character& character);

[[nodiscard]] Result<> run_animate(Job& job);
[[nodiscard]] Result<> run_render(Job& job);
[[nodiscard]] Result<> run_export(Job& job);
[[nodiscard]] Result<> run_pose(Job& job);

[[nodiscard]] Result<> run_info(Job& job);
[[nodiscard]] Result<> run_rig(Job& job);
[[nodiscard]] Result<> run_new(Job& job);
[[nodiscard]] Result<> run_edit(Job& job);

[[nodiscard]] Result<> run_studio(Job& job);
[[nodiscard]] Result<> run_bench(Job& job);

}  // namespace rigwright::cli
