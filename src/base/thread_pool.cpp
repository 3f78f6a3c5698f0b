#include "base/thread_pool.hpp"

#include <algorithm>
#include <exception>

#include "base/parallel.hpp"

namespace rigwright {

#ifdef __EMSCRIPTEN__

ThreadPool::ThreadPool(int /*threads*/) {}
ThreadPool::~ThreadPool() = default;
void ThreadPool::run(const Job& job) { job.call(job.work, 0, job.count); }

#else

ThreadPool::ThreadPool(int threads) {
  const std::size_t helpers = thread_count(threads) - 1;
  helpers_.reserve(helpers);
  while (helpers_.size() < helpers) {
    try {
      helpers_.emplace_back([this] { serve(); });
    } catch (const std::exception&) {
      break;
    }
  }
}

ThreadPool::~ThreadPool() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  posted_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::run(const Job& job) {
  if (helpers_.empty() || job.count < 2) return job.call(job.work, 0, job.count);
  const std::scoped_lock turn(turn_);
  std::unique_lock lock(mutex_);
  next_ = 0;
  job_ = &job;
  ++jobs_posted_;
  lock.unlock();
  posted_.notify_all();
  take_ranges(job);
  lock.lock();
  job_ = nullptr;
  left_.wait(lock, [&] { return helping_ == 0; });
}

void ThreadPool::serve() {
  std::unique_lock lock(mutex_);
  for (std::uint64_t served = 0;;) {
    posted_.wait(lock, [&] { return closing_ || (job_ != nullptr && jobs_posted_ != served); });
    if (closing_) return;
    served = jobs_posted_;
    const Job& job = *job_;
    ++helping_;
    lock.unlock();
    take_ranges(job);
    lock.lock();
    if (--helping_ == 0) left_.notify_one();
  }
}

void ThreadPool::take_ranges(const Job& job) {
  // Enough that a thread which is held up delays the others little.
  constexpr std::size_t kRangesEach = 8;
  const std::size_t threads = helpers_.size() + 1;
  const std::size_t grains = job.count / (kRangesEach * threads * job.grain) + 1;
  const std::size_t size = std::min(grains * job.grain, (job.count + threads - 1) / threads);
  for (std::size_t first = 0; (first = next_.fetch_add(size)) < job.count;) {
    job.call(job.work, first, std::min(first + size, job.count));
  }
}

#endif

}  // namespace rigwright
