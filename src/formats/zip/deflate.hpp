#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/bytes.hpp"

namespace rigwright {

/// Deflate cannot shrink anything by more than this factor.
inline constexpr std::uint64_t kBestDeflateRatio = 1032;

/// A bare deflate stream (RFC 1951). Nothing if it is damaged, or does not hold exactly `size`
/// bytes.
[[nodiscard]] std::optional<Bytes> inflated(ByteView packed, std::size_t size);
[[nodiscard]] Bytes deflated(ByteView bytes);

/// As `inflated`, for a zlib stream (RFC 1950), which has a checksum.
[[nodiscard]] std::optional<Bytes> zlib_inflated(ByteView packed, std::size_t size);

/// The CRC-32 of zip and PNG.
[[nodiscard]] std::uint32_t crc_of(ByteView bytes);

}  // namespace rigwright
