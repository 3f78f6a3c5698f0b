#include "base/limits.hpp"

#include "support/expect.hpp"

namespace rigwright {
namespace {

TEST(Limits, RefusalNamesTheLimitAndHowToRaiseIt) {
  const Limits limits{.nodes = 5};
  EXPECT_TRUE(limits.check(&Limits::nodes, 5));
  EXPECT_THAT(error_of(limits.check(&Limits::nodes, 6)), HasSubstr("--limit nodes=6"));
}

TEST(Limits, ProductThatOverflowsIsTheLargestCount) {
  EXPECT_EQ(count_product(1ULL << 31, 1ULL << 32), 1ULL << 63);
  EXPECT_EQ(count_product(1ULL << 32, 1ULL << 32), UINT64_MAX);
}

}  // namespace
}  // namespace rigwright
