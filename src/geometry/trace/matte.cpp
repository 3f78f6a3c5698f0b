#include "geometry/trace/matte.hpp"

#include <utility>

namespace rigwright {
namespace {

/// A pixel with more of the figure in it than this is solid.
constexpr float kSolidShare = 0.94F;

/// How far a mixed colour may be from the line between its two sources: a share of that line's
/// length, and some levels.
constexpr float kStrayShare = 0.2F;
constexpr float kStrayLevels = 4;

/// The widest soft edge, in pixels. Large pictures have often been enlarged.
int widest_edge(const Image& image) { return 3 + std::max(image.width, image.height) / 400; }

template <class Cell, class Visit>
void for_neighbours(const Grid<Cell>& grid, int x, int y, Visit visit) {
  for (int j = std::max(y - 1, 0); j < std::min(y + 2, grid.height); ++j) {
    for (int i = std::max(x - 1, 0); i < std::min(x + 2, grid.width); ++i) visit(i, j);
  }
}

/// Solves `pixel = alpha * colour + (1 - alpha) * background`. Returns false for a solid pixel.
bool unmix_pixel(const Image& image, const Backdrop& backdrop, int x, int y, Rgba& out) {
  const Vec3 background = backdrop.at(x, y);
  const Vec3 seen = levels_of(image[x, y]) - background;
  const Vec3 solid = solid_colour(image, backdrop, x, y) - background;
  const float alpha = std::max(dot(seen, solid) / std::max(dot(solid, solid), 1.0F), 0.0F);
  if (alpha > kSolidShare || seen == solid) return false;
  // Dividing by a small alpha magnifies noise, so faint pixels lean on their solid neighbour.
  const Vec3 colour = background + solid * (1 - alpha) + seen;
  out = with_levels(colour, to_level(alpha * out.a));
  return true;
}

}  // namespace

Vec3 solid_colour(const Image& image, const Backdrop& backdrop, int x, int y) {
  const Vec3 background = backdrop.at(x, y);
  const Vec3 seen = levels_of(image[x, y]) - background;
  float reached = length(seen);
  for (int step = 0; step < widest_edge(image); ++step) {
    const float before = reached;
    const int from_x = x, from_y = y;
    for_neighbours(image, from_x, from_y, [&](int i, int j) {
      const Vec3 offer = levels_of(image[i, j]) - background;
      const float size = length(offer);
      if (size <= reached || size * kSolidShare <= before) return;
      if (length(cross(seen, offer)) > size * (kStrayShare * size + kStrayLevels)) return;
      reached = size;
      x = i;
      y = j;
    });
    if (reached == before) break;
  }
  return levels_of(image[x, y]);
}

void unmix_edge(const Image& image, const Backdrop& backdrop, const Mask& figure, Image& cut) {
  Mask waiting = figure;
  std::vector<std::pair<int, int>> layer;
  const auto take = [&](int x, int y) {
    if (std::exchange(waiting[x, y], 0)) layer.emplace_back(x, y);
  };
  for (int y = 0; y < figure.height; ++y) {
    const int above = std::max(y - 1, 0), below = std::min(y + 1, figure.height - 1);
    for (int x = 0; x < figure.width; ++x) {
      if (!figure[x, y]) continue;
      const int left = std::max(x - 1, 0), right = std::min(x + 1, figure.width - 1);
      if (!(figure[left, y] && figure[right, y] && figure[x, above] && figure[x, below])) {
        take(x, y);
      }
    }
  }
  for (int depth = 0; depth < widest_edge(image); ++depth) {
    for (const auto& [x, y] : std::exchange(layer, {})) {
      if (unmix_pixel(image, backdrop, x, y, cut[x, y])) for_neighbours(figure, x, y, take);
    }
  }
}

}  // namespace rigwright
