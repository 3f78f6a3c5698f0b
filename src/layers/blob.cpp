#include "layers/blob.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright::layers {
namespace {

constexpr int kBoardSide = 320;
constexpr int kBoardMargin = 2;

bool is_set_at(const Mask& mask, Vec2 place) {
  const int x = static_cast<int>(std::floor(place.x));
  const int y = mask.height - 1 - static_cast<int>(std::floor(place.y));
  return mask.contains(x, y) && mask[x, y] != 0;
}

/// Two cells, one of each, that are about as near as any.
std::pair<Vec2, Vec2> facing_cells(const Blob& a, const Blob& b) {
  const Vec2 on_a = a.nearest_to(b.nearest_to(a.centre));
  return {on_a, b.nearest_to(on_a)};
}

}  // namespace

Board Board::over(const PixelBox& figure, int canvas_height) {
  const int cell = (std::max(figure.width, figure.height) + kBoardSide - 1) / kBoardSide;
  const auto cells = [&](int pixels) { return (pixels + cell - 1) / cell + 2 * kBoardMargin; };
  return {figure.left - kBoardMargin * cell,
          figure.top - kBoardMargin * cell,
          cells(figure.width),
          cells(figure.height),
          cell,
          canvas_height};
}

Vec2 Board::to_rig(Vec2 place) const {
  const Vec2 corner{static_cast<float>(left),
                    static_cast<float>(canvas_height - top - height * cell)};
  return corner + place * static_cast<float>(cell);
}

Blob::Blob(Mask solid) : mask(std::move(solid)), near(mask.width, mask.height) {
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      if (mask[x, y] == 0) continue;
      places.push_back({static_cast<float>(x) + 0.5F, static_cast<float>(mask.height - y) - 0.5F});
      centre += places.back();
      box.add(xyz(places.back()));
      for (int row = std::max(y - 1, 0); row <= std::min(y + 1, mask.height - 1); ++row) {
        paint(near, {row, std::max(x - 1, 0), std::min(x + 2, mask.width)}, 1);
      }
    }
  }
  centre = centre / area();
  reach = 0.5F;
  for (const Vec2 place : places) reach = std::max(reach, distance(place, centre));
}

bool Blob::holds(Vec2 place) const { return is_set_at(mask, place); }
bool Blob::touches(Vec2 place) const { return is_set_at(near, place); }

Vec2 Blob::nearest_to(Vec2 place) const {
  return std::ranges::min(places, {}, [&](Vec2 own) { return dot(own - place, own - place); });
}

Blob blob_of(const Patch& patch, const Board& board) {
  Grid<int> ink(board.width, board.height);
  const int stride = std::max(1, board.cell / 3);
  for (int y = 0; y < patch.image.height; y += stride) {
    for (int x = 0; x < patch.image.width; x += stride) {
      int& most =
          ink[(patch.left + x - board.left) / board.cell, (patch.top + y - board.top) / board.cell];
      most = std::max<int>(most, patch.image[x, y].a);
    }
  }
  // Against its own strongest alpha, so that a translucent wing has a shape too.
  const int strongest = std::ranges::max(ink.cells);
  Mask solid = mask_where(ink, [&](int alpha) { return 2 * alpha > strongest; });
  if (strongest == 0) {
    solid[(patch.left - board.left) / board.cell, (patch.top - board.top) / board.cell] = 1;
  }
  return Blob(std::move(solid));
}

Blob united(std::span<const Blob* const> blobs) {
  Mask all = blobs[0]->mask;
  for (const Blob* blob : blobs.subspan(1)) add_mask(all, blob->mask);
  return Blob(std::move(all));
}

Contact contact_of(const Blob& a, const Blob& b) {
  Contact contact;
  if (distance(a.centre, b.centre) > a.reach + b.reach + 2) return contact;
  for (const Vec2 place : a.places) {
    if (!b.touches(place)) continue;
    ++contact.area;
    contact.centre += place;
  }
  contact.centre = contact.centre / std::max(contact.area, 1.0F);
  return contact;
}

Vec2 meeting_place(const Blob& a, const Blob& b) {
  const Contact one = contact_of(a, b), other = contact_of(b, a);
  if (one.area > 0) return (one.centre + other.centre) / 2;
  const auto [on_a, on_b] = facing_cells(a, b);
  return (on_a + on_b) / 2;
}

float gap_between(const Blob& a, const Blob& b) {
  if (contact_of(a, b).area > 0) return 0;
  const auto [on_a, on_b] = facing_cells(a, b);
  return distance(on_a, on_b);
}

}  // namespace rigwright::layers
