#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "bake/recording.hpp"

namespace rigwright::baking {

/// Turns samples back into frames.
class Replay {
 public:
  /// `rig` must outlive it.
  Replay(const Rig& rig, std::optional<Skinning> skinning);

  /// It has no draw list, and lasts until the next call.
  const Frame& show(const Sample& sample);

  /// Laid out as a sample's `soft`: where skinning alone would put those vertices.
  [[nodiscard]] std::vector<Vec2> soft_as_skinned(const Sample& sample);

  /// The vertices of one surface alone, from index 0. `world` is the sample's. A soft surface's
  /// z means nothing.
  const Vec3Planes& show_surface(const Sample& sample, std::span<const Affine> world,
                                 std::uint32_t surface);

 private:
  const Rig* rig_;
  Frame frame_;
  SkinStage skin_;
  std::vector<float> pose_;
};

/// The world transform of each of `locals`, whose parents come before them.
void compose(std::span<const Transform> locals, std::span<const std::int32_t> parents,
             std::vector<Affine>& world);

}  // namespace rigwright::baking
