#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "formats/video/video.hpp"

namespace rigwright {
namespace {

class WebpWriter final : public VideoWriter {
 public:
  WebpWriter(WebPAnimEncoder* encoder, const WebPConfig& config)
      : encoder_(encoder, WebPAnimEncoderDelete), config_(config) {}

  Result<> add(const Image& frame, double end) override {
    WebPPicture picture;
    if (WebPPictureInit(&picture) == 0) return refusal();
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner(&picture, WebPPictureFree);
    picture.use_argb = 1;
    picture.width = frame.width;
    picture.height = frame.height;
    if (WebPPictureImportRGBA(&picture, &frame.cells[0].r, 4 * frame.width) == 0) {
      throw std::bad_alloc();
    }
    if (WebPAnimEncoderAdd(encoder_.get(), &picture, milliseconds_, &config_) == 0) {
      if (picture.error_code == VP8_ENC_ERROR_OUT_OF_MEMORY ||
          picture.error_code == VP8_ENC_ERROR_BITSTREAM_OUT_OF_MEMORY) {
        throw std::bad_alloc();
      }
      return refusal();
    }
    milliseconds_ =
        std::max(milliseconds_ + 1, static_cast<int>(std::min(std::round(1000 * end), 1e9)));
    return {};
  }

  Result<Bytes> finish() override {
    WebPData data{};
    if (WebPAnimEncoderAdd(encoder_.get(), nullptr, milliseconds_, nullptr) == 0 ||
        WebPAnimEncoderAssemble(encoder_.get(), &data) == 0) {
      return refusal();
    }
    const std::unique_ptr<WebPData, decltype(&WebPDataClear)> owner(&data, WebPDataClear);
    return Bytes(data.bytes, data.bytes + data.size);
  }

 private:
  [[nodiscard]] std::unexpected<Error> refusal() const {
    return fail("the WebP cannot be made: {}", WebPAnimEncoderGetError(encoder_.get()));
  }

  std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder_;
  WebPConfig config_;
  int milliseconds_ = 0;
};

}  // namespace

Result<std::unique_ptr<VideoWriter>> start_webp(int width, int height) {
  if (std::max(width, height) > WEBP_MAX_DIMENSION) {
    return fail("a WebP's side can be at most {} pixels; ask for a smaller size",
                WEBP_MAX_DIMENSION);
  }
  WebPAnimEncoderOptions options;
  WebPConfig config;
  // Harder presets take many times as long, for a few hundredths of the size.
  const bool is_ready = WebPAnimEncoderOptionsInit(&options) != 0 && WebPConfigInit(&config) != 0 &&
                        WebPConfigLosslessPreset(&config, 1) != 0;
  options.anim_params.bgcolor = 0;
  if (!is_ready) return fail("libwebp is not the version that Rigwright was built with");
  WebPAnimEncoder* encoder = WebPAnimEncoderNew(width, height, &options);
  if (encoder == nullptr) throw std::bad_alloc();
  return std::make_unique<WebpWriter>(encoder, config);
}

}  // namespace rigwright
