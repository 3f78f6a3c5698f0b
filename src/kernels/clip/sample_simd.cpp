#include <algorithm>

#include "kernels/clip/packed_clip.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/clip/sample_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/pose/quats-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::HWY_NAMESPACE {
namespace {

using namespace lanes;
using Group = PackedClip::Group;

/// A point on the line between two rows.
struct Line {
  const float* from;
  const float* to;
  Lanes share;

  [[nodiscard]] HWY_INLINE Lanes at(std::size_t i) const {
    return mix(load(from + i), load(to + i), share);
  }

  /// Rows of rotations are of unit length, and close together.
  [[nodiscard]] HWY_INLINE static Quats rotations(const Quats& q) { return nudged_to_unit(q); }
};

/// A point on the Bézier curve of four rows, by de Casteljau's construction.
struct Spline {
  const float* first;
  std::size_t row_size;
  Lanes share;

  [[nodiscard]] HWY_INLINE Lanes at(std::size_t i) const {
    const Lanes b = load(first + row_size + i), c = load(first + 2 * row_size + i);
    const Lanes middle = mix(b, c, share);
    return mix(mix(mix(load(first + i), b, share), middle, share),
               mix(middle, mix(c, load(first + 3 * row_size + i), share), share), share);
  }

  [[nodiscard]] HWY_INLINE static Quats rotations(const Quats& q) { return unit(q); }
};

/// Gives `write` the register of each component of the lanes from `lane` on, and its plane.
template <bool kRotations, class Path, class Write>
HWY_INLINE void sample_register(const Path& path, std::size_t lanes, std::size_t lane, float* pose,
                                std::size_t stride, const Write& write) {
  if constexpr (kRotations) {
    const Quats q = Path::rotations({path.at(lane), path.at(lanes + lane),
                                     path.at(2 * lanes + lane), path.at(3 * lanes + lane)});
    write(q.x, pose);
    write(q.y, pose + stride);
    write(q.z, pose + 2 * stride);
    write(q.w, pose + 3 * stride);
  } else {
    write(path.at(lane), pose);
  }
}

template <bool kRotations, class Path>
HWY_INLINE void write_lanes(const Path path, const PackedClip& clip, const Group& group,
                            float* pose, std::size_t stride) {
  constexpr std::size_t kComponents = kRotations ? 4 : 1;
  const auto whole = [](Lanes v, float* to) HWY_ATTR { store(v, to); };
  const std::size_t lanes = group.lanes;
  std::size_t lane = 0;
  for (const PackedClip::Run run : std::span(clip.runs.data() + group.first_run, group.runs)) {
    const auto write_whole = [&](std::size_t i) HWY_ATTR {
      sample_register<kRotations>(path, lanes, lane + i, pose + run.slot + i, stride, whole);
    };
    if (kLanes > PackedClip::Run::kShortest && run.lanes < kLanes) {
      sample_register<kRotations>(path, lanes, lane, pose + run.slot, stride,
                                  [&](Lanes v, float* to)
                                      HWY_ATTR { hn::StoreN(v, kTag, to, run.lanes); });
    } else {
      // The last register ends where the run does, and may overlap the one before.
      const std::size_t last = run.lanes - kLanes;
      for (std::size_t i = 0; i < last; i += kLanes) write_whole(i);
      write_whole(last);
    }
    lane += run.lanes;
  }
  const std::uint32_t* slots = clip.slots.data() + group.first_slot;
  for (; lane < lanes; lane += kLanes) {
    const std::size_t count = HWY_MIN(kLanes, lanes - lane);
    HWY_ALIGN float apart[kComponents * kLanes];
    sample_register<kRotations>(path, lanes, lane, apart, kLanes, whole);
    for (std::size_t i = 0; i < count; ++i) {
      float* to = pose + slots[lane + i];
      HWY_UNROLL(4)
      for (std::size_t c = 0; c < kComponents; ++c) to[c * stride] = apart[c * kLanes + i];
    }
  }
}

template <class Path>
HWY_INLINE void write_group(const Path& path, const PackedClip& clip, const Group& group,
                            float* pose, std::size_t stride) {
  if (group.rotations) {
    write_lanes<true>(path, clip, group, pose, stride);
  } else {
    write_lanes<false>(path, clip, group, pose, stride);
  }
}

/// An ease that overshoots leaves the stretch of the arc that was subdivided.
HWY_NOINLINE void write_overshoot(const float* from, const float* to, float share, std::size_t n,
                                  const std::uint32_t* slots, const PoseView& pose) {
  for (std::size_t i = 0; i < n; ++i) {
    const Value q = as_value(slerp({from[i], from[n + i], from[2 * n + i], from[3 * n + i]},
                                   {to[i], to[n + i], to[2 * n + i], to[3 * n + i]}, share));
    for (std::size_t c = 0; c < 4; ++c) pose.values[slots[i] + c * pose.layout.stride()] = q[c];
  }
}

/// The last key that is not after `time`, or else the first.
HWY_INLINE std::uint32_t key_at(const PackedClip& clip, const Group& group, float time) {
  const float* times = clip.times.data() + group.first_key;
  if (!(time > times[0])) return group.first_key;
  const std::uint32_t* ends = clip.bucket_ends.data() + group.first_key;
  const std::uint32_t bucket = group.bucket_at(time - times[0]);
  const float* next =
      std::upper_bound(times + (bucket == 0 ? 0 : ends[bucket - 1]), times + ends[bucket], time);
  return static_cast<std::uint32_t>(next - 1 - clip.times.data());
}

HWY_FLATTEN void sample_lanes(const PackedClip& clip, float time, const PoseView& pose) {
  const std::size_t stride = pose.layout.stride();
  for (const Group& group : clip.groups) {
    const std::uint32_t key = key_at(clip, group, time);
    const PackedClip::Segment& segment = clip.segments[key];
    const std::size_t size = group.row_size();
    const float* from = clip.values.data() + group.first_value + segment.row * size;
    const float* to = from;
    float share = 0;
    if (segment.curve != Curve::step && time > clip.times[key]) {
      share = (time - clip.times[key]) / (clip.times[key + 1] - clip.times[key]);
      if (segment.curve == Curve::cubic) {
        write_group(Spline{from, size, splat(share)}, clip, group, pose.values.data(), stride);
        continue;
      }
      if (segment.curve == Curve::bezier) share = eased(segment.ease, share);
      const std::uint32_t pieces = clip.segments[key + 1].row - segment.row;
      if (group.rotations && !(share >= 0 && share <= 1)) {
        write_overshoot(from, from + pieces * size, share, group.lanes,
                        clip.slots.data() + group.first_slot, pose);
        continue;
      }
      if (pieces > 1) {
        const auto piece = std::min(static_cast<std::uint32_t>(share * pieces), pieces - 1);
        share = share * pieces - piece;
        from += piece * size;
      }
      to = from + size;
    }
    write_group(Line{from, to, splat(share)}, clip, group, pose.values.data(), stride);
  }
}

}  // namespace
}  // namespace rigwright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigwright {

HWY_EXPORT(sample_lanes);

void sample(const PackedClip& clip, float time, const PoseView& pose) {
  HWY_DYNAMIC_DISPATCH(sample_lanes)(clip, time, pose);
}

}  // namespace rigwright
#endif
