#pragma once

#include <csignal>
#include <memory>

#include "base/result.hpp"
#include "gpu/plan/plan.hpp"

namespace rigwright::cli {

/// Has Ctrl-C say what it leaves, before it ends the program.
void tell_of_interrupts();

/// Makes a closed pipe and a file-size limit fail a write, rather than end the program.
void survive_failed_writes();

/// While one lives, Ctrl-C and its like wait, so that files are written whole or cleared away.
/// Threads that are started meanwhile never hear them.
class HeldInterrupts {
 public:
  HeldInterrupts();
  HeldInterrupts(const HeldInterrupts&) = delete;
  HeldInterrupts& operator=(const HeldInterrupts&) = delete;
  ~HeldInterrupts();

 private:
  sigset_t before_{};
};

/// The native GPU. wgpu-native aborts if the device is lost inside one of its calls; with this
/// one, the program then says so and ends as for any failure.
[[nodiscard]] Result<std::unique_ptr<gpu::Executor>> open_guarded_gpu();

}  // namespace rigwright::cli
