#include <algorithm>
#include <array>

#include "bench/rows.hpp"
#include "bench/skeleton.hpp"
#include "compile/compile.hpp"
#include "kernels/pose/world.hpp"

namespace rigwright {
namespace {

/// Samples or blends in one timed call.
constexpr int kClipRepeats = 120;
/// The planes of offsets, orientations and scales.
constexpr std::size_t kKeyedBytes = 10 * sizeof(float) * kSkeletonJoints;

AlignedFloats rest_pose(const Rig& rig) { return {rig.rest.begin(), rig.rest.end()}; }

AlignedFloats sampled_pose(const Rig& rig, std::uint32_t clip, float time) {
  AlignedFloats pose = rest_pose(rig);
  sample(rig.clips[clip].tracks, time, {pose, rig.layout});
  return pose;
}

/// `stride` is the frames of 1/60 s between one sample and the next.
Result<BenchTiming> time_clip_sampling(int stride) {
  const Document document = swaying_skeleton(Scaling::uneven);
  RW_ASSIGN(const auto rig, compile(document));
  const auto time_of = [&](int i) { return i * stride % kClipRepeats / 60.0F; };
  AlignedFloats pose = rest_pose(*rig), twin = pose;
  Mixer mixer(*rig);
  mixer.play(0);
  const double fast = fastest_ns([&] {
    for (int i = 0; i < kClipRepeats; ++i) mixer.sample(time_of(i), {pose, rig->layout});
  });
  const std::vector<TrackView> tracks = track_views(document, *rig, 0);
  const double plain = fastest_ns([&] {
    for (int i = 0; i < kClipRepeats; ++i) sample_scalar(tracks, time_of(i), {twin, rig->layout});
  });
  for (int i = 0; i < kClipRepeats; ++i) {
    mixer.sample(time_of(i), {pose, rig->layout});
    sample_scalar(tracks, time_of(i), {twin, rig->layout});
    RW_TRY(check_against_twin(widest_gap(pose, twin), 1e-4));
  }
  const double floor = floor_ns({.read = 2 * kKeyedBytes, .written = kKeyedBytes});
  return BenchTiming{fast, plain, kClipRepeats * floor}.per(kClipRepeats * kSkeletonJoints);
}

/// As a mixer blends: in place, over the planes that are keyed. It reads two poses and writes one.
Result<BenchTiming> time_clip_blending() {
  RW_ASSIGN(const auto rig, compile(swaying_skeleton(Scaling::uneven)));
  const std::array targets{sampled_pose(*rig, 0, 0.3F), sampled_pose(*rig, 1, 0.3F)};
  const PlaneSet planes = rig->clips[0].tracks.planes;
  AlignedFloats pose = rest_pose(*rig), twin = pose;
  const auto time_into = [&](std::span<float> values, const auto& blender) {
    return fastest_ns([&] {
      std::ranges::copy(rig->rest, values.begin());
      for (int i = 0; i < kClipRepeats; ++i) blender(PoseView{values, rig->layout}, targets[i % 2]);
    });
  };
  const double fast = time_into(
      pose, [&](const PoseView& v, const AlignedFloats& to) { blend(v, to, 0.4F, {}, planes); });
  const double plain = time_into(
      twin, [&](const PoseView& v, const AlignedFloats& to) { scalar::blend(v, to, 0.4F); });
  RW_TRY(check_against_twin(widest_gap(pose, twin), 1e-5));
  const double floor = floor_ns({.read = 2 * kKeyedBytes, .written = kKeyedBytes});
  return BenchTiming{fast, plain, kClipRepeats * floor}.per(kClipRepeats * kSkeletonJoints * 2);
}

Result<BenchTiming> time_worlds(const Rig& rig, std::vector<AlignedFloats> poses) {
  const std::uint32_t nodes = rig.layout.nodes;
  std::vector<Affine> world(poses.size() * nodes), twin(world.size());
  const auto time_into = [&](std::span<Affine> out, const auto& kernel) {
    return fastest_ns([&] {
      for (std::size_t i = 0; i < poses.size(); ++i) {
        kernel({poses[i], rig.layout}, rig.parents, 0, nodes, out.subspan(i * nodes, nodes));
      }
    });
  };
  // An offset, an orientation, a scale, an angle and a shear.
  constexpr std::size_t kLocalBytes = 14 * sizeof(float);
  const BenchTiming timing{
      time_into(world, local_to_world), time_into(twin, scalar::local_to_world),
      floor_ns({.read = kLocalBytes * world.size(), .written = size_of(world)})};
  const auto numbers = [](const std::vector<Affine>& all) {
    return std::span(reinterpret_cast<const float*>(all.data()), 12 * all.size());
  };
  RW_TRY(check_against_twin(widest_gap(numbers(world), numbers(twin)), 1e-3));
  return timing.per(static_cast<double>(world.size()));
}

Result<BenchTiming> time_many_worlds() {
  RW_ASSIGN(const auto rig, compile(swaying_skeleton(Scaling::uneven)));
  std::vector<AlignedFloats> poses(64);
  for (std::size_t i = 0; i < poses.size(); ++i) poses[i] = sampled_pose(*rig, 0, i * 0.03F);
  return time_worlds(*rig, std::move(poses));
}

Result<BenchTiming> time_flat_worlds() {
  Document document = limbed_skeleton(10'000);
  float angle = 0;
  for (Node& node : document.nodes) node.rotate = angle += 0.07F;
  RW_ASSIGN(const auto rig, compile(document));
  return time_worlds(*rig, {rest_pose(*rig)});
}

Result<BenchTiming> time_clip_compiling() {
  const Document document = swaying_skeleton(Scaling::uneven);
  Result<std::shared_ptr<const Rig>> rig;
  const double ns = fastest_ns([&] { rig = compile(document); });
  RW_TRY(rig);
  return BenchTiming{ns / (2 * 3 * kSkeletonJoints * kSkeletonKeys)};
}

}  // namespace

void add_clip_rows(BenchRows& rows) {
  rows.push_back({"clip.sample", "ns/joint", "64 joints, linear keys, played forwards by a mixer",
                  [] { return time_clip_sampling(1); }});
  rows.push_back({"clip.sample.seek", "ns/joint", "the same, at scattered times",
                  [] { return time_clip_sampling(47); }});
  rows.push_back({"clip.blend", "ns/joint/layer", "two poses, in place", time_clip_blending});
  rows.push_back(
      {"clip.world", "ns/joint", "local to world, 64 instances of 64 joints", time_many_worlds});
  rows.push_back({"clip.world.2d", "ns/joint", "local to world, 10,000 nodes turned by angles",
                  time_flat_worlds});
  rows.push_back({"clip.compile", "ns/key", "a skeleton with two clips, 23,424 keys in all",
                  time_clip_compiling});
}

}  // namespace rigwright
