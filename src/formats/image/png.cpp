#include <png.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "formats/image/decoders.hpp"
#include "formats/zip/deflate.hpp"

namespace rigwright::codec {
namespace {

class PngReader {
 public:
  explicit PngReader(ByteView file) : unread_(file) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Result<Image> read(const Limits& limits) {
    RW_TRY(open(limits));
    return finish();
  }

  Result<std::pair<int, int>> measure(const Limits& limits) {
    RW_TRY(open(limits));
    // An orientation may follow the pixels, and libpng reaches it only through them.
    if (chars_of(unread_).contains("eXIf")) RW_TRY(finish());
    return upright_size(width(), height(), exif());
  }

 private:
  [[nodiscard]] int width() const { return static_cast<int>(png_get_image_width(png_, info_)); }
  [[nodiscard]] int height() const { return static_cast<int>(png_get_image_height(png_, info_)); }

  [[nodiscard]] ByteView exif() const {
    png_uint_32 size = 0;
    png_bytep data = nullptr;
    png_get_eXIf_1(png_, info_, &size, &data);
    return {data, size};
  }

  Result<> open(const Limits& limits) {
    if (!completes(landing_, [&] { read_header(); }) || lacks_memory_) return failure();
    RW_TRY(check_size(width(), height(), limits));
    // Deflate can pack only so tightly, so a short file cannot hold a large picture.
    const bool fits =
        png_get_rowbytes(png_, info_) * height() / kBestDeflateRatio <= unread_.size();
    return fits ? Result<>() : cut_short("PNG");
  }

  Result<Image> finish() {
    Image image(width(), height());
    if (!completes(landing_, [&] { read_pixels(image); }) || lacks_memory_) return failure();
    return upright(std::move(image), exif());
  }

  static void stop(png_structp source, const char* message) {
    auto& reader = *static_cast<PngReader*>(png_get_error_ptr(source));
    std::snprintf(reader.reason_.data(), reader.reason_.size(), "%s", message);
    std::longjmp(reader.landing_, 1);
  }

  /// Once it has given the last row, libpng only warns of surplus rows, a wrong checksum or bad
  /// codes. Each means that the rows may not be those that were saved.
  static void judge_warning(png_structp source, const char* message) {
    for (const char* start : {"IDAT: Too much", "IDAT: incorrect", "IDAT: invalid"}) {
      if (std::string_view(message).starts_with(start)) stop(source, message);
    }
  }

  /// libpng tells a lack of memory from damage only by its wording, which varies.
  static png_voidp allocate(png_structp source, png_alloc_size_t size) {
    void* memory = std::malloc(size);
    if (memory == nullptr) static_cast<PngReader*>(png_get_mem_ptr(source))->lacks_memory_ = true;
    return memory;
  }

  static void take(png_structp source, png_bytep out, std::size_t count) {
    auto& reader = *static_cast<PngReader*>(png_get_io_ptr(source));
    reader.ran_out_ = count > reader.unread_.size();
    if (reader.ran_out_) png_error(source, "");
    std::ranges::copy(reader.unread_.first(count), out);
    reader.unread_ = reader.unread_.subspan(count);
  }

  void read_header() {
    png_ = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, this, stop, judge_warning, this,
                                    allocate, nullptr);
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, take);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Text and profiles are skipped, not unpacked: they can be far larger than the picture.
    static constexpr png_byte kExif[] = "eXIf";
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, kExif, 1);
    png_read_info(png_, info_);
  }

  void read_pixels(Image& image) {
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < image.height; ++y) {
        png_read_row(png_, reinterpret_cast<png_bytep>(&image[0, y]), nullptr);
      }
    }
    png_read_end(png_, info_);
  }

  [[nodiscard]] std::unexpected<Error> failure() const {
    if (lacks_memory_) throw std::bad_alloc();
    return ran_out_ ? cut_short("PNG") : damaged("PNG", reason_.data());
  }

  std::jmp_buf landing_{};
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
  ByteView unread_;
  std::array<char, 128> reason_{};
  bool ran_out_ = false;
  bool lacks_memory_ = false;
};

}  // namespace

Result<Image> decode_png(ByteView file, const Limits& limits) {
  return PngReader(file).read(limits);
}

Result<std::pair<int, int>> measure_png(ByteView file, const Limits& limits) {
  return PngReader(file).measure(limits);
}

}  // namespace rigwright::codec
