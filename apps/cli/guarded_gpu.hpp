#pragma once

#include <memory>

#include "base/result.hpp"
#include "gpu/plan/plan.hpp"

namespace rigwright::cli {

/// The native GPU. wgpu-native aborts if the device is lost inside one of its calls; with this
/// one, the program then says so and ends as for any failure.
[[nodiscard]] Result<std::unique_ptr<gpu::Executor>> open_guarded_gpu();

}  // namespace rigwright::cli
