#pragma once

#include <span>
#include <vector>

#include "motion/posture.hpp"

namespace rigwright::motion {

/// How often a motion is tried with `hold_in` before it is left to `tone_down`.
inline constexpr int kMostRehearsals = 11;

/// How far each of the puppet's links can turn before the picture folds or smears.
[[nodiscard]] std::vector<Freedom> find_freedoms(const Puppet& puppet);

/// Narrows the freedom of each joint that folds the picture to less than it used. Returns whether
/// any does.
bool hold_in(const Puppet& puppet, std::span<const Posture> frames, std::vector<Freedom>& freedoms);

/// The last resort: each link that folds the picture does only a part of what it did on its parent,
/// in every frame alike, until none folds.
void tone_down(const Puppet& puppet, std::span<Posture> frames);

/// Each link's map from the stage at rest to the stage now, at `steps + 1` even times in a clip.
[[nodiscard]] std::vector<std::vector<Warp>> warps_in(const Document& document,
                                                      const Puppet& puppet, const Clip& clip,
                                                      std::size_t steps);

/// Whether any triangle keeps less than the share `least` of its area in any of those frames.
[[nodiscard]] bool any_folds(const Puppet& puppet, std::span<const std::vector<Warp>> frames,
                             float least);

}  // namespace rigwright::motion
