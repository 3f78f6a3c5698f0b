#include "apps/cli/signals.hpp"

#include <pthread.h>
#include <unistd.h>

#include <string_view>
#include <tuple>

namespace rigwright::cli {
namespace {

/// Ending by the signal itself lets a shell stop its loop too.
void leave_interrupted(int signal) {
  constexpr std::string_view kLine = "\nstopped by Ctrl-C; no file is left half written\n";
  std::ignore = ::write(STDERR_FILENO, kLine.data(), kLine.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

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

}  // namespace rigwright::cli
