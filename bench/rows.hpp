#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "bench/floor.hpp"

namespace rigwright {

/// In the unit of its row.
struct BenchTiming {
  /// The best of several runs.
  double value = 0;
  /// The same work done by the kernel's scalar twin, where it has one.
  std::optional<double> scalar;
  /// The time to stream the bytes that it reads and writes, where memory could be its limit.
  std::optional<double> floor;
  /// The share of its goals that a search met.
  std::optional<double> solved;

  /// Each time divided by `count`, such as the vertices that were skinned.
  [[nodiscard]] BenchTiming per(double count) const {
    const auto divided = [count](double time) { return time / count; };
    return {value / count, scalar.transform(divided), floor.transform(divided), solved};
  }
};

struct BenchRow {
  std::string name;
  std::string unit;
  /// What is timed, in a few words.
  std::string work;
  /// Sets the work up, times it and checks its result. It is called only if the row is asked for.
  std::function<Result<BenchTiming>()> measure;
};

using BenchRows = std::vector<BenchRow>;

/// The nanoseconds that the quickest call of `work` took, of at least three made over `seconds`.
/// A call should last some microseconds, for the clock's sake.
[[nodiscard]] double fastest_ns(const std::function<void()>& work, double seconds = 0.3);

/// Not a number if any of them is not.
[[nodiscard]] double widest_gap(std::span<const float> a, std::span<const float> b);

/// Fails if a kernel's result is further than `tolerance` from its twin's, or is not a number.
[[nodiscard]] Result<> check_against_twin(double difference, double tolerance);

void add_skin_rows(BenchRows& rows);
void add_clip_rows(BenchRows& rows);
void add_crowd_rows(BenchRows& rows);
void add_soft_rows(BenchRows& rows);
void add_ik_rows(BenchRows& rows);
void add_weights_rows(BenchRows& rows);
void add_document_rows(BenchRows& rows);

}  // namespace rigwright
