#include "bench/bench.hpp"

#include "apps/cli/job.hpp"
#include "bench/instruction_set.hpp"

namespace rigwright::cli {
namespace {

Result<BenchReport> bench_character(Job& job) {
  RW_ASSIGN(Character opened, job.open());
  const Playback& playback = job.settings.playback;
  BenchCharacter character{
      .document = std::move(opened.document), .rig = opened.rig, .options = playback.instance};
  if (playback.clip || !opened.rig->clips.empty()) {
    RW_ASSIGN(
        character.clip,
        playback.clip ? within(job.request.input, find_clip(*opened.rig, *playback.clip)) : 0);
  }
  return within(job.request.input, run_benchmarks(job.request.prefix, character));
}

}  // namespace

Result<> run_bench(Job& job) {
  const Request& request = job.request;
  if (!request.simd.empty()) RW_TRY(use_instruction_set(request.simd));
  std::error_code missing;
  if (request.input.empty() && request.prefix.contains('.') &&
      std::filesystem::is_regular_file(request.prefix, missing)) {
    return fail("{} is a file; to time it, put --character before it", in_quotes(request.prefix));
  }
  RW_ASSIGN(const BenchReport report,
            request.input.empty() ? run_benchmarks(request.prefix) : bench_character(job));
  return print(request.json ? bench_json(report) : bench_table(report));
}

}  // namespace rigwright::cli
