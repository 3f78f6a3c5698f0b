#pragma once

#include "compile/context.hpp"
#include "kernels/ik/limit.hpp"

namespace rigwright {

/// Each node's limit, by its number in the Rig. It fails on any that is empty or contradictory.
[[nodiscard]] Result<std::vector<TurnLimit>> compile_joint_limits(const Context& context);

}  // namespace rigwright
