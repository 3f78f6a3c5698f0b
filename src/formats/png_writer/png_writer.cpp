#include "formats/png_writer/png_writer.hpp"

#include <algorithm>

#include "formats/png_writer/chunks.hpp"

namespace rigwright {

Result<Bytes> encode_png(const Image& image) {
  if (image.cells.empty()) {
    return fail("a PNG of {} by {} cannot be made: it has no pixels", image.width, image.height);
  }

  constexpr std::size_t kLongestChunk = 1U << 30U;
  Bytes file = png::start_file(image.width, image.height);
  const Bytes packed = png::packed_rows(image);
  for (std::size_t at = 0; at < packed.size(); at += kLongestChunk) {
    png::put_chunk(file, "IDAT",
                   ByteView(packed).subspan(at, std::min(kLongestChunk, packed.size() - at)));
  }
  png::put_chunk(file, "IEND", {});
  return file;
}

}  // namespace rigwright
