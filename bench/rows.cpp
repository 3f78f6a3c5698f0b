#include "bench/rows.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>

namespace rigwright {

double fastest_ns(const std::function<void()>& work, double seconds) {
  using Clock = std::chrono::steady_clock;
  const auto end = Clock::now() + std::chrono::duration<double>(seconds);
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 3 || Clock::now() < end; ++run) {
    const auto start = Clock::now();
    work();
    best = std::min(best, std::chrono::duration<double, std::nano>(Clock::now() - start).count());
  }
  return best;
}

double widest_gap(std::span<const float> a, std::span<const float> b) {
  double gap = 0;
  for (std::size_t i = 0; i < a.size() && !std::isnan(gap); ++i) {
    gap = std::max<double>(std::abs(a[i] - b[i]), gap);
  }
  return gap;
}

Result<> check_against_twin(double difference, double tolerance) {
  if (difference <= tolerance) return {};
  return fail("its result is {:.3g} from its scalar twin's, past the tolerance of {:.3g}",
              difference, tolerance);
}

}  // namespace rigwright
