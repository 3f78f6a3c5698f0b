#pragma once

#include <algorithm>

#include "base/image.hpp"

namespace rigwright {

/// A rectangle of pixels, from a picture's top left.
struct PixelBox {
  int left = 0, top = 0, width = 0, height = 0;

  friend bool operator==(const PixelBox&, const PixelBox&) = default;
};

/// All zeros if they do not meet.
[[nodiscard]] PixelBox overlap(const PixelBox& a, const PixelBox& b);

/// The least box round both.
[[nodiscard]] PixelBox joined(const PixelBox& a, const PixelBox& b);

template <class Visit>
void for_each_pixel(const PixelBox& box, const Visit& visit) {
  for (int y = box.top; y < box.top + box.height; ++y) {
    for (int x = box.left; x < box.left + box.width; ++x) visit(x, y);
  }
}

/// The least box that holds each pixel of `box` for which `shows(x, y)`; all zeros if none does.
template <class Shows>
[[nodiscard]] PixelBox bounds_where(const PixelBox& box, const Shows& shows) {
  int left = box.left + box.width, right = box.left, top = 0, bottom = 0;
  for (int y = box.top; y < box.top + box.height; ++y) {
    int first = box.left, end = box.left + box.width;
    while (first < end && !shows(first, y)) ++first;
    if (first == end) continue;
    while (!shows(end - 1, y)) --end;
    if (right <= left) top = y;
    bottom = y + 1;
    left = std::min(left, first);
    right = std::max(right, end);
  }
  return right > left ? PixelBox{left, top, right - left, bottom - top} : PixelBox{};
}

/// The same over a whole picture, but never less than a pixel, since no format has empty pictures.
template <class Shows>
[[nodiscard]] PixelBox crop_where(int width, int height, const Shows& shows) {
  const PixelBox box = bounds_where({0, 0, width, height}, shows);
  return box.width > 0 ? box : PixelBox{0, 0, 1, 1};
}

/// `box` lies within the grid.
template <class T>
[[nodiscard]] Grid<T> cropped(const Grid<T>& grid, const PixelBox& box) {
  Grid<T> piece(box.width, box.height);
  for (int y = 0; box.width > 0 && y < box.height; ++y)
    std::copy_n(&grid[box.left, box.top + y], box.width, &piece[0, y]);
  return piece;
}

/// Copies all of `piece`, which fits, with its top left at `x` and `y`.
template <class T>
void paste(const Grid<T>& piece, int x, int y, Grid<T>& onto) {
  for (int row = 0; piece.width > 0 && row < piece.height; ++row)
    std::copy_n(&piece[0, row], piece.width, &onto[x, y + row]);
}

/// Spreads colour `reach` pixels into the clear ones, which stay clear, and gives the rest the mean
/// colour of the edge. Engines filter colour and alpha apart, and would otherwise draw a dark halo.
void bleed_colours(Image& image, int reach);

}  // namespace rigwright
