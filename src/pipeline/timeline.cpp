#include "pipeline/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "base/number.hpp"

namespace rigwright {
namespace {

/// A clip's length is a float, so a frame that is meant to fall on its end may miss by this share.
constexpr double kSlack = 1e-6;
constexpr double kGifRate = 25;
constexpr double kMovieRate = 30;
constexpr double kShortestDelay = 2;
constexpr double kLongestDelay = 0xFFFF;

std::uint64_t as_count(double number) { return static_cast<std::uint64_t>(std::min(number, 1e18)); }

/// Whether the frame at `seconds` is the first one over again.
bool ends_on_seam(const Rig& rig, const TakeOptions& take, double seconds) {
  const double period = duration_of(rig, take);
  return period > 0 && rig.clips[*take.clip].loop && seconds > period / 2 &&
         std::abs(std::remainder(seconds, period)) <= 10 * kSlack * seconds;
}

/// Chooses the clip and the rate, where the user has not.
Result<> fill_in_movie(const std::shared_ptr<const Rig>& rig, double rate, const Limits& limits,
                       Playback& playback) {
  if (!playback.clip && !rig->clips.empty()) {
    const auto idle = std::ranges::find_if(
        rig->clips, [](const RigClip& clip) { return same_ignoring_case(clip.name, "idle"); });
    playback.clip = idle != rig->clips.end() ? idle->name : rig->clips.front().name;
  }
  if (!playback.fps && !playback.time) {
    RW_ASSIGN(const Timeline start, plan_frames(rig, playback, limits));
    // Whole steps fill the length, so that no short one makes a loop stumble.
    const double length = playback.seconds.value_or(duration_of(*rig, start.take));
    const double steps = std::round(length * rate);
    playback.fps = steps >= 1 && steps < 1e15 ? steps / length : rate;
  }
  return {};
}

}  // namespace

Result<std::uint32_t> find_clip(const Rig& rig, const std::string& wanted) {
  const auto named = std::ranges::find(rig.clips, wanted, &RigClip::name);
  if (named != rig.clips.end()) return static_cast<std::uint32_t>(named - rig.clips.begin());
  const std::optional<std::uint64_t> index = parse_whole(wanted);
  if (index && *index < rig.clips.size()) return static_cast<std::uint32_t>(*index);

  if (rig.clips.empty()) return fail("there is no clip {}: it has no clips", in_quotes(wanted));
  constexpr std::size_t kListed = 8;
  std::vector<std::string> names, listed;
  for (const RigClip& clip : rig.clips) {
    if (names.size() < kListed) listed.push_back(text("{} {}", names.size(), in_quotes(clip.name)));
    names.push_back(clip.name);
  }
  if (names.size() > kListed) listed.emplace_back("and more, which `info` lists");
  return fail("there is no clip {}; it has {}{}", in_quotes(wanted), join(listed, ", "),
              suggestion(wanted, names));
}

Result<std::pair<std::size_t, std::size_t>> FrameRange::among(std::size_t count) const {
  if (first >= std::min(end, count)) {
    return fail("there is no frame {}: it has {}, counted from 0", first, count);
  }
  return std::pair(first, std::min(end, count));
}

double duration_of(const Rig& rig, const TakeOptions& take) {
  return take.clip ? rig.clips[*take.clip].duration : 0;
}

Result<> check_ticks(const std::shared_ptr<const Rig>& rig, const TakeOptions& take, double seconds,
                     const Limits& limits) {
  if (!take.clip) return {};
  // A loop is closed by playing all of it, however little is shown.
  if (rig->clips[*take.clip].loop) seconds = std::max(seconds, duration_of(*rig, take));
  const std::uint64_t ticks = as_count(std::round(seconds * kTicksPerSecond));
  if (ticks <= limits.frames || !Instance(rig, take.instance).has_history()) return {};
  return within(text("simulating {:g} s at 60 Hz", seconds), limits.check(&Limits::frames, ticks));
}

Result<Timeline> plan_frames(const std::shared_ptr<const Rig>& rig, const Playback& playback,
                             const Limits& limits) {
  Timeline timeline{.take = {.instance = playback.instance}};
  if (playback.clip) {
    RW_ASSIGN(timeline.take.clip, find_clip(*rig, *playback.clip));
  }
  const double duration = duration_of(*rig, timeline.take);
  double end = std::max(playback.time.value_or(0), 0.0);
  if (playback.clip) end = std::min(end, duration);
  if (playback.fps) {
    end = playback.seconds.value_or(duration);
    const double steps = end * *playback.fps;
    const std::uint64_t before_end = as_count(std::ceil(steps - std::min(steps * kSlack, 0.5)));
    RW_TRY(limits.check(&Limits::frames, before_end + 1));
    for (std::uint64_t i = 0; i < before_end; ++i) timeline.times.push_back(i / *playback.fps);
  }
  timeline.times.push_back(end);
  RW_TRY(check_ticks(rig, timeline.take, end, limits));
  return timeline;
}

Result<GifTimeline> plan_gif(const std::shared_ptr<const Rig>& rig, Playback playback,
                             const Limits& limits) {
  RW_TRY(fill_in_movie(rig, kGifRate, limits, playback));
  RW_ASSIGN(const Timeline frames, plan_frames(rig, playback, limits));

  const std::vector<double>& times = frames.times;
  const bool loops = times.size() > 1 && ends_on_seam(*rig, frames.take, times.back());
  const std::size_t count = times.size() - (loops ? 1 : 0);
  const double total = std::max(std::round(100 * (times.back() - times.front())), kShortestDelay);
  RW_TRY(limits.check(&Limits::frames, as_count(total / kLongestDelay)));
  // The last pose of a clip that ends has no time of its own: it takes half of the step before.
  const double last_step = times.size() > 1 ? 100 * (times.back() - times[times.size() - 2]) : 0;
  const double last_start = total - std::max(loops ? 0 : std::round(last_step / 2), kShortestDelay);

  GifTimeline gif;
  gif.take = frames.take;
  double shown = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double until =
        i + 1 < count ? std::min(std::round(100 * times[i + 1]), last_start) : total;
    while (until - shown >= kShortestDelay) {
      const double left = until - shown;
      const double delay = left > kLongestDelay ? kLongestDelay - kShortestDelay : left;
      gif.times.push_back(times[i]);
      gif.delays.push_back(static_cast<std::uint16_t>(delay));
      shown += delay;
    }
  }
  return gif;
}

Result<MovieTimeline> plan_movie(const std::shared_ptr<const Rig>& rig, Playback playback,
                                 const Limits& limits) {
  RW_TRY(fill_in_movie(rig, kMovieRate, limits, playback));
  RW_ASSIGN(Timeline frames, plan_frames(rig, playback, limits));
  MovieTimeline movie{std::move(frames), playback.fps.value_or(kMovieRate)};
  std::vector<double>& times = movie.times;
  for (std::size_t i = 1; i < times.size(); ++i) movie.ends.push_back(times[i] - times[0]);
  if (times.size() > 1 && ends_on_seam(*rig, movie.take, times.back())) {
    times.pop_back();
  } else {
    movie.ends.push_back(times.back() - times[0] + 1 / movie.fps);
  }
  return movie;
}

}  // namespace rigwright
