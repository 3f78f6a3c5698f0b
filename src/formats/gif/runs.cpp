#include "formats/gif/runs.hpp"

#include <algorithm>

#include "formats/gif/bayer.hpp"

namespace rigwright::gif {
namespace {

constexpr int kFaintestShown = 12, kHalfOpaque = 128, kNearlyOpaque = 192;

int alpha_or_clear(const Image& image, int x, int y) {
  return image.contains(x, y) ? image[x, y].a : 0;
}

/// Whether alpha peaks here, and falls away within two steps to both sides.
bool is_crest(const Image& image, int x, int y, int dx, int dy) {
  const auto at = [&](int step) { return alpha_or_clear(image, x + step * dx, y + step * dy); };
  return at(0) > at(-1) && at(0) >= at(1) && 2 * std::max(at(-2), at(2)) < at(0);
}

/// For a pixel that is less than half opaque.
bool shows_though_faint(const Image& image, int x, int y) {
  const int alpha = image[x, y].a;
  int least = alpha, most = alpha;
  for (const int reach : {1, 2, 3}) {
    for (int i = 0; i < 9; ++i) {
      const int other = alpha_or_clear(image, x + reach * (i % 3 - 1), y + reach * (i / 3 - 1));
      least = std::min(least, other);
      most = std::max(most, other);
    }
  }
  const bool beside_solid = most >= kNearlyOpaque;
  if (!beside_solid && (is_crest(image, x, y, 1, 0) || is_crest(image, x, y, 0, 1))) return true;
  const bool is_edge = most >= kHalfOpaque && 4 * least <= alpha;
  return !is_edge && alpha > 4 * kBayer[y & 7][x & 7] + 2;
}

}  // namespace

std::vector<Run> runs_of(const Image& image) {
  constexpr std::uint32_t kClear = 1U << 24;
  constexpr int kLongest = 127;
  const auto shown = [&](int x, int y) -> std::uint32_t {
    const Rgba p = image[x, y];
    const bool shows =
        p.a >= kHalfOpaque || (p.a >= kFaintestShown && shows_though_faint(image, x, y));
    return shows ? p.r | p.g << 8 | p.b << 16 : kClear;
  };
  std::vector<Run> runs;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width;) {
      const std::uint32_t value = shown(x, y);
      const int start = x++;
      const int end = std::min(image.width, start + kLongest);
      while (x < end && shown(x, y) == value) ++x;
      runs.push_back({value % kClear, value == kClear, static_cast<std::uint32_t>(x - start)});
    }
  }
  runs.shrink_to_fit();
  return runs;
}

}  // namespace rigwright::gif
