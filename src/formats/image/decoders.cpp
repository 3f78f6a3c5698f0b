#include "formats/image/decoders.hpp"

namespace rigwright::codec {

Result<> check_size(std::uint64_t width, std::uint64_t height, const Limits& limits) {
  return within(text("the picture is {} by {}", width, height),
                limits.check(&Limits::pixels, width * height));
}

std::unexpected<Error> cut_short(std::string_view format) {
  return fail("the {} is cut short; copy or save it again", format);
}

std::unexpected<Error> damaged(std::string_view format, std::string_view reason) {
  return fail("the {} cannot be read ({}); save it again from the program that made it", format,
              reason);
}

Result<> check_jpeg_length(ByteView file, std::uint64_t width, std::uint64_t height) {
  // Each block takes a bit or more, and some component has one for every 32 by 8 pixels.
  constexpr std::uint64_t kMostPixelsAByte = 8ULL * 32 * 8;
  if (width * height / kMostPixelsAByte > file.size()) return cut_short("JPEG");
  return {};
}

void inks_to_rgb(Image& image, bool inverted) {
  for (Rgba& pixel : image.cells) {
    const auto unprinted = [&](std::uint8_t ink) { return inverted ? ink : 255 - ink; };
    const auto light = [&](std::uint8_t ink) {
      return static_cast<std::uint8_t>((unprinted(ink) * unprinted(pixel.a) + 127) / 255);
    };
    pixel = {light(pixel.r), light(pixel.g), light(pixel.b), 255};
  }
}

}  // namespace rigwright::codec
