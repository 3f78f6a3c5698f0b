#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace rigwright {

// A function that takes `threads` defaults to 1, and so starts none unasked. The options of a whole
// job, such as an export, default to 0.

/// Calls `work(i)` once for each `i` below `count`, on at most `threads` threads (0 means one for
/// each core), and returns when all are done. Without threads, as in a browser, it is a plain loop.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

/// Runs unlike tasks in the same way. On one thread they run in the order given.
void side_by_side(int threads, const std::vector<std::function<void()>>& tasks);

/// How many threads `parallel_for` may use when asked for `threads`.
[[nodiscard]] std::size_t thread_count(int threads);

}  // namespace rigwright
