#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace rigwright {

std::size_t thread_count([[maybe_unused]] int threads) {
#ifdef __EMSCRIPTEN__
  return 1;
#else
  return threads > 0 ? threads : std::max(1U, std::thread::hardware_concurrency());
#endif
}

void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto drain = [&] {
    for (std::size_t i = next++; i < count; i = next++) work(i);
  };
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < std::min(count, thread_count(threads)); ++i) {
    // Deferred as well, so that a system that refuses a thread leaves the work to this one.
    others.push_back(std::async(std::launch::async | std::launch::deferred, drain));
  }
  drain();
  for (std::future<void>& other : others) other.get();
}

void side_by_side(int threads, const std::vector<std::function<void()>>& tasks) {
  parallel_for(tasks.size(), threads, [&](std::size_t i) { tasks[i](); });
}

}  // namespace rigwright
