#pragma once

#include <cstdint>

#include "base/bytes.hpp"

// Unsigned numbers of `size` bytes, at most 8. In reading, bytes past the end count as zero.
namespace rigwright {

[[nodiscard]] inline std::uint64_t big_endian(ByteView bytes, std::uint64_t at, std::size_t size) {
  std::uint64_t value = 0;
  for (; size > 0; --size, ++at) value = value << 8 | (at < bytes.size() ? bytes[at] : 0);
  return value;
}

[[nodiscard]] inline std::uint64_t little_endian(ByteView bytes, std::uint64_t at,
                                                 std::size_t size) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < size && at < bytes.size(); ++i, ++at) {
    value |= std::uint64_t{bytes[at]} << (8 * i);
  }
  return value;
}

inline void put_big_endian(Bytes& out, std::uint64_t value, std::size_t size) {
  while (size-- > 0) out.push_back(static_cast<std::uint8_t>(value >> (8 * size)));
}

inline void put_little_endian(Bytes& out, std::uint64_t value, std::size_t size) {
  for (; size > 0; --size, value >>= 8) out.push_back(static_cast<std::uint8_t>(value));
}

}  // namespace rigwright
