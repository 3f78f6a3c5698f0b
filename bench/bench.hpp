#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "bench/character.hpp"

namespace rigwright {

struct BenchResult {
  std::string name;
  std::string unit;
  BenchTiming timing;
  /// What was timed, in a few words.
  std::string work;
};

struct BenchReport {
  /// The SIMD target that the kernels run on here, such as `AVX2`.
  std::string instruction_set;
  std::vector<BenchResult> results;
};

/// Measures the rows whose names start with `prefix`. It fails if there are none, or if a kernel
/// disagrees with its twin.
[[nodiscard]] Result<BenchReport> run_benchmarks(std::string_view prefix);

/// The same for the rows of one character, in place of the built-in work.
[[nodiscard]] Result<BenchReport> run_benchmarks(std::string_view prefix,
                                                 const BenchCharacter& character);

/// Each ends in a newline.
[[nodiscard]] std::string bench_table(const BenchReport& report);
[[nodiscard]] std::string bench_json(const BenchReport& report);

}  // namespace rigwright
