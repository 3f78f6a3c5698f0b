#include "geometry/trace/checkerboard.hpp"

#include <cstdlib>

#include "geometry/trace/mask.hpp"

namespace rigwright {
namespace {

/// How far compression moves a grey's channels.
constexpr int kGreySlack = 10;

bool is_grey(Rgba pixel) {
  return pixel.a > 0 && std::abs(pixel.r - pixel.g) <= kGreySlack &&
         std::abs(pixel.b - pixel.g) <= kGreySlack;
}

struct Tones {
  int dark = 0, light = 0;

  [[nodiscard]] bool is_dark(int level) const { return 4 * std::abs(level - dark) <= light - dark; }
  [[nodiscard]] bool is_light(int level) const {
    return 4 * std::abs(level - light) <= light - dark;
  }
  [[nodiscard]] bool spans(Rgba pixel) const {
    return is_grey(pixel) && pixel.g >= dark - kGreySlack && pixel.g <= light + kGreySlack;
  }
};

/// The levels of the border's grey pixels, side after side.
std::vector<int> border_greys(const Image& image) {
  std::vector<int> levels;
  const auto take = [&](Rgba pixel) {
    if (is_grey(pixel)) levels.push_back(pixel.g);
  };
  for (const int y : {0, image.height - 1}) {
    for (int x = 0; x < image.width; ++x) take(image[x, y]);
  }
  for (const int x : {0, image.width - 1}) {
    for (int y = 0; y < image.height; ++y) take(image[x, y]);
  }
  return levels;
}

/// Two greys that take turns along most of the border.
std::optional<Tones> chequer_tones(const Image& image) {
  constexpr int kFewestSquares = 16;
  const std::vector<int> levels = border_greys(image);
  if (levels.empty()) return std::nullopt;
  std::vector<int> sorted = levels;
  std::ranges::sort(sorted);
  const Tones tones{sorted[sorted.size() / 4], sorted[3 * sorted.size() / 4]};
  if (tones.light - tones.dark <= kGreySlack) return std::nullopt;

  int matches = 0, squares = 0;
  bool was_dark = false;
  for (const int level : levels) {
    const bool dark = tones.is_dark(level);
    if (!dark && !tones.is_light(level)) continue;
    ++matches;
    if (dark != was_dark) ++squares;
    was_dark = dark;
  }
  const int border = 2 * (image.width + image.height);
  if (3 * matches < 2 * border || squares < kFewestSquares) return std::nullopt;
  return tones;
}

}  // namespace

std::optional<Image> without_checkerboard(const Image& image) {
  const std::optional<Tones> tones = chequer_tones(image);
  if (!tones) return std::nullopt;
  const Mask grey = mask_where(image, [&](Rgba pixel) { return tones->spans(pixel); });

  // Between limbs the chequer shows both tones. An eye or a tooth has only one.
  const Regions patches = find_regions(grey);
  std::vector<std::int64_t> darks(patches.regions.size()), lights(patches.regions.size());
  for (std::size_t i = 0; i < patches.runs.size(); ++i) {
    const PixelRun& run = patches.runs[i];
    for (int x = run.left; x < run.right; ++x) {
      darks[patches.region_of_run[i]] += tones->is_dark(image[x, run.y].g) ? 1 : 0;
      lights[patches.region_of_run[i]] += tones->is_light(image[x, run.y].g) ? 1 : 0;
    }
  }
  Image plain = image;
  const auto level = static_cast<std::uint8_t>(tones->light);
  for (std::size_t i = 0; i < patches.runs.size(); ++i) {
    const std::uint32_t id = patches.region_of_run[i];
    const Region& patch = patches.regions[id];
    if (is_enclosed(patch, grey) && 4 * std::min(darks[id], lights[id]) < patch.area) continue;
    const PixelRun& run = patches.runs[i];
    std::fill_n(&plain[run.left, run.y], run.right - run.left, Rgba{level, level, level, 255});
  }
  return plain;
}

}  // namespace rigwright
