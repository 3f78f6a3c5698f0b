#pragma once

#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/limits.hpp"
#include "base/result.hpp"
#include "document/document.hpp"
#include "math/box.hpp"
#include "player/static_skin.hpp"
#include "runtime/crowd_rooms.hpp"

namespace rigwright::player {

inline constexpr Limits kLimits{.is_fixed = true};

/// A Rig, with what a game asks of it worked out once.
struct LoadedRig {
  std::shared_ptr<const Rig> rig;
  std::unordered_map<std::string_view, std::uint32_t> nodes, clips;
  /// For each surface, with its material's transform applied.
  std::vector<std::vector<Vec2>> uvs;
  std::vector<StaticSkin> skins;
  /// The place in the rig's own space that a game positions.
  Vec3 origin;
  /// At rest, from `origin`.
  Box bounds;
  bool faces_left = false;
  mutable CrowdRooms rooms;
};

[[nodiscard]] Result<std::shared_ptr<const LoadedRig>> load(const Document& document);

}  // namespace rigwright::player
