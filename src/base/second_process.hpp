#pragma once

#include <functional>

#include "base/output_batch.hpp"

namespace rigwright {

/// Runs `commit`, which finishes `batch`, in a copy of this process that goes on if this one is
/// killed: no call renames several files at once, or gives a nameless file a name that is taken.
///
/// What it changes in memory may be lost. The copy has no other thread to release a lock, so
/// `commit` may use files and the heap, which `fork` unlocks, but no mutex or function's static.
[[nodiscard]] Result<> outliving_a_kill(OutputBatch& batch,
                                        const std::function<Result<>()>& commit);

}  // namespace rigwright
