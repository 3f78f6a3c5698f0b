#include <png.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "formats/image/decoders.hpp"

#include "formats/zip/deflate.hpp"

namespace rigwright {
namespace {

/// What libpng's callbacks share with the code that called it.
struct PngSession {
  std::jmp_buf landing{};
  std::array<char, 128> reason{};
  png_structp png = nullptr;
  png_infop info = nullptr;

  static void stop(png_structp png, const char* message) {
    auto& session = *static_cast<PngSession*>(png_get_error_ptr(png));
    std::snprintf(session.reason.data(), session.reason.size(), "%s", message);
    std::longjmp(session.landing, 1);
  }

  /// libpng only warns of a wrong checksum if it has given the last row by then.
  static void judge_warning(png_structp png, const char* message) {
    if (std::string_view(message) == "IDAT: incorrect data check") stop(png, message);
  }
};

class PngReader : PngSession {
 public:
  explicit PngReader(ByteView file) : unread_(file) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

  Result<Image> read(const Limits& limits) {
    RW_TRY(open(limits));
    return finish();
  }

  Result<std::pair<int, int>> measure(const Limits& limits) {
    RW_TRY(open(limits));
    // An orientation may follow the pixels, and libpng reaches it only through them.
    if (chars_of(unread_).contains("eXIf")) RW_TRY(finish());
    return codec::upright_size(width(), height(), exif());
  }

 private:
  [[nodiscard]] int width() const { return static_cast<int>(png_get_image_width(png, info)); }
  [[nodiscard]] int height() const { return static_cast<int>(png_get_image_height(png, info)); }

  [[nodiscard]] ByteView exif() const {
    png_uint_32 size = 0;
    png_bytep data = nullptr;
    png_get_eXIf_1(png, info, &size, &data);
    return {data, size};
  }

  Result<> open(const Limits& limits) {
    if (!codec::completes(landing, [&] { read_header(); })) return failure();
    RW_TRY(codec::check_size(width(), height(), limits));
    // Deflate can pack only so tightly, so a short file cannot hold a large picture.
    const bool fits = png_get_rowbytes(png, info) * height() / kBestDeflateRatio <= unread_.size();
    return fits ? Result<>() : codec::cut_short("PNG");
  }

  Result<Image> finish() {
    Image image(width(), height());
    if (!codec::completes(landing, [&] { read_pixels(image); })) return failure();
    return codec::upright(std::move(image), exif());
  }

  static void take(png_structp source, png_bytep out, std::size_t count) {
    auto& reader = *static_cast<PngReader*>(png_get_io_ptr(source));
    reader.ran_out_ = count > reader.unread_.size();
    if (reader.ran_out_) png_error(source, "");
    std::ranges::copy(reader.unread_.first(count), out);
    reader.unread_ = reader.unread_.subspan(count);
  }

  void read_header() {
    png = png_create_read_struct(PNG_LIBPNG_VER_STRING, static_cast<PngSession*>(this), stop,
                                 judge_warning);
    info = png_create_info_struct(png);
    if (info == nullptr) throw std::bad_alloc();
    png_set_read_fn(png, this, take);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Text and profiles are skipped, not unpacked: they can be far larger than the picture.
    static constexpr png_byte kExif[] = "eXIf";
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, kExif, 1);
    png_read_info(png, info);
  }

  void read_pixels(Image& image) {
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < image.height; ++y) {
        png_read_row(png, reinterpret_cast<png_bytep>(&image[0, y]), nullptr);
      }
    }
    png_read_end(png, info);
  }

  [[nodiscard]] std::unexpected<Error> failure() const {
    return ran_out_ ? codec::cut_short("PNG") : codec::damaged("PNG", reason.data());
  }

  ByteView unread_;
  bool ran_out_ = false;
};

}  // namespace

Result<Image> codec::decode_png(ByteView file, const Limits& limits) {
  return PngReader(file).read(limits);
}

Result<std::pair<int, int>> codec::measure_png(ByteView file, const Limits& limits) {
  return PngReader(file).measure(limits);
}

}  // namespace rigwright
