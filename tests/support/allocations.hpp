#pragma once

#include <cstddef>

namespace rigwright {

/// How many times this program has called `operator new`.
std::size_t allocations_made();
std::size_t allocations_made_by_other_threads();

/// How many bytes those calls have asked for, whether or not they have been freed since.
std::size_t bytes_allocated();

}  // namespace rigwright
