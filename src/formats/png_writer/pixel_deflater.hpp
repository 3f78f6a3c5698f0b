#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/bytes.hpp"
#include "formats/zip/adler.hpp"

namespace rigwright {

/// Writes a zlib stream (RFC 1950 and 1951) whose only matches are repeats of the last four bytes.
/// On the filtered rows of drawn art it packs about as well as Beast's deflater at level 1, in a
/// quarter of the time. Rigging and exporting encode a picture for each part, while a user waits.
class PixelDeflater {
 public:
  /// It adds to the end of `out`, which must outlive it.
  explicit PixelDeflater(Bytes& out);

  void add_byte(std::uint8_t byte);
  /// Each is four bytes, the lowest first.
  void add_pixels(std::span<const std::uint32_t> pixels);
  /// Call it once, last.
  void finish();

 private:
  void add_repeats(std::uint32_t pixel, std::size_t count);
  void write_block(bool is_last);

  Bytes& out_;
  /// Those of the block so far: a byte, or 256 plus the length of a match.
  std::vector<std::uint16_t> tokens_;
  Adler32 checksum_;
  /// The bits that do not yet fill a byte.
  std::uint64_t window_ = 0;
  std::uint32_t held_ = 0;
};

}  // namespace rigwright
