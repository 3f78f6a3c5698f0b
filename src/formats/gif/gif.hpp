#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/bytes.hpp"
#include "base/image.hpp"
#include "base/limits.hpp"
#include "base/result.hpp"

namespace rigwright {

/// Frames of one size, drawn when they are needed.
struct GifMovie {
  int width = 0;
  int height = 0;
  /// How long each frame is shown, in hundredths of a second. Viewers slow down any under 2.
  std::vector<std::uint16_t> delays;
  /// Draws `count` frames from `first`. They are asked for in order, and then those that did not
  /// fit in memory once more.
  std::function<Result<std::vector<Image>>(std::size_t first, std::size_t count)> draw;
};

struct GifOptions {
  int threads = 0;
  Limits limits;
  /// Bytes of frames to keep between choosing the palette and using it.
  std::size_t memory = 64U << 20;
  /// Told the share of the work that is done, from 0 to 1.
  std::function<void(double)> progress;
};

/// A GIF that repeats for ever, with one palette chosen from all of its frames. Each pixel is
/// opaque or clear, as `gif::runs_of` decides. The bytes do not depend on `threads` or `memory`.
[[nodiscard]] Result<Bytes> encode_gif(const GifMovie& movie, const GifOptions& options = {});

}  // namespace rigwright
