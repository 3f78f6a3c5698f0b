#include "apps/cli/signals.hpp"

#include <pthread.h>
#include <unistd.h>

#include <tuple>

#include "apps/cli/request.hpp"
#include "gpu/native/executor.hpp"

namespace rigwright::cli {
namespace {

/// Ending by the signal itself lets a shell stop its loop too.
void leave_interrupted(int signal) {
  constexpr std::string_view kLine = "\nstopped by Ctrl-C; no file is left half written\n";
  std::ignore = ::write(STDERR_FILENO, kLine.data(), kLine.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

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

void tell_of_interrupts() {
  // A shell has its background jobs ignore it.
  if (std::signal(SIGINT, leave_interrupted) == SIG_IGN) std::signal(SIGINT, SIG_IGN);
}

void survive_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

HeldInterrupts::HeldInterrupts() {
  sigset_t held;
  sigemptyset(&held);
  for (const int each : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaddset(&held, each);
  pthread_sigmask(SIG_BLOCK, &held, &before_);
}

HeldInterrupts::~HeldInterrupts() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

Result<std::unique_ptr<gpu::Executor>> open_guarded_gpu() {
  // A driver's own thread would otherwise take a Ctrl-C that a write is holding back.
  const HeldInterrupts inherited;
  const AbortMeansLoss guard;
  RW_ASSIGN(std::unique_ptr<gpu::Executor> gpu, gpu::open_native_executor());
  return std::make_unique<GuardedGpu>(std::move(gpu));
}

}  // namespace rigwright::cli
