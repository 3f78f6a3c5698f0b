#include "pipeline/movie.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace rigwright {

Result<MovieShoot> MovieShoot::prepare(const std::shared_ptr<const Rig>& rig,
                                       const MovieOptions& options, const ExportHost& host) {
  RW_ASSIGN(const MovieTimeline timeline, plan_movie(rig, options.playback, host.limits));
  RW_ASSIGN(const auto range, options.frames.among(timeline.times.size()));
  const double start = range.first == 0 ? 0 : timeline.ends[range.first - 1];
  std::vector<double> ends;
  for (std::size_t i = range.first; i < range.second; ++i) ends.push_back(timeline.ends[i] - start);
  RW_ASSIGN(Shoot shoot, Shoot::prepare(rig, timeline, options.shoot, host));
  return MovieShoot(std::move(shoot), timeline.fps, range.first, std::move(ends));
}

Result<> MovieShoot::play(const ExportHost& host,
                          const std::function<Result<>(const Reel&)>& take) {
  constexpr std::size_t kReelPixels = 16U << 20;
  const std::size_t pixels = static_cast<std::size_t>(camera().width) * camera().height;
  const std::size_t most =
      std::clamp<std::size_t>(kReelPixels / pixels, 1, 4 * thread_count(host.threads));
  for (std::size_t done = 0; done < ends_.size();) {
    const std::size_t count = std::min(most, ends_.size() - done);
    RW_ASSIGN(const std::vector<Image> frames, shoot_.draw(first_ + done, count));
    RW_TRY(take({first_ + done, frames, std::span(ends_).subspan(done, count)}));
    done += count;
    if (host.progress) host.progress(static_cast<double>(done) / ends_.size());
  }
  return {};
}

}  // namespace rigwright
