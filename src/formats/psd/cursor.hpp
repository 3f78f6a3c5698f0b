#pragma once

#include <cstdint>
#include <string_view>

#include "base/byte_order.hpp"
#include "base/bytes.hpp"

namespace rigwright::psd {

/// Reads big-endian values in turn. Past the end it gives zeros, and remembers.
class Cursor {
 public:
  explicit Cursor(ByteView bytes) : rest_(bytes) {}

  [[nodiscard]] ByteView rest() const { return rest_; }
  [[nodiscard]] bool overran() const { return overran_; }

  ByteView take(std::uint64_t size) {
    if (size > rest_.size()) {
      overran_ = true;
      return rest_ = {};
    }
    const ByteView taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  std::uint64_t number(int width) { return big_endian(take(width), 0, width); }

  std::uint8_t byte() { return static_cast<std::uint8_t>(number(1)); }
  std::string_view key() { return chars_of(take(4)); }

  /// The bytes that follow their own count, which is `width` bytes long.
  ByteView block(int width) { return take(number(width)); }

 private:
  ByteView rest_;
  bool overran_ = false;
};

}  // namespace rigwright::psd
