#pragma once

#include <csignal>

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

}  // namespace rigwright::cli
