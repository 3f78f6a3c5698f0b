#pragma once

#include <memory>

#include "base/limits.hpp"
#include "base/result.hpp"
#include "document/document.hpp"
#include "runtime/rig.hpp"

namespace rigwright {

/// Validates a Document and compiles it. Whatever compiles is safe to step and to draw.
[[nodiscard]] Result<std::shared_ptr<const Rig>> compile(const Document& document,
                                                         const Limits& limits = {});

/// The same Rig as `compile` gives, sooner after a small edit: what `rig`, which was compiled from
/// `earlier`, has worked out about meshes that have not changed is used again.
[[nodiscard]] Result<std::shared_ptr<const Rig>> recompile(const Document& document,
                                                           const Document& earlier, const Rig& rig,
                                                           const Limits& limits = {});

}  // namespace rigwright
