#include "raster/texture.hpp"

#include <algorithm>

namespace rigwright::raster {
namespace {

/// The texels of a row or column that one texel of the next level covers, and how much of each.
struct Footprint {
  std::array<int, 3> index;
  std::array<float, 3> weight;
};

Footprint footprint(int i, int size) {
  if (size == 1) return {{0, 0, 0}, {1, 0, 0}};
  if (size % 2 == 0) return {{2 * i, 2 * i + 1, 2 * i + 1}, {0.5F, 0.5F, 0}};
  const int half = size / 2;
  const auto whole = static_cast<float>(size);
  return {{2 * i, 2 * i + 1, 2 * i + 2}, {(half - i) / whole, half / whole, (i + 1) / whole}};
}

Grid<Texel> halved(const Grid<Texel>& level) {
  Grid<Texel> next(std::max(level.width / 2, 1), std::max(level.height / 2, 1));
  std::vector<Float4> row(level.width);
  for (int y = 0; y < next.height; ++y) {
    const Footprint down = footprint(y, level.height);
    for (int x = 0; x < level.width; ++x) {
      row[x] = widened(level[x, down.index[0]]) * down.weight[0] +
               widened(level[x, down.index[1]]) * down.weight[1] +
               widened(level[x, down.index[2]]) * down.weight[2];
    }
    for (int x = 0; x < next.width; ++x) {
      const Footprint across = footprint(x, level.width);
      const Float4 mean = row[across.index[0]] * across.weight[0] +
                          row[across.index[1]] * across.weight[1] +
                          row[across.index[2]] * across.weight[2] + 0.5F;
      for (int c = 0; c < 4; ++c) next[x, y][c] = static_cast<std::uint16_t>(mean[c]);
    }
  }
  return next;
}

bool ignores_alpha(const Material& material) { return material.alpha == AlphaMode::opaque; }

}  // namespace

Texture make_texture(const Image& picture, bool opaque) {
  if (picture.cells.empty()) return {};
  Texture levels;
  levels.emplace_back(picture.width, picture.height);
  std::ranges::transform(picture.cells, levels[0].cells.begin(), [opaque](Rgba p) {
    const auto times_alpha = [alpha = opaque ? 255 : p.a](int value) {
      return static_cast<std::uint16_t>(value * alpha);
    };
    return Texel{times_alpha(p.r), times_alpha(p.g), times_alpha(p.b), times_alpha(255)};
  });
  while (levels.back().cells.size() > 1) levels.push_back(halved(levels.back()));
  return levels;
}

Textures::Textures(std::span<const Surface> surfaces, std::vector<Image> pictures)
    : textures_(pictures.size()) {
  std::vector<std::array<bool, 2>> needed(pictures.size());
  for (const Surface& surface : surfaces) {
    const auto& picture = surface.material.picture;
    if (picture && *picture < needed.size())
      needed[*picture][ignores_alpha(surface.material)] = true;
  }
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const Image picture = std::move(pictures[i]);
    for (const bool opaque : {false, true}) {
      if (needed[i][opaque]) textures_[i][opaque] = make_texture(picture, opaque);
    }
  }
}

const Texture* Textures::of(const Material& material) const {
  if (!material.picture || *material.picture >= textures_.size()) return nullptr;
  const Texture& texture = textures_[*material.picture][ignores_alpha(material)];
  return texture.empty() ? nullptr : &texture;
}

}  // namespace rigwright::raster
