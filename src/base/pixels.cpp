#include "base/pixels.hpp"

#include <utility>

namespace rigwright {
namespace {

class MeanColour {
 public:
  void add(Rgba pixel) {
    red_ += pixel.r;
    green_ += pixel.g;
    blue_ += pixel.b;
    ++count_;
  }

  [[nodiscard]] Rgba clear() const {
    const auto mean = [&](std::uint64_t sum) {
      return static_cast<std::uint8_t>(count_ == 0 ? 0 : sum / count_);
    };
    return {mean(red_), mean(green_), mean(blue_), 0};
  }

 private:
  std::uint64_t red_ = 0, green_ = 0, blue_ = 0, count_ = 0;
};

}  // namespace

PixelBox overlap(const PixelBox& a, const PixelBox& b) {
  const int left = std::max(a.left, b.left), top = std::max(a.top, b.top);
  const int right = std::min(a.left + a.width, b.left + b.width);
  const int bottom = std::min(a.top + a.height, b.top + b.height);
  return right > left && bottom > top ? PixelBox{left, top, right - left, bottom - top}
                                      : PixelBox{};
}

PixelBox joined(const PixelBox& a, const PixelBox& b) {
  const int left = std::min(a.left, b.left), top = std::min(a.top, b.top);
  return {left, top, std::max(a.left + a.width, b.left + b.width) - left,
          std::max(a.top + a.height, b.top + b.height) - top};
}

void bleed_colours(Image& image, int reach) {
  enum class State : std::uint8_t { bare, queued, coloured };
  Grid<State> states(image.width, image.height);
  for (std::size_t i = 0; i < image.cells.size(); ++i) {
    if (image.cells[i].a > 0) states.cells[i] = State::coloured;
  }
  const auto around = [&](int x, int y, State wanted, const auto& visit) {
    for (const auto& [i, j] : {std::pair{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
      if (states.contains(i, j) && states[i, j] == wanted) visit(i, j);
    }
  };
  std::vector<std::pair<int, int>> next;
  const auto queue = [&](int x, int y) {
    states[x, y] = State::queued;
    next.emplace_back(x, y);
  };
  for (int y = 0; image.width > 0 && y < image.height; ++y) {
    const State* row = &states[0, y];
    const State *above = &states[0, std::max(y - 1, 0)],
                *below = &states[0, std::min(y + 1, image.height - 1)];
    for (int x = 0, last = image.width - 1; x <= last; ++x) {
      if (row[x] != State::coloured) continue;
      const bool is_inside = x > 0 && x < last && row[x - 1] == row[x] && row[x + 1] == row[x] &&
                             above[x] == row[x] && below[x] == row[x];
      if (!is_inside) around(x, y, State::bare, queue);
    }
  }

  MeanColour edge;
  for (int step = 0; step < reach; ++step) {
    const std::vector<std::pair<int, int>> ring = std::exchange(next, {});
    for (const auto& [x, y] : ring) {
      MeanColour mean;
      around(x, y, State::coloured, [&](int i, int j) { mean.add(image[i, j]); });
      edge.add(image[x, y] = mean.clear());
    }
    for (const auto& [x, y] : ring) states[x, y] = State::coloured;
    for (const auto& [x, y] : ring) around(x, y, State::bare, queue);
  }
  const Rgba rest = edge.clear();
  for (std::size_t i = 0; i < image.cells.size(); ++i) {
    if (states.cells[i] != State::coloured) image.cells[i] = rest;
  }
}

}  // namespace rigwright
