#include "apps/cli/console.hpp"
#include "apps/cli/job.hpp"
#include "pipeline/backend.hpp"
#include "pipeline/pose_lines.hpp"

namespace rigwright::cli {

Result<> run_pose(Job& job) {
  const std::string& input = job.request.input;
  RW_ASSIGN(const Character character, job.open());
  RW_ASSIGN(const Timeline timeline,
            within(input, plan_frames(character.rig, job.settings.playback, job.settings.limits)));
  RW_ASSIGN(const std::unique_ptr<Backend> backend,
            within(input, make_backend(character.rig, timeline.take, job.gpu)));
  RW_ASSIGN(const auto range, within(input, job.settings.frames.among(timeline.times.size())));
  PoseLines lines(*character.rig);
  ProgressBar bar("Posing");
  const bool shows_bar = !prints_to_terminal();
  for (std::size_t i = range.first; i < range.second; ++i) {
    const double time = timeline.times[i];
    RW_ASSIGN(const Frame* frame, within(input, backend->at(time)));
    RW_ASSIGN(const std::string line, within(input, lines.next(time, *frame)));
    RW_TRY(print(line));
    if (shows_bar) bar.show((i + 1.0 - range.first) / (range.second - range.first));
  }
  return {};
}

}  // namespace rigwright::cli
