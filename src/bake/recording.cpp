#include "bake/recording.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bake/replay.hpp"
#include "base/lists.hpp"

namespace rigwright::baking {
namespace {

constexpr float kShortestStep = 3e-4F;
/// Refining stops at this many times the samples that it started with, which noise would pass. The
/// spare ones are for a short burst of it, as when a soft mesh crumples.
constexpr std::size_t kMostGrowth = 8;
constexpr std::size_t kSpareSamples = 2048;

std::vector<Look> looks_of(const Rig& rig, const PoseView& pose, const Frame& frame) {
  std::vector<float> orders(rig.parents.size());
  for (std::uint32_t node = 0; node < orders.size(); ++node) {
    const float own = std::fmin(std::fmax(pose.at(Plane::order, node), -1e30F), 1e30F);
    orders[node] = own + (rig.parents[node] == kNoParent ? 0 : orders[rig.parents[node]]);
  }
  std::vector<Look> looks(rig.surfaces.size());
  for (std::size_t s = 0; s < looks.size(); ++s) looks[s].order = orders[rig.surfaces[s].node];
  for (const DrawItem& item : frame.draw_list) {
    looks[item.surface] = {item.tint, looks[item.surface].order, true, item.mirrored};
  }
  return looks;
}

Result<Sample> sample_take(const Rig& rig, Take& take, float time) {
  const Frame& frame = take.at(time);
  const PoseView pose = take.pose();
  const auto overflow = [&](std::uint32_t node) {
    return fail("node {} overflows at {:g} s; check its keys and expressions",
                in_quotes(rig.names[node]), time);
  };
  Sample sample{.time = time, .looks = looks_of(rig, pose, frame)};
  for (std::uint32_t node = 0; node < rig.layout.nodes; ++node) {
    if (!is_finite(frame.world[node])) return overflow(node);
    sample.locals.push_back(pose.local(node));
  }
  const auto morphs = pose.values.subspan(rig.layout.morph_slot(0), rig.layout.morphs);
  sample.morphs.assign(morphs.begin(), morphs.end());
  for (const Surface& surface : rig.surfaces) {
    const auto is_sound = [&](std::uint32_t v) {
      return is_finite(frame.positions[surface.first_vertex + v]);
    };
    if (!std::ranges::all_of(surface.engine_index, is_sound)) return overflow(surface.node);
  }
  for (const SoftSurface& soft : rig.soft) {
    const Surface& surface = rig.surfaces[soft.surface];
    const std::size_t count = surface.engine_index.size();
    sample.soft.resize(sample.soft.size() + count);
    read_flat(surface, frame.positions, surface.first_vertex, std::span(sample.soft).last(count));
  }
  return sample;
}

/// Whether the ticks around a key would not show what its track does there.
bool is_sharp(std::span<const Key> keys, std::size_t k) {
  if (k == 0 || k + 1 == keys.size()) return true;
  const Key &before = keys[k - 1], &key = keys[k], &after = keys[k + 1];
  return before.curve != Curve::cubic || key.curve != Curve::cubic || key.in != key.out ||
         std::min(key.time - before.time, after.time - key.time) < 0.5F * kTickSeconds;
}

std::vector<float> key_times(const Clip& clip) {
  std::vector<float> times{0, clip.duration()};
  for (const Track& track : clip.tracks) {
    for (std::size_t k = 0; k < track.keys->size(); ++k) {
      if (is_sharp(*track.keys, k)) times.push_back((*track.keys)[k].time);
    }
  }
  sort_unique(times);
  return times;
}

/// The clip's sharp keys, and each tick that is not close to one.
std::vector<float> first_times(const Clip& clip) {
  const std::vector<float> keys = key_times(clip);
  std::vector<float> times{0};
  for (std::size_t k = 1; k < keys.size(); ++k) {
    const double from = double{keys[k - 1]} * kTicksPerSecond,
                 to = double{keys[k]} * kTicksPerSecond;
    for (auto tick = static_cast<std::int64_t>(std::ceil(from + 0.25)); tick < to - 0.25; ++tick) {
      times.push_back(static_cast<float>(static_cast<double>(tick) / kTicksPerSecond));
    }
    times.push_back(keys[k]);
  }
  return times;
}

Sample half_way(const Sample& a, const Sample& b) {
  Sample middle = a;
  for (std::size_t n = 0; n < a.locals.size(); ++n) {
    const Transform &p = a.locals[n], &q = b.locals[n];
    middle.locals[n] = {lerp(p.offset, q.offset, 0.5F), nlerp(p.rotation, q.rotation, 0.5F),
                        lerp(p.scale, q.scale, 0.5F), lerp(p.shear, q.shear, 0.5F)};
  }
  for (std::size_t m = 0; m < a.morphs.size(); ++m)
    middle.morphs[m] = (a.morphs[m] + b.morphs[m]) / 2;
  for (std::size_t v = 0; v < a.soft.size(); ++v) middle.soft[v] = (a.soft[v] + b.soft[v]) / 2;
  return middle;
}

bool drawn_alike(const Sample& a, const Sample& b) {
  return std::ranges::equal(a.looks, b.looks, [](const Look& p, const Look& q) {
    return p.shown == q.shown && p.order == q.order;
  });
}

bool frames_agree(const Rig& rig, const Frame& a, const Frame& b, float slack) {
  const auto are_close = [&](Vec3 p, Vec3 q) { return dot(p - q, p - q) <= slack * slack; };
  for (const Surface& surface : rig.surfaces) {
    for (const std::uint32_t index : surface.engine_index) {
      const std::size_t v = surface.first_vertex + index;
      if (!are_close(a.positions[v], b.positions[v])) return false;
    }
  }
  return std::ranges::equal(a.world, b.world, are_close, &Affine::origin, &Affine::origin);
}

class Recorder {
 public:
  Recorder(const std::shared_ptr<const Rig>& rig, const TakeOptions& options, float slack)
      : rig_(*rig),
        take_(rig, options),
        truth_(*rig, options.instance.skinning),
        guess_(*rig, options.instance.skinning),
        slack_(slack),
        recording_{.clip = options.clip} {}

  Result<Recording> run(const std::vector<float>& times, bool loop) {
    std::vector<Sample>& samples = recording_.samples;
    RW_ASSIGN(Sample first, sample_take(rig_, take_, times[0]));
    samples.push_back(std::move(first));
    for (std::size_t i = 1, last = 0; i < times.size(); ++i) {
      take_.mark(times[i - 1]);
      const std::size_t before = std::exchange(last, samples.size());
      std::vector<Gap> gaps;
      RW_TRY(open_gap(before, last, times[i - 1], times[i], gaps));
      const bool is_seam = loop && i + 1 == times.size();
      RW_ASSIGN(Sample sample, is_seam ? samples[0] : sample_take(rig_, take_, times[i]));
      sample.time = times[i];
      samples.push_back(std::move(sample));
      RW_TRY(refine(std::move(gaps), kMostGrowth * i + kSpareSamples));
    }
    std::ranges::sort(samples, {}, &Sample::time);
    std::ranges::sort(recording_.between, {}, &Sample::time);
    return std::move(recording_);
  }

 private:
  /// Two neighbouring samples, and what lies half way between them.
  struct Gap {
    std::size_t from, to;
    Sample middle;
  };

  /// Halves gaps, the widest first, until they are close enough or there are `most` samples.
  Result<> refine(std::vector<Gap> gaps, std::size_t most) {
    while (!gaps.empty()) {
      std::vector<Gap> finer;
      const bool has_room = recording_.samples.size() < most;
      for (Gap& gap : gaps) RW_TRY(close_gap(gap, has_room, finer));
      gaps = std::move(finer);
    }
    return {};
  }

  Result<> open_gap(std::size_t from, std::size_t to, float start, float end,
                    std::vector<Gap>& gaps) {
    const float time = (start + end) / 2;
    if (end - start < kShortestStep || time <= start || time >= end) return {};
    RW_ASSIGN(Sample middle, sample_take(rig_, take_, time));
    gaps.push_back({from, to, std::move(middle)});
    return {};
  }

  /// Fitted morphs turn with the bones. So where bones whip round inside a soft mesh that lags,
  /// keys must be as close as the bones need, however smoothly the mesh itself moves.
  bool skin_runs_straight(const Sample& a, const Sample& middle, const Sample& b) {
    const std::vector<Vec2> from = truth_.soft_as_skinned(a), to = truth_.soft_as_skinned(b),
                            via = truth_.soft_as_skinned(middle);
    for (std::size_t v = 0; v < via.size(); ++v) {
      const Vec2 bow = via[v] - (from[v] + to[v]) / 2;
      if (dot(bow, bow) > slack_ * slack_) return false;
    }
    return true;
  }

  Result<> close_gap(Gap& gap, bool has_room, std::vector<Gap>& finer) {
    std::vector<Sample>& samples = recording_.samples;
    const Sample &a = samples[gap.from], &b = samples[gap.to];
    if (!has_room ||
        (drawn_alike(a, b) && drawn_alike(a, gap.middle) &&
         frames_agree(rig_, truth_.show(gap.middle), guess_.show(half_way(a, b)), slack_) &&
         skin_runs_straight(a, gap.middle, b))) {
      recording_.between.push_back(std::move(gap.middle));
      return {};
    }
    RW_TRY(open_gap(gap.from, samples.size(), a.time, gap.middle.time, finer));
    RW_TRY(open_gap(samples.size(), gap.to, gap.middle.time, b.time, finer));
    samples.push_back(std::move(gap.middle));
    return {};
  }

  const Rig& rig_;
  Take take_;
  Replay truth_, guess_;
  float slack_;
  Recording recording_;
};

}  // namespace

Result<Recording> record_rest(const std::shared_ptr<const Rig>& rig,
                              const InstanceOptions& options) {
  Take take(rig, {.instance = options});
  RW_ASSIGN(Sample sample, sample_take(*rig, take, 0));
  return Recording{.samples = {std::move(sample)}};
}

Result<std::uint64_t> recording_size(const Rig& rig, const Clip& clip, const Limits& limits) {
  const double ticks = std::min(double{clip.duration()} * kTicksPerSecond, 1e18);
  RW_TRY(limits.check(&Limits::frames, static_cast<std::uint64_t>(ticks)));
  std::uint64_t each = sizeof(Sample) + rig.parents.size() * sizeof(Transform) +
                       rig.layout.morphs * sizeof(float) + rig.surfaces.size() * sizeof(Look);
  for (const SoftSurface& soft : rig.soft) {
    each += rig.surfaces[soft.surface].engine_index.size() * sizeof(Vec2);
  }
  return 2 * first_times(clip).size() * each;
}

Result<Recording> record(const std::shared_ptr<const Rig>& rig, const TakeOptions& take,
                         const Clip& clip, float slack) {
  return Recorder(rig, take, slack).run(first_times(clip), clip.loop);
}

}  // namespace rigwright::baking
