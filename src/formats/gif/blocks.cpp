// The layout is that of the GIF89a specification.
#include "formats/gif/blocks.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "base/byte_order.hpp"
#include "base/pixels.hpp"

namespace rigwright::gif {
namespace {

/// Lempel, Ziv and Welch's code for 8-bit indices, as appendix F varies it.
class LzwPacker {
 public:
  LzwPacker() { put(kRestart); }

  Bytes pack(ByteView indices) && {
    while (!indices.empty()) indices = indices.subspan(put_longest(indices));
    put(kEnd);
    if (held_ > 0) bytes_.push_back(static_cast<std::uint8_t>(window_));
    return std::move(bytes_);
  }

 private:
  static constexpr int kRestart = 256, kEnd = 257, kCodeBits = 12, kSlotBits = 14;

  /// Sends the longest run with a code that starts `rest`, and gives its length.
  std::size_t put_longest(ByteView rest) {
    std::vector<std::uint16_t>& repeats = repeats_[rest[0]];
    const std::size_t most = std::min(rest.size(), repeats.size() + 1);
    std::size_t length = 1;
    while (length < most && rest[length] == rest[0]) ++length;
    std::uint32_t code = length == 1 ? rest[0] : repeats[length - 2];
    const bool outgrows_repeats = length < rest.size() && rest[length] == rest[0];
    for (; length < rest.size(); ++length) {
      const std::uint32_t longer = code << 8 | rest[length];
      std::uint32_t slot = longer * 0x9E3779B1U >> (32 - kSlotBits);
      while (slots_[slot] != 0 && slots_[slot] >> kCodeBits != longer) {
        slot = (slot + 1) % (1U << kSlotBits);
      }
      if (slots_[slot] != 0) {
        code = slots_[slot] % (1U << kCodeBits);
        continue;
      }
      put(static_cast<int>(code));
      if (next_ == (1 << kCodeBits) - 1) {
        restart();
      } else if (outgrows_repeats) {
        repeats.push_back(next_++);
      } else {
        slots_[slot] = longer << kCodeBits | next_++;
      }
      return length;
    }
    put(static_cast<int>(code));
    return length;
  }

  void restart() {
    put(kRestart);
    std::ranges::fill(slots_, 0);
    for (std::vector<std::uint16_t>& repeats : repeats_) repeats.clear();
    next_ = kEnd + 1;
    width_ = 9;
  }

  void put(int code) {
    window_ |= code << held_;
    for (held_ += width_; held_ >= 8; held_ -= 8, window_ >>= 8) {
      bytes_.push_back(static_cast<std::uint8_t>(window_));
    }
    if (next_ >= 1 << width_) ++width_;
  }

  /// For each index, the codes for two of it, three and so on. Most of a picture is found here.
  std::array<std::vector<std::uint16_t>, 256> repeats_;
  /// A hash table of the other runs that have a code: a shorter run's code, an index, and the code.
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(1U << kSlotBits);
  int next_ = kEnd + 1, width_ = 9, held_ = 0;
  std::uint32_t window_ = 0;
  Bytes bytes_;
};

}  // namespace

Bytes start_file(int width, int height, std::span<const Rgb> palette) {
  using namespace std::string_view_literals;
  constexpr std::uint8_t kPaletteOf256 = 0xF7;
  constexpr std::string_view kRepeatForEver = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0\0"sv;
  Bytes out{'G', 'I', 'F', '8', '9', 'a'};
  put_little_endian(out, width, 2);
  put_little_endian(out, height, 2);
  out.insert(out.end(), {kPaletteOf256, kClearIndex, 0});
  for (std::size_t i = 0; i < 256; ++i) {
    for (int c = 0; c < 3; ++c) out.push_back(i < palette.size() ? channel(palette[i], c) : 0);
  }
  out.insert(out.end(), kRepeatForEver.begin(), kRepeatForEver.end());
  return out;
}

Bytes frame_block(const Grid<std::uint8_t>& indices, int delay, Disposal disposal) {
  // The graphic control extension; its lowest flag says that one index is clear.
  const std::uint8_t flags = (disposal == Disposal::keep ? 1 : 2) << 2 | 1;
  Bytes out{0x21, 0xF9, 4, flags};
  put_little_endian(out, delay, 2);
  out.insert(out.end(), {kClearIndex, 0, ','});

  const PixelBox crop = crop_where(indices.width, indices.height,
                                   [&](int x, int y) { return indices[x, y] != kClearIndex; });
  for (const int number : {crop.left, crop.top, crop.width, crop.height}) {
    put_little_endian(out, number, 2);
  }
  out.insert(out.end(), {0, 8});
  const Bytes packed = LzwPacker().pack(cropped(indices, crop).cells);
  for (ByteView rest = packed; !rest.empty();) {
    const ByteView block = rest.first(std::min<std::size_t>(rest.size(), 255));
    out.push_back(static_cast<std::uint8_t>(block.size()));
    out.insert(out.end(), block.begin(), block.end());
    rest = rest.subspan(block.size());
  }
  out.push_back(0);
  return out;
}

}  // namespace rigwright::gif
