#pragma once

#include <span>
#include <vector>

#include "base/bytes.hpp"
#include "base/image.hpp"

namespace rigwright {

/// Writes an animated PNG that repeats for ever, with full alpha. A frame stores only the rectangle
/// in which it differs from the one before.
class ApngWriter {
 public:
  explicit ApngWriter(int threads) : threads_(threads) {}

  /// All frames have one size. Each is shown until the time, in seconds, that `ends` has for it.
  void add(std::span<const Image> frames, std::span<const double> ends);

  /// The bytes so far.
  [[nodiscard]] std::size_t size() const { return body_.size(); }

  /// Needs at least one frame.
  [[nodiscard]] Bytes finish() const;

 private:
  int threads_;
  Image last_;
  double shown_ = 0;
  std::uint32_t frames_ = 0, sequence_ = 0;
  Bytes body_;
};

}  // namespace rigwright
