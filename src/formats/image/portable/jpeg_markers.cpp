// T.81, annex B.
#include <algorithm>

#include "base/byte_order.hpp"
#include "formats/image/decoders.hpp"
#include "formats/image/portable/jpeg_frame.hpp"
#include "formats/image/portable/portable.hpp"

namespace rigwright::codec::portable {
namespace {

enum Marker : std::uint8_t {
  baseline = 0xC0,
  progressive = 0xC2,
  huffman_tables = 0xC4,
  last_frame_kind = 0xCF,
  first_restart = 0xD0,
  end_of_image = 0xD9,
  start_of_scan = 0xDA,
  step_tables = 0xDB,
  restart_interval = 0xDD,
  app_jfif = 0xE0,
  app_exif = 0xE1,
  app_adobe = 0xEE,
};

constexpr int ceiling_of(int count, int by) { return (count + by - 1) / by; }

class MarkerReader {
 public:
  MarkerReader(ByteView file, const Limits& limits) : rest_(file), limits_(limits) {}

  Result<std::pair<int, int>> measure() {
    RW_TRY(read_segments(false));
    return upright_size(frame_.width, frame_.height, exif_);
  }

  Result<Image> read() {
    RW_TRY(read_segments(true));
    const auto is_read = [](const JpegComponent& each) { return each.steps.has_value(); };
    if (!std::ranges::all_of(frame_.components, is_read)) return cut_short("JPEG");
    return upright(develop_jpeg(frame_), exif_);
  }

 private:
  static std::unexpected<Error> bad(std::string_view what) {
    return damaged("JPEG", text("a bad {}", what));
  }

  /// Passes over stray bytes, and over markers that have no segment.
  std::optional<std::uint8_t> next_marker() {
    for (; rest_.size() >= 2; rest_ = rest_.subspan(1)) {
      const std::uint8_t code = rest_[1];
      const bool alone = code < baseline || (code >= first_restart && code < end_of_image);
      if (rest_[0] != 0xFF || code == 0xFF || alone) continue;
      rest_ = rest_.subspan(2);
      return code;
    }
    return std::nullopt;
  }

  Result<> read_segments(bool with_scans) {
    for (int scans = 0;;) {
      const std::optional<std::uint8_t> marker = next_marker();
      if (scans > 0 && (marker == end_of_image || (!marker && !frame_.progressive))) return {};
      const std::size_t size = big_endian(rest_, 0, 2);
      if (!marker || size < 2 || size > rest_.size()) return cut_short("JPEG");
      const ByteView body = rest_.subspan(2, size - 2);
      rest_ = rest_.subspan(size);
      if (*marker != start_of_scan) {
        // Only those before the first scan say how the picture is turned and coloured.
        if (scans == 0 || *marker < app_jfif) RW_TRY(read_segment(*marker, body));
        continue;
      }
      if (frame_.components.empty()) return bad("order of its parts");
      if (!with_scans) return {};
      if (scans == 0) RW_TRY(check_jpeg_length(rest_, frame_.width, frame_.height));
      if (++scans > kMostJpegScans) {
        return damaged("JPEG", text("it has over {} scans", kMostJpegScans));
      }
      RW_ASSIGN(JpegScan scan, read_scan_header(body));
      RW_TRY(read_jpeg_scan(frame_, std::move(scan), rest_));
    }
  }

  Result<> read_segment(std::uint8_t marker, ByteView body) {
    if (marker == huffman_tables) return read_huffman_tables(body);
    if (marker == step_tables) return read_step_tables(body);
    if (marker <= progressive) return read_frame(body, marker == progressive);
    if (marker <= last_frame_kind) return damaged("JPEG", "it is lossless or arithmetic-coded");
    const std::string_view chars = chars_of(body);
    if (marker == restart_interval)
      frame_.restart_interval = static_cast<int>(big_endian(body, 0, 2));
    if (marker == app_jfif && chars.starts_with("JFIF")) frame_.jfif = true;
    if (marker == app_exif && chars.starts_with("Exif") && exif_.empty()) exif_ = body;
    if (marker == app_adobe && chars.starts_with("Adobe") && body.size() >= 12) {
      frame_.adobe_transform = body[11];
    }
    return {};
  }

  Result<> read_frame(ByteView body, bool is_progressive) {
    const std::size_t count = big_endian(body, 5, 1);
    if (!frame_.components.empty() || body.size() != 6 + 3 * count || body[0] != 8 ||
        (count != 1 && count != 3 && count != 4)) {
      return bad("frame header");
    }
    frame_.progressive = is_progressive;
    frame_.height = static_cast<int>(big_endian(body, 1, 2));
    frame_.width = static_cast<int>(big_endian(body, 3, 2));
    if (frame_.width == 0 || frame_.height == 0) return bad("size");
    for (std::size_t at = 6; at < body.size(); at += 3) {
      const int across = body[at + 1] >> 4, down = body[at + 1] & 15;
      if (std::min(across, down) < 1 || std::max(across, down) > 4) return bad("sampling");
      frame_.components.push_back({body[at], across, down, body[at + 2] & 3});
      frame_.across = std::max(frame_.across, across);
      frame_.down = std::max(frame_.down, down);
    }
    for (JpegComponent& each : frame_.components) {
      if (frame_.across % each.across != 0 || frame_.down % each.down != 0) return bad("sampling");
      each.width = ceiling_of(frame_.width * each.across, frame_.across);
      each.height = ceiling_of(frame_.height * each.down, frame_.down);
    }
    return check_size(frame_.width, frame_.height, limits_);
  }

  Result<> read_step_tables(ByteView body) {
    while (!body.empty()) {
      const std::size_t width = body[0] >= 16 ? 2 : 1;
      if (body.size() < 1 + 64 * width) return bad("quantisation table");
      JpegSteps& steps = steps_[body[0] & 3].emplace();
      for (std::size_t k = 0; k < 64; ++k) steps[k] = big_endian(body, 1 + k * width, width);
      body = body.subspan(1 + 64 * width);
    }
    return {};
  }

  Result<> read_huffman_tables(ByteView body) {
    while (!body.empty()) {
      if (body.size() < 17) return bad("Huffman table");
      HuffmanTable& table = huffman_[body[0] >> 4 & 1][body[0] & 3];
      table.clear();
      std::size_t at = 17;
      for (int length = 1; length <= 16; ++length) {
        for (int i = 0; i < body[length]; ++i) {
          const std::size_t end = table.size() + (1U << (16 - length));
          if (at == body.size() || end > 1U << 16) return bad("Huffman table");
          table.resize(end, static_cast<std::uint16_t>(length << 8 | body[at++]));
        }
      }
      table.resize(1U << 16);
      body = body.subspan(at);
    }
    return {};
  }

  Result<JpegScan> read_scan_header(ByteView body) {
    const std::size_t count = big_endian(body, 0, 1);
    if (count < 1 || count > 4 || body.size() != 4 + 2 * count) return bad("scan header");
    JpegScan scan;
    for (std::size_t at = 1; at < 1 + 2 * count; at += 2) {
      const auto found = std::ranges::find(frame_.components, body[at], &JpegComponent::id);
      if (found == frame_.components.end() || !steps_[found->table]) return bad("scan header");
      if (!found->steps) {
        found->steps = steps_[found->table];
        found->blocks = {found->across * ceiling_of(frame_.width, 8 * frame_.across),
                         found->down * ceiling_of(frame_.height, 8 * frame_.down)};
      }
      scan.parts.push_back(
          {&*found, &huffman_[0][body[at + 1] >> 4 & 3], &huffman_[1][body[at + 1] & 3]});
    }
    if (!frame_.progressive) return scan;
    const ByteView band = body.last(3);
    scan.first = band[0];
    scan.last = band[1];
    scan.bit = band[2] & 15;
    scan.refines = band[2] >= 16;
    if (scan.last > 63 || scan.bit > 13 || (scan.first == 0) != (scan.last == 0)) {
      return bad("scan header");
    }
    return scan;
  }

  ByteView rest_;
  const Limits& limits_;
  JpegFrame frame_;
  ByteView exif_;
  std::array<std::optional<JpegSteps>, 4> steps_;
  std::array<std::array<HuffmanTable, 4>, 2> huffman_;
};

}  // namespace

Result<Image> decode_jpeg(ByteView file, const Limits& limits) {
  return MarkerReader(file, limits).read();
}

Result<std::pair<int, int>> measure_jpeg(ByteView file, const Limits& limits) {
  return MarkerReader(file, limits).measure();
}

}  // namespace rigwright::codec::portable
