// clang-format off: each of these headers needs the one before it.
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <array>

#include "formats/image/decoders.hpp"

namespace rigwright::codec {
namespace {

class JpegReader {
 public:
  JpegReader() {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = stop;
    errors_.emit_message = judge_warning;
    progress_.progress_monitor = count_scans;
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  Result<std::pair<int, int>> measure(ByteView file, const Limits& limits) {
    if (!completes(landing_, [&] { read_header(file); })) return failure();
    // A lossless file may have fewer, and its samples would come out unscaled.
    if (jpeg_.data_precision != 8) return damaged("JPEG", "its samples are not of 8 bits");
    RW_TRY(check_size(jpeg_.image_width, jpeg_.image_height, limits));
    return upright_size(jpeg_.image_width, jpeg_.image_height, exif());
  }

  Result<Image> read(ByteView file, const Limits& limits) {
    RW_TRY(measure(file, limits));
    if (jpeg_.arith_code == 0) {
      RW_TRY(check_jpeg_length(file, jpeg_.image_width, jpeg_.image_height));
    }
    const bool inks = jpeg_.out_color_space == JCS_CMYK;
    if (!inks) jpeg_.out_color_space = JCS_EXT_RGBA;
    // Smoothing guesses at coefficients that no scan gives, which the portable decoder does not.
    jpeg_.do_block_smoothing = FALSE;
    Image image(static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height));
    if (!completes(landing_, [&] { read_pixels(image); })) return failure();
    if (inks) inks_to_rgb(image, jpeg_.saw_Adobe_marker != 0);
    return upright(std::move(image), exif());
  }

 private:
  static JpegReader& owner(j_common_ptr jpeg) {
    return *static_cast<JpegReader*>(jpeg->client_data);
  }
  static void stop(j_common_ptr jpeg) { std::longjmp(owner(jpeg).landing_, 1); }

  /// libjpeg paints lost pixels grey and only warns. Other warnings leave the picture whole.
  static void judge_warning(j_common_ptr jpeg, int /*level*/) {
    const int code = jpeg->err->msg_code;
    JpegReader& reader = owner(jpeg);
    reader.ran_out_ = reader.ran_out_ || code == JWRN_JPEG_EOF;
    if ((reader.ran_out_ && reader.needs_end_marker_) || code == JWRN_HIT_MARKER ||
        code == JWRN_HUFF_BAD_CODE || code == JWRN_ARITH_BAD_CODE || code == JWRN_MUST_RESYNC) {
      stop(jpeg);
    }
  }

  static void count_scans(j_common_ptr jpeg) {
    if (owner(jpeg).jpeg_.input_scan_number > kMostJpegScans) stop(jpeg);
  }

  void read_header(ByteView file) {
    jpeg_create_decompress(&jpeg_);
    jpeg_.progress = &progress_;
    jpeg_mem_src(&jpeg_, file.data(), file.size());
    jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xFFFF);
    jpeg_read_header(&jpeg_, TRUE);
    // Markers between scans would join the list, and turn a picture after it has been measured.
    jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0);
  }

  void read_pixels(Image& image) {
    needs_end_marker_ = jpeg_.arith_code != 0 || jpeg_has_multiple_scans(&jpeg_) != 0;
    jpeg_start_decompress(&jpeg_);
    for (int y = 0; y < image.height; ++y) {
      auto* row = reinterpret_cast<JSAMPROW>(&image[0, y]);
      jpeg_read_scanlines(&jpeg_, &row, 1);
    }
  }

  /// XMP data shares the APP1 marker, and may come first.
  [[nodiscard]] ByteView exif() const {
    for (jpeg_saved_marker_ptr each = jpeg_.marker_list; each != nullptr; each = each->next) {
      const ByteView data(each->data, each->data_length);
      if (chars_of(data).starts_with("Exif")) return data;
    }
    return {};
  }

  std::unexpected<Error> failure() {
    if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (ran_out_) return cut_short("JPEG");
    if (jpeg_.input_scan_number > kMostJpegScans) {
      return damaged("JPEG", text("it has over {} scans", kMostJpegScans));
    }
    std::array<char, JMSG_LENGTH_MAX> reason{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), reason.data());
    return damaged("JPEG", reason.data());
  }

  std::jmp_buf landing_{};
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  bool ran_out_ = false;
  /// A lone Huffman-coded scan has a warning of its own if it lacks bits, so it needs none.
  bool needs_end_marker_ = true;
};

}  // namespace

Result<Image> decode_jpeg(ByteView file, const Limits& limits) {
  return JpegReader().read(file, limits);
}

Result<std::pair<int, int>> measure_jpeg(ByteView file, const Limits& limits) {
  return JpegReader().measure(file, limits);
}

}  // namespace rigwright::codec
