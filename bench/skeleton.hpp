#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "document/document.hpp"
#include "runtime/rig.hpp"

// The character that the rows of clips and crowds share.
namespace rigwright {

inline constexpr std::uint32_t kSkeletonJoints = 64;
inline constexpr int kSkeletonKeys = 61;
inline constexpr float kSkeletonSeconds = 2;

/// Limbs of four joints, each branching from an earlier one.
[[nodiscard]] Document limbed_skeleton(std::uint32_t joints);

/// Whether a joint's axes scale alike. If not, normals need matrices of their own.
enum class Scaling : std::uint8_t { even, uneven };

/// With the looping clips `a` and `b`. Every joint moves, turns and scales on every key, so no
/// track is left out as constant.
[[nodiscard]] Document swaying_skeleton(Scaling scaling);

/// A clip of the Document that `rig` was compiled from, for `sample_scalar`. It borrows the keys.
[[nodiscard]] std::vector<TrackView> track_views(const Document& document, const Rig& rig,
                                                 std::size_t clip);

/// The scalar twin of a PackedClip's `sample`.
void sample_scalar(std::span<const TrackView> tracks, float time, const PoseView& pose);

}  // namespace rigwright
