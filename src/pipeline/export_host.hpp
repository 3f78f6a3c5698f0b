#pragma once

#include <functional>

#include "pipeline/codecs.hpp"

namespace rigwright {

namespace gpu {
class Executor;
}

/// What an export needs from the program around it.
struct ExportHost {
  Codecs codecs;
  Limits limits;
  /// 0 means one for each core. The files do not depend on it.
  int threads = 0;
  /// Told the share of the work that is done, from 0 to 1. May be empty.
  std::function<void(double)> progress;
  /// Plays and draws stills and movies. Null for the CPU.
  gpu::Executor* gpu = nullptr;
};

}  // namespace rigwright
