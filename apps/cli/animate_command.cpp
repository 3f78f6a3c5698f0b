#include <algorithm>
#include <atomic>
#include <future>
#include <map>

#include "apps/cli/job.hpp"
#include "apps/cli/signals.hpp"
#include "apps/cli/untouched_rig.hpp"
#include "base/parallel.hpp"
#include "base/second_process.hpp"
#include "document/artwork.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/rig/disk.hpp"

namespace rigwright::cli {
namespace {

/// What `animate` has made of one input. What must not be saved is absent.
struct Animated {
  Bytes gif;
  std::optional<Document> rig;
  /// That of the file which `rig` may replace.
  std::string rig_version;
  std::optional<Bytes> glb;
  Warnings warnings;
};

std::string output_stem(const std::string& input) {
  Input named{.name = input};
  if (std::error_code missing; std::filesystem::is_directory(input, missing))
    named.folder.emplace();
  return named.stem();
}

std::filesystem::path output_for(const Request& request, const std::string& input,
                                 const char* extension) {
  return std::filesystem::path(request.output) / (output_stem(input) + extension);
}

/// It shows its progress once `has_terminal` is set.
Result<std::optional<Bytes>> bake_unless_in_the_way(Job& job, const Character& character,
                                                    const std::atomic<bool>& has_terminal) {
  const std::filesystem::path path = output_for(job.request, job.request.input, ".glb");
  if (std::error_code missing; std::filesystem::is_regular_file(path, missing)) {
    if (job.is_input(path)) return std::nullopt;
    if (!is_own_glb(read_file(path, job.settings.limits).value_or(Bytes{}))) {
      job.warnings.push_back(
          text("{}: Rigwright did not make it, so it was left as it is; replace "
               "it with `rigwright export`",
               path.string()));
      return std::nullopt;
    }
  }
  ProgressBar bar("Baking");
  ExportHost host = job.host(bar);
  host.progress = [&, show = host.progress](double share) {
    if (has_terminal) show(share);
  };
  Warnings warnings;
  RW_ASSIGN(ExportedModel model,
            within(job.request.input, export_glb(character.document, character.rig,
                                                 job.settings.bake, host, warnings)));
  job.warn(warnings);
  return std::move(model.file);
}

Result<> fill_animated(Job& job, Animated& made) {
  const std::string& input = job.request.input;
  RW_ASSIGN(Character character, job.open());
  const auto gif_path = output_for(job.request, input, ".gif");
  // A batch has tried its folder already, on the one thread that writes.
  RW_TRY(job.request.inputs.size() == 1 ? job.check_output(gif_path)
                                        : job.check_not_input(gif_path));

  // Side by side, so that each uses the cores that the other's serial steps leave idle.
  Job baking{job.request, job.settings, job.codecs};
  baking.shows_progress = job.shows_progress;
  Result<Bytes> gif;
  Result<std::optional<Bytes>> glb;
  std::atomic<bool> is_drawn = false;
  const auto draw = [&] {
    gif = within(input, make_gif(job, character));
    is_drawn = true;
  };
  const auto bake = [&] {
    if (!is_drawn || gif) glb = bake_unless_in_the_way(baking, character, is_drawn);
  };
  side_by_side(job.settings.threads, {draw, bake});
  if (!gif) return std::unexpected(gif.error());
  made.gif.swap(*gif);
  RW_ASSIGN(made.glb, std::move(glb));
  job.warnings.insert(job.warnings.end(), baking.warnings.begin(), baking.warnings.end());

  const auto path = output_for(job.request, input, ".rig");
  if (job.is_input(path)) return {};
  made.rig_version = file_version(path);
  if (holds_no_edits(job, path, character.document)) {
    made.rig = std::move(character.document);
  } else {
    const std::string rig = path.string();
    job.warnings.push_back(
        text("{}: it may hold your edits, so it was left as it is; animate that file, or {}", rig,
             is_art(character.kind)
                 ? text("bring this art into it with `rigwright rig {} --keep {} -o {}`", input,
                        rig, rig)
                 : "replace it with `rigwright rig`"));
  }
  return {};
}

/// Writes nothing.
Result<Animated> animate_one(const Job& whole, const std::string& input, int threads) {
  Request request = whole.request;
  request.input = input;
  Settings settings = whole.settings;
  settings.threads = threads;
  Job job{request, settings, whole.codecs};
  job.gpu = whole.gpu;
  job.shows_progress = request.inputs.size() == 1;
  Animated made;
  RW_TRY(job.within_memory([&] { return fill_animated(job, made); }));
  made.warnings = std::move(job.warnings);
  return made;
}

Result<> save_animated(const Request& request, const std::string& input, Animated made) {
  const auto gif = output_for(request, input, ".gif"), rig = output_for(request, input, ".rig"),
             glb = output_for(request, input, ".glb");
  {
    const HeldInterrupts held;
    OutputBatch batch;
    RW_TRY(batch.add(gif, made.gif));
    if (made.glb) RW_TRY(batch.add(glb, *made.glb));
    RW_TRY(batch.take_turn(rig));
    if (made.rig && file_version(rig) != made.rig_version) {
      made.rig.reset();
      made.warnings.push_back(
          text("{}: another program has just saved it, so it was left as it is", rig.string()));
    }
    RW_TRY(made.rig ? save_rig(*made.rig, rig, batch)
                    : outliving_a_kill(batch, [&] { return batch.commit(); }));
  }
  print_saved(gif.string() + '\n' + (made.rig ? rig.string() + '\n' : "") +
              (made.glb ? glb.string() + '\n' : ""));
  print_warnings(made.warnings);
  return {};
}

/// Several inputs at once, each on threads of its own. The calling thread alone writes and prints,
/// in the inputs' order, and alone hears Ctrl-C, so that it can finish a write first.
class AnimateBatch {
 public:
  explicit AnimateBatch(const Job& job)
      : job_(job), inputs_(job.request.inputs), outcomes_(inputs_.size()) {
    for (std::size_t i = 0; i < inputs_.size(); ++i)
      owners_.try_emplace(output_stem(inputs_[i]), i);
  }

  Result<> run() {
    std::vector<std::future<Result<Animated>>> futures;
    for (auto& outcome : outcomes_) futures.push_back(outcome.get_future());
    const std::future<void> workers = [&] {
      const HeldInterrupts inherited;
      return std::async(std::launch::async | std::launch::deferred, [this] { make_all(); });
    }();
    // A system that refuses a thread leaves the work to this one.
    if (workers.wait_for(std::chrono::seconds(0)) == std::future_status::deferred) workers.wait();

    std::vector<std::string> failed;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const Result<> saved = futures[i].get().and_then(
          [&](Animated made) { return save_animated(job_.request, inputs_[i], std::move(made)); });
      if (saved) continue;
      print_message(saved.error().message);
      failed.push_back(inputs_[i]);
    }
    const std::string tally =
        text("animated {} of {} files", inputs_.size() - failed.size(), inputs_.size());
    if (!failed.empty()) return fail("{}; failed: {}", tally, join(failed, ", "));
    print_message(tally);
    return {};
  }

 private:
  void make_all() {
    const std::size_t cores = thread_count(job_.settings.threads);
    const std::size_t at_once = job_.gpu != nullptr ? 1 : std::min(cores, inputs_.size());
    parallel_for(inputs_.size(), static_cast<int>(at_once), [&](std::size_t i) {
      // The last ones also take the cores that the others are about to leave.
      const std::size_t sharing = std::min(at_once, inputs_.size() - i);
      std::promise<Result<Animated>> outcome = std::move(outcomes_[i]);
      outcome.set_value(make(i, static_cast<int>(cores / sharing)));
    });
  }

  [[nodiscard]] Result<Animated> make(std::size_t i, int threads) const {
    const std::size_t owner = owners_.at(output_stem(inputs_[i]));
    if (owner == i) return animate_one(job_, inputs_[i], threads);
    return fail(
        "{}: its files would replace those of {}; rename it, or animate it into another folder",
        inputs_[i], inputs_[owner]);
  }

  const Job& job_;
  const std::vector<std::string>& inputs_;
  /// For each name, the first input that has it.
  std::map<std::string, std::size_t> owners_;
  std::vector<std::promise<Result<Animated>>> outcomes_;
};

}  // namespace

Result<> run_animate(Job& job) {
  const std::vector<std::string>& inputs = job.request.inputs;
  if (inputs.size() > 1) {
    RW_TRY(job.check_output(output_for(job.request, ".rigwright", ".gif")));
    return AnimateBatch(job).run();
  }
  RW_ASSIGN(Animated made, animate_one(job, inputs[0], job.settings.threads));
  return save_animated(job.request, inputs[0], std::move(made));
}

}  // namespace rigwright::cli
