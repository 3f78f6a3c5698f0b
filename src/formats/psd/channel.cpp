#include "formats/psd/channel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/byte_order.hpp"
#include "formats/psd/cursor.hpp"
#include "formats/zip/deflate.hpp"
#include "math/srgb.hpp"

namespace rigwright::psd {
namespace {

/// A run takes at least 2 bytes, and gives at most 128.
constexpr std::size_t kBestRunRatio = 64;

/// Apple's PackBits.
bool unpack_runs(ByteView packed, Bytes& row) {
  Cursor in(packed);
  std::size_t done = 0;
  while (done < row.size() && !in.rest().empty()) {
    const auto head = static_cast<std::int8_t>(in.byte());
    if (head == -128) continue;
    const std::size_t count = std::min<std::size_t>(1 + std::abs(head), row.size() - done);
    if (head < 0) {
      std::fill_n(&row[done], count, in.byte());
    } else {
      std::ranges::copy(in.take(count), &row[done]);
    }
    done += count;
  }
  return done == row.size() && !in.overran();
}

/// Each sample is stored as its difference from the last. Those of 32 bits are first split into
/// their bytes, with all the first bytes of a row together, and it is bytes that are differenced.
void undo_prediction(Bytes& row, int depth) {
  if (depth == 2) {
    unsigned sum = 0;
    for (std::size_t i = 0; i < row.size(); i += 2) {
      sum += row[i] << 8 | row[i + 1];
      row[i] = static_cast<std::uint8_t>(sum >> 8);
      row[i + 1] = static_cast<std::uint8_t>(sum);
    }
    return;
  }
  for (std::size_t i = 1; i < row.size(); ++i) row[i] += row[i - 1];
  if (depth == 1) return;
  const Bytes split = row;
  for (std::size_t i = 0; i < row.size(); ++i) row[i] = split[i % 4 * (row.size() / 4) + i / 4];
}

std::uint8_t byte_of_sample(const std::uint8_t* sample, int depth, bool is_colour) {
  const auto bits = static_cast<std::uint32_t>(big_endian(ByteView(sample, depth), 0, depth));
  if (depth == 2) return static_cast<std::uint8_t>((bits + 128) / 257);
  float value = std::bit_cast<float>(bits);
  if (!(value > 0)) return 0;
  if (value >= 1) return 255;
  if (is_colour) value = srgb_from_linear(value);
  return static_cast<std::uint8_t>(std::lround(255 * value));
}

}  // namespace

std::optional<Rows> Rows::open(ByteView data, const Format& format, int width, std::int64_t count) {
  Cursor in(data);
  const std::uint64_t method = in.number(2);
  if (in.overran() || method > 3) return std::nullopt;
  Rows rows;
  rows.compression_ = static_cast<Compression>(method);
  rows.depth_ = format.depth;
  rows.row_size_ = static_cast<std::size_t>(width) * format.depth;
  const std::uint64_t size = std::uint64_t{rows.row_size_} * count;
  if (rows.compression_ == Compression::raw) {
    rows.data_ = in.take(size);
  } else if (rows.compression_ == Compression::runs) {
    const int count_width = format.length_width() / 2;
    Cursor counts(in.take(count * count_width));
    rows.starts_ = {0};
    while (!counts.rest().empty()) {
      rows.starts_.push_back(rows.starts_.back() + counts.number(count_width));
    }
    rows.data_ = in.take(rows.starts_.back());
    if (size / kBestRunRatio > rows.data_.size()) return std::nullopt;
  } else {
    if (size / kBestDeflateRatio > in.rest().size()) return std::nullopt;
    std::optional<Bytes> bytes = zlib_inflated(in.rest(), size);
    if (!bytes) return std::nullopt;
    rows.inflated_ = *std::move(bytes);
  }
  if (in.overran()) return std::nullopt;
  return rows;
}

bool Rows::unpack(std::size_t y, Bytes& row) const {
  if (compression_ == Compression::runs) {
    return unpack_runs(data_.subspan(starts_[y], starts_[y + 1] - starts_[y]), row);
  }
  const ByteView all = compression_ == Compression::raw ? data_ : inflated_;
  std::ranges::copy(all.subspan(y * row_size_, row_size_), row.begin());
  if (compression_ == Compression::zip_with_prediction) undo_prediction(row, depth_);
  return true;
}

std::optional<Grid<std::uint8_t>> Rows::read(const PixelBox& part, bool is_colour) const {
  Grid<std::uint8_t> values(part.width, part.height);
  Bytes row(row_size_);
  for (int y = 0; y < part.height; ++y) {
    if (!unpack(part.top + y, row)) return std::nullopt;
    const std::uint8_t* samples = &row[static_cast<std::size_t>(part.left) * depth_];
    if (depth_ == 1) {
      std::copy_n(samples, part.width, &values[0, y]);
      continue;
    }
    for (int x = 0; x < part.width; ++x) {
      values[x, y] = byte_of_sample(samples + x * depth_, depth_, is_colour);
    }
  }
  return values;
}

}  // namespace rigwright::psd
