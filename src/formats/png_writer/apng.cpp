#include "formats/png_writer/apng.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/byte_order.hpp"
#include "base/parallel.hpp"
#include "base/pixels.hpp"
#include "formats/png_writer/chunks.hpp"

namespace rigwright {
namespace {

using png::put_chunk;

/// A delay as a fraction of two 16-bit numbers, which is exact for any common frame rate.
std::pair<std::uint32_t, std::uint32_t> as_fraction(double seconds) {
  for (const std::uint32_t parts : {60'000U, 1000U, 1U}) {
    const double count = std::round(seconds * parts);
    if (count <= 0xFFFF) return {static_cast<std::uint32_t>(std::max(count, 1.0)), parts};
  }
  return {0xFFFF, 1};
}

}  // namespace

void ApngWriter::add(std::span<const Image> frames, std::span<const double> ends) {
  std::vector<PixelBox> rects(frames.size());
  std::vector<Bytes> packed(frames.size());
  parallel_for(frames.size(), threads_, [&](std::size_t i) {
    const Image& frame = frames[i];
    const Image& before = i > 0 ? frames[i - 1] : last_;
    rects[i] = before.cells.empty() ? PixelBox{0, 0, frame.width, frame.height}
                                    : crop_where(frame.width, frame.height, [&](int x, int y) {
                                        return frame[x, y] != before[x, y];
                                      });
    packed[i] = png::packed_rows(cropped(frame, rects[i]));
  });
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const auto [count, parts] = as_fraction(ends[i] - shown_);
    shown_ += static_cast<double>(count) / parts;
    Bytes control;
    put_big_endian(control, sequence_++, 4);
    for (const int each : {rects[i].width, rects[i].height, rects[i].left, rects[i].top}) {
      put_big_endian(control, each, 4);
    }
    // The last two bytes leave the frame in place, and have it replace what was under it.
    for (const std::uint32_t each : {count, parts, 0U}) put_big_endian(control, each, 2);
    put_chunk(body_, "fcTL", control);

    const bool is_first = frames_++ == 0;
    Bytes data;
    if (!is_first) put_big_endian(data, sequence_++, 4);
    data.insert(data.end(), packed[i].begin(), packed[i].end());
    put_chunk(body_, is_first ? "IDAT" : "fdAT", data);
  }
  if (!frames.empty()) last_ = frames.back();
}

Bytes ApngWriter::finish() const {
  Bytes file = png::start_file(last_.width, last_.height), control;
  put_big_endian(control, frames_, 4);
  put_big_endian(control, 0, 4);
  put_chunk(file, "acTL", control);
  file.insert(file.end(), body_.begin(), body_.end());
  put_chunk(file, "IEND", {});
  return file;
}

}  // namespace rigwright
