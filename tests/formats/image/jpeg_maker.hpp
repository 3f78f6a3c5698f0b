#pragma once

// clang-format off: jpeglib.h needs FILE.
#include <cstdio>
#include <jpeglib.h>
// clang-format on

#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include "base/bytes.hpp"
#include "base/image.hpp"

namespace rigwright {

struct JpegRecipe {
  J_COLOR_SPACE space = JCS_YCbCr;
  bool progressive = false;
  /// The contents of APP1 markers.
  std::vector<Bytes> markers;
  /// Of the first component, across and down.
  std::optional<std::pair<int, int>> sampling;
  int restart_interval = 0;
  /// If not 0, it is lossless, with samples of that many bits.
  int lossless_bits = 0;

  /// For CMYK and YCCK, the four bytes of a pixel are its inks, inverted as Adobe has them.
  [[nodiscard]] Bytes file(Image image) const {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char* data = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = image.width;
    jpeg.image_height = image.height;
    jpeg.input_components = 4;
    jpeg.in_color_space = space == JCS_CMYK || space == JCS_YCCK ? JCS_CMYK : JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, space);
    jpeg_set_quality(&jpeg, 98, TRUE);
    if (sampling) {
      jpeg.comp_info[0].h_samp_factor = sampling->first;
      jpeg.comp_info[0].v_samp_factor = sampling->second;
      if (space == JCS_YCCK) jpeg.comp_info[3].h_samp_factor = jpeg.comp_info[3].v_samp_factor = 1;
    }
    jpeg.restart_interval = restart_interval;
    if (progressive) jpeg_simple_progression(&jpeg);
    if (lossless_bits != 0) {
      jpeg.data_precision = lossless_bits;
      jpeg_enable_lossless(&jpeg, 1, 0);
    }
    jpeg_start_compress(&jpeg, TRUE);
    for (const Bytes& each : markers)
      jpeg_write_marker(&jpeg, JPEG_APP0 + 1, each.data(), each.size());
    for (int y = 0; y < image.height; ++y) {
      auto* row = reinterpret_cast<JSAMPROW>(&image[0, y]);
      jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    Bytes bytes(data, data + size);
    std::free(data);
    return bytes;
  }
};

inline Bytes exif_marker(Bytes tiff) {
  tiff.insert(tiff.begin(), {'E', 'x', 'i', 'f', 0, 0});
  return tiff;
}

}  // namespace rigwright
