#include "apps/cli/job.hpp"

#include <malloc.h>

#include <algorithm>
#include <new>
#include <stdexcept>
#include <utility>

#include "apps/cli/console.hpp"
#include "apps/cli/guarded_gpu.hpp"
#include "apps/cli/signals.hpp"
#include "base/result.hpp"
#include "base/second_process.hpp"
#include "formats/image/image.hpp"
#include "formats/meshopt/meshopt.hpp"
#include "pipeline/borrow_motion.hpp"
#include "pipeline/read_input.hpp"

namespace rigwright::cli {
namespace {

Result<> add_motion(Job& job, Character& character) {
  const Request& request = job.request;
  const Limits& limits = job.settings.limits;
  RetargetOptions options = job.settings.motion;
  if (!request.map.empty()) {
    RW_ASSIGN(const Bytes map, read_file(request.map, limits));
    RW_ASSIGN(options.map, read_joint_map(map, request.map));
  }
  RW_ASSIGN(const Input motion, read_input(request.motion, limits, job.warnings));
  RW_TRY(
      borrow_motion(character, request.input, motion, options, job.codecs, limits, job.warnings));
  job.settings.playback.clip = character.document.clips.back().name;
  return {};
}

/// A job makes and drops many grids of pixels. Left to itself, glibc hands each back to the system,
/// and takes a page fault for every 4 KiB of the next.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

Result<> dispatch(Job& job) {
  std::unique_ptr<gpu::Executor> executor;
  if (job.settings.use_gpu) {
    RW_ASSIGN(executor, within("--backend gpu", open_guarded_gpu()));
    job.gpu = executor.get();
  }
  switch (job.request.command) {
    case Command::animate: return run_animate(job);
    case Command::render: return run_render(job);
    case Command::export_: return run_export(job);
    case Command::pose: return run_pose(job);
    case Command::info: return run_info(job);
    case Command::rig: return run_rig(job);
    case Command::new_: return run_new(job);
    case Command::edit: return run_edit(job);
    case Command::studio: return run_studio(job);
    case Command::bench: return run_bench(job);
  }
  std::unreachable();
}

}  // namespace

Result<Character> Job::open() {
  const auto read = [this]() -> Result<Character> {
    RW_ASSIGN(Input input, read_input(request.input, settings.limits, warnings));
    input.plan = settings.plan;
    input.facing = settings.facing;
    input.threads = settings.threads;
    return open_input(input, codecs, settings.limits, warnings);
  };
  RW_ASSIGN(Character character, read_despite_saves(request.input, read));
  if (!request.motion.empty()) RW_TRY(add_motion(*this, character));
  return character;
}

bool Job::is_input(const std::filesystem::path& path) const {
  std::error_code missing;
  // A batch asks this of every output, and each comparison goes to the disk.
  if (!std::filesystem::exists(path, missing)) return false;
  const auto is_path = [&](const std::string& input) {
    return std::filesystem::equivalent(path, input, missing);
  };
  return is_path(request.input) || is_path(request.motion) || is_path(request.map) ||
         is_path(request.script) || std::ranges::any_of(request.inputs, is_path);
}

Result<> Job::check_not_input(const std::filesystem::path& path) const {
  if (!is_input(path)) return {};
  return fail("{}: writing it would replace the input; choose another place with -o",
              path.string());
}

Result<> Job::check_output(const std::filesystem::path& path) const {
  RW_TRY(check_not_input(path));
  const HeldInterrupts held;
  return OutputBatch().add(path, {});
}

Result<> Job::save(const std::filesystem::path& folder, std::span<const NamedFile> files) const {
  const HeldInterrupts held;
  OutputBatch batch;
  for (const auto& [name, bytes] : files) {
    RW_TRY(check_not_input(folder / name));
    RW_TRY(batch.add(folder / name, bytes));
  }
  // Any wait is done here, where Ctrl-C can end it.
  if (!files.empty()) RW_TRY(batch.take_turn(folder / files.front().name));
  return outliving_a_kill(batch, [&] { return batch.commit(); });
}

ExportHost Job::host(ProgressBar& bar) const {
  const auto show = [this, &bar](double share) {
    if (shows_progress) bar.show(share);
  };
  return {codecs, settings.limits, settings.threads, show, gpu};
}

Result<> Job::within_memory(const std::function<Result<>()>& work) const {
  const auto exhausted = [&] {
    return fail("{}: out of memory; free some, or use a smaller input, --size or --threads",
                request.input.empty() ? "rigwright" : request.input);
  };
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return exhausted();
  } catch (const std::length_error&) {
    return exhausted();
  }
}

void Job::warn(const Warnings& about_input) { warn_within(request.input, about_input, warnings); }

int run(const Request& request) {
  const Result<Settings> settings = settings_of(request);
  if (!settings) {
    print_message(settings.error().message);
    return kWrongUsage;
  }
  keep_freed_memory();
  Job job{request, *settings, {decode_image, measure_image, decode_meshopt}};
  if (const Result<> outcome = job.within_memory([&] { return dispatch(job); }); !outcome) {
    print_message(outcome.error().message);
    return kFailed;
  }
  print_warnings(job.warnings);
  return kDone;
}

}  // namespace rigwright::cli
