#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bake/take.hpp"
#include "base/limits.hpp"
#include "base/result.hpp"
#include "document/clip.hpp"

namespace rigwright::baking {

/// How a surface is drawn at one moment.
struct Look {
  Vec4 tint{1, 1, 1, 1};
  float order = 0;
  bool shown = false;
  bool mirrored = false;
};

/// A rig at one moment. It keeps only the vertices that do not follow from the pose.
struct Sample {
  float time = 0;
  /// One for each node, and then for any helper bones.
  std::vector<Transform> locals;
  std::vector<float> morphs;
  /// One for each surface.
  std::vector<Look> looks;
  /// The vertices of each soft mesh in turn.
  std::vector<Vec2> soft;
};

/// One clip, or the rest pose. Each list is in order of time.
struct Recording {
  std::optional<std::uint32_t> clip;
  /// The moments that may become keys, from 0 to the end. A loop's last is a copy of its first.
  std::vector<Sample> samples;
  /// Half way between those, where the result is only measured.
  std::vector<Sample> between;
};

[[nodiscard]] Result<Recording> record_rest(const std::shared_ptr<const Rig>& rig,
                                            const InstanceOptions& options);

/// About how many bytes `record` will hold. Fails if the clip is past the limit on frames.
[[nodiscard]] Result<std::uint64_t> recording_size(const Rig& rig, const Clip& clip,
                                                   const Limits& limits);

/// Samples a take at the sharp keys of `clip`, which it plays, and on every tick, and more finely
/// wherever a straight line would miss a vertex by `slack`. A jump is pinned down to 0.3 ms. Fails
/// if the motion overflows.
[[nodiscard]] Result<Recording> record(const std::shared_ptr<const Rig>& rig,
                                       const TakeOptions& take, const Clip& clip, float slack);

}  // namespace rigwright::baking
