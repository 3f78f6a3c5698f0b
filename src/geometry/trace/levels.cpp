#include "geometry/trace/levels.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <span>

#include "base/pixels.hpp"

namespace rigwright {
namespace {

/// Makes each value the greatest of `window` that lie `stride` apart from it on, in windows that
/// double.
void take_maxima(std::span<float> values, std::size_t stride, int window) {
  using Four = float __attribute__((vector_size(16)));
  for (int covered = 1; covered < window;) {
    const int step = std::min(covered, window - covered);
    const std::size_t ahead = step * stride;
    std::size_t i = 0;
    for (Four own, other; i + ahead + 4 <= values.size(); i += 4) {
      std::memcpy(&own, &values[i], sizeof own);
      std::memcpy(&other, &values[i + ahead], sizeof other);
      own = own < other ? other : own;
      std::memcpy(&values[i], &own, sizeof own);
    }
    for (; i + ahead < values.size(); ++i) values[i] = std::max(values[i], values[i + ahead]);
    covered += step;
  }
}

/// The greatest of the square round each cell.
Grid<float> square_maxima(const Grid<float>& levels, int radius) {
  Grid<float> padded(levels.width + 2 * radius, levels.height + 2 * radius,
                     std::numeric_limits<float>::lowest());
  paste(levels, radius, radius, padded);
  take_maxima(padded.cells, 1, 2 * radius + 1);
  take_maxima(padded.cells, padded.width, 2 * radius + 1);
  return cropped(padded, {0, 0, levels.width, levels.height});
}

}  // namespace

Grid<float> without_dark_lines(Grid<float> levels, int radius) {
  // The least of the maxima is the negated greatest of their negations.
  for (int pass = 0; pass < 2; ++pass) {
    levels = square_maxima(levels, radius);
    for (float& level : levels.cells) level = -level;
  }
  return levels;
}

Grid<float> softened(const Grid<float>& levels) {
  const int last_x = levels.width - 1, last_y = levels.height - 1;
  const auto blurred = [](float before, float own, float after) {
    return (before + after + 2 * own) / 4;
  };
  Grid<float> across(levels.width, levels.height), soft(levels.width, levels.height);
  const PixelBox all{0, 0, levels.width, levels.height};
  for_each_pixel(all, [&](int x, int y) {
    across[x, y] =
        blurred(levels[std::max(x - 1, 0), y], levels[x, y], levels[std::min(x + 1, last_x), y]);
  });
  for_each_pixel(all, [&](int x, int y) {
    soft[x, y] =
        blurred(across[x, std::max(y - 1, 0)], across[x, y], across[x, std::min(y + 1, last_y)]);
  });
  return soft;
}

}  // namespace rigwright
