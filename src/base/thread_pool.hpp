#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace rigwright {

/// Threads that sleep between jobs, for work that comes every frame. Only construction allocates.
class ThreadPool {
 public:
  /// `threads` counts the caller's, and 0 means one for each core. A system that refuses some, as a
  /// browser does, leaves their work to the others.
  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  /// Calls `work(first, end)` on ranges that together cover the numbers below `count` once, and
  /// returns when all are done. `work` must not throw. Callers on several threads take turns.
  /// Ranges are multiples of `grain`, unless that would leave a thread without one.
  template <class Work>
  void share(std::size_t count, const Work& work, std::size_t grain = 1) {
    run({count, grain, &work, [](const void* own, std::size_t first, std::size_t end) {
           (*static_cast<const Work*>(own))(first, end);
         }});
  }

 private:
  struct Job {
    std::size_t count = 0;
    std::size_t grain = 1;
    const void* work = nullptr;
    void (*call)(const void* work, std::size_t first, std::size_t end) = nullptr;
  };

  void run(const Job& job);
  void serve();
  void take_ranges(const Job& job);

  std::mutex turn_;
  std::mutex mutex_;
  std::condition_variable posted_, left_;
  /// Null once its ranges are all taken, so that a thread that wakes late is not waited for.
  const Job* job_ = nullptr;
  std::uint64_t jobs_posted_ = 0;
  std::size_t helping_ = 0;
  bool closing_ = false;
  std::atomic<std::size_t> next_ = 0;
  std::vector<std::thread> helpers_;
};

}  // namespace rigwright
