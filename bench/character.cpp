#include "bench/character.hpp"

#include <algorithm>
#include <cmath>

#include "bench/skeleton.hpp"
#include "bench/skin_twin.hpp"
#include "kernels/pose/world.hpp"

namespace rigwright {
namespace {

/// Two seconds of play make one timed call.
constexpr int kCharacterFrames = 120;
constexpr double kCharacterFrame = 1.0 / 60;

/// A clip's tracks as the Document has them, sampled key by key.
class ClipTwin {
 public:
  explicit ClipTwin(const BenchCharacter& character) : layout_(character.rig->layout) {
    if (character.clip) tracks_ = track_views(character.document, *character.rig, *character.clip);
  }

  void run(float time, std::span<float> pose) const {
    sample_scalar(tracks_, time, {pose, layout_});
  }

  [[nodiscard]] Result<> check(float time, std::span<const float> pose) const {
    for (const TrackView& track : tracks_) {
      const Value value = sample(track.keys, time, track.interpolation);
      Value found{};
      for (std::uint32_t c = 0; c < track.components; ++c)
        found[c] = pose[track.slot + c * layout_.stride()];
      // A quaternion and its negative are one rotation.
      const bool opposite =
          track.interpolation == Interpolation::rotation && dot(as_quat(found), as_quat(value)) < 0;
      for (std::uint32_t c = 0; c < track.components; ++c) {
        RW_TRY(check_against_twin(std::abs((opposite ? -found[c] : found[c]) - value[c]),
                                  1e-4 * std::max(1.0F, std::abs(value[c]))));
      }
    }
    return {};
  }

  /// Two keys in and a value out, for each number that is keyed.
  [[nodiscard]] Traffic traffic() const {
    std::size_t bytes = 0;
    for (const TrackView& track : tracks_) bytes += track.components * sizeof(float);
    return {.read = 2 * bytes, .written = bytes};
  }

 private:
  PoseLayout layout_;
  std::vector<TrackView> tracks_;
};

Instance playing(const BenchCharacter& character) {
  Instance instance(character.rig, character.options);
  if (character.clip) instance.mixer().play(*character.clip, {.loop = true});
  for (int frame = 0; frame < 20; ++frame) instance.advance(kCharacterFrame);
  return instance;
}

/// An offset, a rotation and a scale in, and a matrix out.
Traffic world_traffic(const Rig& rig) {
  return {.read = rig.parents.size() * 10 * sizeof(float),
          .written = rig.parents.size() * sizeof(Affine)};
}

Result<> check_world(const Rig& rig, const PoseView& pose, std::span<const Affine> world) {
  std::vector<Affine> twin(world.size());
  scalar::local_to_world(pose, rig.parents, 0, twin.size(), twin);
  float reach = 0;
  for (const Affine& m : twin) reach = std::max(reach, length(m.origin));
  for (std::size_t i = 0; i < twin.size(); ++i) {
    const Mat3 &a = world[i].linear, &b = twin[i].linear;
    RW_TRY(check_against_twin(distance(a.x, b.x) + distance(a.y, b.y) + distance(a.z, b.z),
                              1e-4 * (length(b.x) + length(b.y) + length(b.z))));
    RW_TRY(check_against_twin(distance(world[i].origin, twin[i].origin), 1e-4 * reach));
  }
  return {};
}

/// The nanoseconds of one call of `work`, which is too short to time alone.
double fastest_of_many(int calls, const auto& work) {
  const double ns = fastest_ns([&] {
    for (int i = 0; i < calls; ++i) work(i);
  });
  return ns / calls;
}

Result<BenchTiming> time_character_sampling(const BenchCharacter& character, std::uint32_t clip) {
  const Rig& rig = *character.rig;
  const float duration = rig.clips[clip].duration;
  std::array<float, kCharacterFrames> times{};
  for (int i = 0; i < kCharacterFrames && duration > 0; ++i)
    times[i] = std::fmod(i / 60.0F, duration);
  Mixer mixer(rig);
  mixer.play(clip);
  const ClipTwin twin(character);
  AlignedFloats pose(rig.rest.begin(), rig.rest.end());
  const auto sample_frame = [&](int i) { mixer.sample(times[i], {pose, rig.layout}); };
  for (int i = 0; i < kCharacterFrames; ++i) {
    std::ranges::copy(rig.rest, pose.begin());
    sample_frame(i);
    RW_TRY(twin.check(times[i], pose));
  }
  return BenchTiming{fastest_of_many(kCharacterFrames, sample_frame),
                     fastest_of_many(kCharacterFrames, [&](int i) { twin.run(times[i], pose); }),
                     floor_ns(twin.traffic())}
      .per(rig.parents.size());
}

Result<BenchTiming> time_character_worlds(const BenchCharacter& character) {
  const Rig& rig = *character.rig;
  Instance instance = playing(character);
  std::vector<Affine> world(instance.show().world.size());
  const auto time_of = [&](const auto& kernel) {
    return fastest_of_many(kCharacterFrames, [&](int /*frame*/) {
      kernel(instance.pose(), rig.parents, 0, world.size(), world);
    });
  };
  const double fast = time_of(local_to_world);
  RW_TRY(check_world(rig, instance.pose(), world));
  return BenchTiming{fast, time_of(scalar::local_to_world), floor_ns(world_traffic(rig))}.per(
      world.size());
}

}  // namespace

Result<BenchTiming> time_skinning(const BenchCharacter& character) {
  const Rig& rig = *character.rig;
  Instance instance = playing(character);
  Frame frame{.world = instance.show().world};
  SkinStage stage(rig, character.options.skinning, frame);
  SkinTwin twin(character.document, rig, character.options);
  const int calls = 1 + static_cast<int>(20'000 / twin.vertices());
  const double fast =
      fastest_of_many(calls, [&](int /*call*/) { stage.run(rig, instance.pose(), frame); });
  const double plain = fastest_ns([&] { twin.run(instance.pose(), frame.world); }, 0.1);
  RW_TRY(twin.check(frame, false));
  return BenchTiming{fast, plain, floor_ns(twin.traffic())}.per(twin.vertices());
}

Result<BenchTiming> time_whole_frame(const BenchCharacter& character) {
  const Rig& rig = *character.rig;
  Instance instance = playing(character);
  const auto step = [&](int /*frame*/) -> const Frame& {
    instance.advance(kCharacterFrame);
    return instance.show();
  };
  const double ns = fastest_of_many(kCharacterFrames, step);

  SkinTwin twin(character.document, rig, character.options);
  for (int i = 0; i < kCharacterFrames; ++i) {
    const Frame& frame = step(i);
    if (i % 8 != 0) continue;
    RW_TRY(check_world(rig, instance.pose(), frame.world));
    twin.run(instance.pose(), frame.world);
    RW_TRY(twin.check(frame, true));
  }
  Traffic traffic = twin.traffic();
  traffic.read += ClipTwin(character).traffic().read;
  traffic.written += world_traffic(rig).written;
  return BenchTiming{.value = ns, .floor = floor_ns(traffic)};
}

void add_character_rows(const BenchCharacter& character, BenchRows& rows) {
  const Rig& rig = *character.rig;
  const std::size_t vertices = SkinTwin(character.document, rig).vertices();
  if (character.clip && !rig.parents.empty()) {
    const std::uint32_t clip = *character.clip;
    rows.push_back({"character.sample", "ns/node",
                    text("{}, played forwards", in_quotes(rig.clips[clip].name)),
                    [&character, clip] { return time_character_sampling(character, clip); }});
  }
  if (!rig.parents.empty()) {
    rows.push_back({"character.world", "ns/node",
                    text("local to world, {} nodes", rig.parents.size()),
                    [&] { return time_character_worlds(character); }});
  }
  if (vertices > 0) {
    rows.push_back({"character.skin", "ns/vertex",
                    text("palettes, morphs and skinning of {} vertices", vertices),
                    [&] { return time_skinning(character); }});
  }
  rows.push_back({"character.frame", "µs", "a whole frame, with any constraints and physics", [&] {
                    return time_whole_frame(character).transform(
                        [](const BenchTiming& ns) { return ns.per(1e3); });
                  }});
}

}  // namespace rigwright
