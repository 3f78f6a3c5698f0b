#include "apps/cli/guarded_gpu.hpp"

#include <unistd.h>

#include <tuple>

#include "apps/cli/request.hpp"
#include "apps/cli/signals.hpp"
#include "gpu/native/executor.hpp"

namespace rigwright::cli {
namespace {

void leave_without_the_gpu(int /*signal*/) {
  constexpr std::string_view kLine = "--backend gpu: the GPU was lost; try again, or use the CPU\n";
  std::ignore = ::write(STDERR_FILENO, kLine.data(), kLine.size());
  ::_exit(kFailed);
}

/// While one lives, an abort is taken for wgpu-native's answer to a lost device.
class AbortMeansLoss {
 public:
  AbortMeansLoss() : before_(std::signal(SIGABRT, leave_without_the_gpu)) {}
  AbortMeansLoss(const AbortMeansLoss&) = delete;
  AbortMeansLoss& operator=(const AbortMeansLoss&) = delete;
  ~AbortMeansLoss() { std::signal(SIGABRT, before_); }

 private:
  void (*before_)(int);
};

class GuardedGpu final : public gpu::Executor {
 public:
  explicit GuardedGpu(std::unique_ptr<gpu::Executor> gpu) : gpu_(std::move(gpu)) {}
  GuardedGpu(const GuardedGpu&) = delete;
  GuardedGpu& operator=(const GuardedGpu&) = delete;

  ~GuardedGpu() override {
    const AbortMeansLoss guard;
    gpu_.reset();
  }

  Result<gpu::Words> run(const gpu::Plan& plan) override {
    const AbortMeansLoss guard;
    return gpu_->run(plan);
  }

 private:
  std::unique_ptr<gpu::Executor> gpu_;
};

}  // namespace

Result<std::unique_ptr<gpu::Executor>> open_guarded_gpu() {
  // A driver's own thread would otherwise take a Ctrl-C that a write is holding back.
  const HeldInterrupts inherited;
  const AbortMeansLoss guard;
  RW_ASSIGN(std::unique_ptr<gpu::Executor> gpu, gpu::open_native_executor());
  return std::make_unique<GuardedGpu>(std::move(gpu));
}

}  // namespace rigwright::cli
