#include "repaint/pixels.hpp"

#include <algorithm>
#include <cmath>

#include "formats/layers/patch.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "geometry/trace/colour.hpp"
#include "layers/binding.hpp"
#include "repaint/skirt.hpp"

namespace rigwright::layers {
namespace {

constexpr std::uint8_t kLeastNewAlpha = 8;
/// Rescaling spreads a faint fringe, which is no new paint.
constexpr std::uint8_t kLeastRescaledAlpha = 96;
constexpr int kSkirtSide = 768;
/// How far from its picture a mesh's texture coordinates are followed, in pictures.
constexpr float kFarthestUv = 2;

Vec2 on_canvas(const PixelBox& box, Vec2 uv) {
  return {static_cast<float>(box.left) + uv.x * static_cast<float>(box.width),
          static_cast<float>(box.top) + uv.y * static_cast<float>(box.height)};
}

Vec2 in_box(const PixelBox& box, Vec2 place) {
  return {(place.x - static_cast<float>(box.left)) / static_cast<float>(box.width),
          (place.y - static_cast<float>(box.top)) / static_cast<float>(box.height)};
}

/// The box round the new pixels and the old mesh, with a clear margin, and the side of the cells
/// in which the mesh's skirt is traced.
std::pair<PixelBox, int> frame_round(const Repainting& repainting, const Geometry& geometry) {
  Box box;
  box.add(xyz(on_canvas(repainting.pixels->box(), {0, 0})));
  box.add(xyz(on_canvas(repainting.pixels->box(), {1, 1})));
  const auto held = [](float uv) { return std::clamp(uv, -kFarthestUv, 1 + kFarthestUv); };
  for (const Vec2 uv : geometry.uvs)
    box.add(xyz(repainting.map(on_canvas(repainting.was, {held(uv.x), held(uv.y)}))));
  const int cell = 1 + static_cast<int>(std::max(box.size().x, box.size().y)) / kSkirtSide;
  const auto cells = [&](float size) { return (static_cast<int>(size) / cell + 10) * cell; };
  return {{static_cast<int>(std::floor(box.low.x)) - 4 * cell,
           static_cast<int>(std::floor(box.low.y)) - 4 * cell, cells(box.size().x),
           cells(box.size().y)},
          cell};
}

/// What the user cut from the mesh by hand stays cut, so only pixels that were clear count.
Mask new_cells(const Patch& frame, const Repainting& repainting, int cell) {
  const Patch& old = *repainting.old_pixels;
  const std::uint8_t least = repainting.map.scale == 1 ? kLeastNewAlpha : kLeastRescaledAlpha;
  Mask wanted(frame.image.width / cell, frame.image.height / cell);
  for_each_pixel(frame.box(), [&](int x, int y) {
    if (pixel_at(frame, x, y).a >= least && pixel_at(old, x, y).a < 2 * kLeastNewAlpha) {
      wanted[(x - frame.left) / cell, (y - frame.top) / cell] = 1;
    }
  });
  return wanted;
}

/// Where a piece's picture lies on the artwork's canvas.
PixelBox picture_box(const Document& document, NodeId piece) {
  const Picture& picture = document.pictures[picture_of(document, piece)];
  PixelBox box{0, 0, static_cast<int>(picture.width), static_cast<int>(picture.height)};
  const Geometry& geometry = *piece_at(document, piece)->primitives[0].geometry;
  std::vector<Vec2> corners;
  for (std::size_t v = 0; v < geometry.positions.size(); ++v) {
    corners.push_back(to_canvas(*document.artwork, xy(geometry.positions[v])) -
                      on_canvas(box, geometry.uvs[v]));
  }
  // By the median, as some vertices may have been pulled about with their art.
  const auto median = [&](float Vec2::* axis) {
    std::ranges::nth_element(corners, corners.begin() + std::ssize(corners) / 2, {}, axis);
    return static_cast<int>(
        std::lround(std::clamp(corners[corners.size() / 2].*axis, -1e6F, 1e6F)));
  };
  box.left = median(&Vec2::x);
  box.top = median(&Vec2::y);
  return box;
}

}  // namespace

std::uint32_t picture_of(const Document& document, NodeId piece) {
  return document.materials[piece_at(document, piece)->primitives[0].material.value_or(0)]
      .picture.value_or(0);
}

Result<Patch> shown_pixels(const Document& document, NodeId piece, const Host& host) {
  const PixelBox box = picture_box(document, piece);
  const Picture& picture = document.pictures[picture_of(document, piece)];
  RW_ASSIGN(Image image, within(text("the rig's picture {}", in_quotes(picture.name)),
                                host.decode_image(*picture.file)));
  return Patch{box.left, box.top, std::move(image)};
}

Result<> replace_pixels(Document& document, NodeId piece, const Repainting& repainting,
                        const Host& host) {
  const std::uint32_t index = picture_of(document, piece);
  const auto [box, cell] =
      frame_round(repainting, *piece_at(document, piece)->primitives[0].geometry);
  RW_TRY(host.limits.check(&Limits::pixels, static_cast<std::uint64_t>(box.width) * box.height));
  const Patch frame = framed(*repainting.pixels, box);
  Picture& picture = document.pictures[index];
  picture = {.name = picture.name,
             .width = static_cast<std::uint32_t>(box.width),
             .height = static_cast<std::uint32_t>(box.height)};
  RW_ASSIGN(picture.file, encode_png(frame.image));

  const Mask wanted = new_cells(frame, repainting, cell);
  const Vec2 cells{static_cast<float>(wanted.width), static_cast<float>(wanted.height)};
  for (Node& node : document.nodes) {
    if (!piece_at(document, node.id) || picture_of(document, node.id) != index) continue;
    Mesh& mesh = *node.as<Mesh>();
    std::vector<Vec2> points;
    for (Vec2& uv : mesh.primitives[0].geometry.edit().uvs) {
      uv = in_box(box, repainting.map(on_canvas(repainting.was, uv)));
      points.push_back({uv.x * cells.x, (1 - uv.y) * cells.y});
    }
    // A copy of a limb shows the same picture from another place.
    const PixelBox place = picture_box(document, node.id);
    RW_TRY(within(in_quotes(node.name), add_skirt(mesh, points, wanted, [&](Vec2 point) {
                    const Vec2 uv{point.x / cells.x, 1 - point.y / cells.y};
                    return std::pair(to_art_space(*document.artwork, on_canvas(place, uv)), uv);
                  })));
  }
  return {};
}

float changed_share(const Patch& a, const Patch& b) {
  // A pixel is the same if it lies within what its neighbours on the other side span.
  constexpr int kSlack = 12;
  const auto channels = [](Rgba p) {
    return std::array{p.r * p.a / 255, p.g * p.a / 255, p.b * p.a / 255, int{p.a}};
  };
  double seen = 0, changed = 0;
  for (const auto& [one, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
    for_each_pixel(one->box(), [&](int x, int y) {
      const Rgba pixel = pixel_at(*one, x, y), twin = pixel_at(*other, x, y);
      if (pixel.a < 64) return;
      ++seen;
      if (contrast(pixel, twin) + std::abs(pixel.a - twin.a) <= kSlack) return;
      const std::array own = channels(pixel);
      std::array low{255, 255, 255, 255}, high{0, 0, 0, 0};
      for_each_pixel({x - 2, y - 2, 5, 5}, [&](int u, int v) {
        const std::array near = channels(pixel_at(*other, u, v));
        for (std::size_t c = 0; c < 4; ++c)
          std::tie(low[c], high[c]) =
              std::pair(std::min(low[c], near[c]), std::max(high[c], near[c]));
      });
      bool is_within = true;
      for (std::size_t c = 0; c < 4; ++c)
        is_within = is_within && own[c] >= low[c] - kSlack && own[c] <= high[c] + kSlack;
      changed += is_within ? 0 : 1;
    });
  }
  return static_cast<float>(changed / std::max(seen, 1.0));
}

}  // namespace rigwright::layers
