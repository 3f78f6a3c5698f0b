#pragma once

#include <array>
#include <cstdint>

namespace rigwright {

/// The checksum of a zlib stream (RFC 1950).
class Adler32 {
 public:
  void add(std::uint8_t byte) { high_ += low_ += byte; }

  /// Four bytes, the lowest first, `count` times over, at the cost of once.
  void add_repeats(std::uint32_t word, std::uint64_t count) {
    std::uint64_t sum = 0, sum_of_sums = 0;
    for (const std::uint32_t shift : {0U, 8U, 16U, 24U})
      sum_of_sums += sum += word >> shift & 0xFFU;
    high_ += 4 * count * low_ + count * sum_of_sums + 2 * sum * count * (count - 1);
    low_ += count * sum;
  }

  /// Call it at least once in each `kLongestRun` bytes, or the sums may overflow.
  void reduce() {
    constexpr std::uint64_t kModulus = 65521;
    low_ %= kModulus;
    high_ %= kModulus;
  }
  static constexpr std::uint32_t kLongestRun = 1U << 28U;

  /// As it ends a stream.
  [[nodiscard]] std::array<std::uint8_t, 4> stored() {
    reduce();
    const auto byte = [](std::uint64_t value) { return static_cast<std::uint8_t>(value); };
    return {byte(high_ >> 8U), byte(high_), byte(low_ >> 8U), byte(low_)};
  }

 private:
  std::uint64_t low_ = 1, high_ = 0;
};

}  // namespace rigwright
