#pragma once

#include <gif_lib.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "base/bytes.hpp"
#include "base/image.hpp"

namespace rigwright {

/// A GIF as a browser shows it.
struct PlayedGif {
  std::vector<Image> frames;
  std::vector<int> delays;
};

inline PlayedGif play_gif(ByteView file) {
  const auto take = [](GifFileType* source, GifByteType* out, int wanted) {
    auto& unread = *static_cast<ByteView*>(source->UserData);
    const std::size_t count = std::min<std::size_t>(wanted, unread.size());
    std::copy_n(unread.begin(), count, out);
    unread = unread.subspan(count);
    return static_cast<int>(count);
  };
  int error = 0;
  GifFileType* gif = DGifOpen(&file, take, &error);
  if (gif == nullptr || DGifSlurp(gif) != GIF_OK) throw std::runtime_error("the GIF is damaged");
  PlayedGif played;
  Image screen(gif->SWidth, gif->SHeight);
  for (int i = 0; i < gif->ImageCount; ++i) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, i, &control);
    const GifImageDesc& area = gif->SavedImages[i].ImageDesc;
    const auto pixel = [&](int at) -> Rgba& {
      return screen[area.Left + at % area.Width, area.Top + at / area.Width];
    };
    for (int at = 0; at < area.Width * area.Height; ++at) {
      const int index = gif->SavedImages[i].RasterBits[at];
      const GifColorType colour = gif->SColorMap->Colors[index];
      if (index != control.TransparentColor)
        pixel(at) = {colour.Red, colour.Green, colour.Blue, 255};
    }
    played.frames.push_back(screen);
    played.delays.push_back(control.DelayTime);
    if (control.DisposalMode != DISPOSE_BACKGROUND) continue;
    for (int at = 0; at < area.Width * area.Height; ++at) pixel(at) = {};
  }
  DGifCloseFile(gif, &error);
  return played;
}

}  // namespace rigwright
