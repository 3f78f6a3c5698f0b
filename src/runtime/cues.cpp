#include "runtime/cues.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace rigwright {

CueRange::CueRange(std::span<const RigClip> clips, const Voice& voice, double from, double to)
    : clip_index_(voice.share < 0.5F ? voice.low : voice.high),
      layer_(voice.layer),
      loop_(voice.loop),
      backwards_(voice.speed < 0),
      from_time_(from),
      to_time_(to),
      seconds_a_pass_(voice.speed == 0 ? 0 : voice.period / std::abs(voice.speed)) {
  clip_ = &clips[clip_index_];
  const auto phase_at = [&](double time) {
    return backwards_ ? 1 - voice.phase_at(time) : voice.phase_at(time);
  };
  from_phase_ = phase_at(from);
  if (const std::optional<Bookmark>& last = voice.bookmark; !last) {
    // A loop that starts at the end of a pass has finished none: it starts the next.
    next_ = loop_ && from_phase_ >= 1 - kPhaseTolerance
                ? marks_a_pass()
                : std::max<std::int64_t>(first_mark_after(from_phase_ - kPhaseTolerance), 0);
  } else if (last->marks_a_pass == marks_a_pass() && last->backwards == backwards_) {
    // Counting on keeps footsteps in turn when a walk hands over to a run that times them apart.
    next_ = last->next_mark;
  } else {
    next_ = first_mark_after(from_phase_ + kPhaseTolerance);
  }
  end_ = std::max(next_, first_mark_after(phase_at(to) + kPhaseTolerance));
  if (!loop_) end_ = std::min(end_, marks_a_pass());
}

Cue CueRange::front() const {
  const std::int64_t marks = marks_a_pass();
  const std::int64_t mark = (next_ % marks + marks) % marks;
  const std::int64_t passes = (next_ - mark) / marks;
  const double phase = static_cast<double>(passes) + phase_of(mark);
  const double time = from_time_ + (phase - from_phase_) * seconds_a_pass_;
  Cue cue{.clip = clip_index_, .layer = layer_, .time = std::clamp(time, from_time_, to_time_)};
  if (mark + 1 < marks) {
    cue.name = event_of(mark).name;
  } else {
    cue.kind = loop_ ? Cue::Kind::loop : Cue::Kind::end;
  }
  return cue;
}

std::int64_t CueRange::marks_a_pass() const { return std::ssize(clip_->events) + 1; }

const Event& CueRange::event_of(std::int64_t mark) const {
  return clip_->events[static_cast<std::size_t>(backwards_ ? marks_a_pass() - 2 - mark : mark)];
}

double CueRange::phase_of(std::int64_t mark) const {
  if (mark + 1 == marks_a_pass()) return 1;
  const double phase = clip_->duration > 0 ? double{event_of(mark).time} / clip_->duration : 0;
  return backwards_ ? 1 - phase : phase;
}

std::int64_t CueRange::first_mark_after(double phase) const {
  const double passes = std::floor(phase);
  const auto marks = std::views::iota(0, static_cast<int>(marks_a_pass()));
  const auto after = std::ranges::partition_point(
      marks, [&](int mark) { return phase_of(mark) <= phase - passes; });
  return static_cast<std::int64_t>(passes) * marks_a_pass() + (after - marks.begin());
}

}  // namespace rigwright
