#include "formats/image/image.hpp"

#include "formats/image/decoders.hpp"
#include "formats/image/portable/portable.hpp"

namespace rigwright {
namespace {

#ifdef __EMSCRIPTEN__
namespace chosen = codec::portable;
#else
namespace chosen = codec;
#endif

enum class ImageFormat : std::uint8_t { png, jpeg };

Result<ImageFormat> format_of(ByteView file) {
  if (chars_of(file).starts_with("\x89PNG")) return ImageFormat::png;
  if (chars_of(file).starts_with("\xFF\xD8\xFF")) return ImageFormat::jpeg;
  return fail("the picture is neither a PNG nor a JPEG; save it as one of those");
}

}  // namespace

Result<Image> decode_image(ByteView file, const Limits& limits) {
  RW_ASSIGN(const ImageFormat format, format_of(file));
  return format == ImageFormat::png ? chosen::decode_png(file, limits)
                                    : chosen::decode_jpeg(file, limits);
}

Result<std::pair<int, int>> measure_image(ByteView file, const Limits& limits) {
  RW_ASSIGN(const ImageFormat format, format_of(file));
  return format == ImageFormat::png ? chosen::measure_png(file, limits)
                                    : chosen::measure_jpeg(file, limits);
}

}  // namespace rigwright
