#pragma once

#include <optional>
#include <vector>

#include "compile/context.hpp"

namespace rigwright {

/// The colliders that `chosen` names, or else all of them.
[[nodiscard]] Result<std::vector<RigCollider>> find_colliders(
    const Context& context, const std::optional<std::vector<NodeId>>& chosen);

}  // namespace rigwright
