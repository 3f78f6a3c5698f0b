#include "base/thread_pool.hpp"

#include <gmock/gmock.h>

#include <array>
#include <latch>

namespace rigwright {
namespace {

TEST(ThreadPool, CoversEachNumberOnceForEachCaller) {
  ThreadPool pool(3);
  const auto call_often = [&] {
    for (std::size_t count = 0; count < 100; ++count) {
      std::vector<int> visits(count);
      pool.share(
          count,
          [&](std::size_t first, std::size_t end) {
            for (std::size_t i = first; i < end; ++i) ++visits.at(i);
          },
          1 + count % 2 * 15);
      EXPECT_THAT(visits, testing::Each(1));
    }
  };
  const std::jthread other(call_often);
  call_often();
}

TEST(ThreadPool, AllItsThreadsWorkAtOnce) {
  ThreadPool pool(3);
  for (int job = 0; job < 2; ++job) {
    std::latch all_here(3);
    std::array<std::thread::id, 3> by;
    pool.share(3, [&](std::size_t first, std::size_t /*end*/) {
      by.at(first) = std::this_thread::get_id();
      all_here.arrive_and_wait();
    });
    EXPECT_TRUE(by[0] != by[1] && by[1] != by[2] && by[2] != by[0]);
  }
}

}  // namespace
}  // namespace rigwright
