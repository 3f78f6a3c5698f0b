#include "layers/piece.hpp"

#include <algorithm>
#include <bit>

#include "base/fields.hpp"
#include "document/creature.hpp"
#include "formats/layers/patch.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "geometry/triangulate/figure_mesh.hpp"

namespace rigwright::layers {
namespace {

/// Clear pixels round a picture, so that its edge stays smooth as it turns, in any engine.
constexpr int kClearRim = 2;
/// A larger layer is traced more coarsely.
constexpr int kTracedSide = 512;
constexpr std::uint8_t kLeastSeenAlpha = 2;
/// Edges across the canvas, and the fewest across a layer.
constexpr float kEdgesAcrossCanvas = 48;
constexpr float kEdgesAcrossLayer = 8;

/// Each cell in which, or beside which, anything shows.
Mask seen_cells(const Image& image, int cell, std::uint8_t least_alpha) {
  Mask seen((image.width + cell - 1) / cell, (image.height + cell - 1) / cell);
  for (int y = 1; y + 1 < image.height; ++y) {
    const Rgba* row = &image[0, y];
    for (int x = 1; x + 1 < image.width; ++x) {
      if (row[x].a < least_alpha) continue;
      const int start = x;
      while (x + 2 < image.width && row[x + 1].a >= least_alpha) ++x;
      for (int line = (y - 1) / cell; line <= (y + 1) / cell; ++line) {
        paint(seen, {line, (start - 1) / cell, (x + 1) / cell + 1}, 1);
      }
    }
  }
  return seen;
}

/// The layer's own, after its group's where layers in other groups have it too.
std::string piece_name(const Document& document, std::span<const std::string> path) {
  std::string name = path.empty() ? "" : label_of(path.back());
  const auto is_twin = [&](const KeptLayer& other) {
    return !other.path.empty() && !std::ranges::equal(other.path, path) &&
           label_of(other.path.back()) == name;
  };
  if (path.size() > 1 && std::ranges::any_of(document.artwork->layers, is_twin)) {
    name = text("{} {}", label_of(path[path.size() - 2]), name);
  }
  if (name.empty()) name = "layer";
  const Node* rival = document.find(name);
  return unused_name(document, rival && !rival->as<Mesh>() ? name + "_art" : name);
}

}  // namespace

Vec2 to_art_space(const Artwork& artwork, Vec2 on_canvas) {
  return artwork.origin +
         Vec2{on_canvas.x, static_cast<float>(artwork.height) - on_canvas.y} * artwork.pixel;
}

Vec2 to_canvas(const Artwork& artwork, Vec2 in_art_space) {
  const Vec2 up = (in_art_space - artwork.origin) / artwork.pixel;
  return {up.x, static_cast<float>(artwork.height) - up.y};
}

Affine art_to_picture(const Artwork& artwork) {
  const float scale = 1 / artwork.pixel;
  return {{{scale, 0, 0}, {0, scale, 0}, {0, 0, 1}}, xyz(artwork.origin * -scale)};
}

Patch framed(const Patch& patch, const PixelBox& box) {
  Patch frame{box.left, box.top, Image(box.width, box.height)};
  const PixelBox both = overlap(patch.box(), box);
  for (int y = both.top; y < both.top + both.height; ++y) {
    std::copy_n(&patch.image[both.left - patch.left, y - patch.top], both.width,
                &frame.image[both.left - box.left, y - box.top]);
  }
  return frame;
}

std::string fingerprint_of(const Image& image) {
  // FNV-1a, a pixel at a time, with a turn that lets high bits reach the low ones.
  std::uint64_t hash = 0xCBF29CE484222325 ^ static_cast<std::uint64_t>(image.width);
  for (const Rgba pixel : image.cells) {
    hash = std::rotl(hash ^ (pixel.a == 0 ? 0 : std::bit_cast<std::uint32_t>(pixel)), 23) *
           0x100000001B3;
  }
  return text("{:016x}", hash);
}

KeptLayer record_of(const Sheet& sheet) {
  const Patch& pixels = sheet.pixels();
  return {.path = sheet.layer->path,
          .id = sheet.layer->id,
          .left = pixels.left,
          .top = pixels.top,
          .width = static_cast<std::uint32_t>(pixels.image.width),
          .height = static_cast<std::uint32_t>(pixels.image.height),
          .fingerprint = text("{} {} {:.3f}", fingerprint_of(pixels.image),
                              name_of(sheet.layer->blend), sheet.layer->opacity),
          .visible = sheet.layer->shown,
          .mode = LayerMode::ignored};
}

Result<Piece> make_piece(const Patch& patch, const Artwork& artwork) {
  const int extent = std::max(patch.image.width, patch.image.height);
  const int cell = (extent + kTracedSide - 1) / kTracedSide;
  const auto padded = [&](int size) { return (size + 2 * kClearRim + cell - 1) / cell * cell; };
  const Patch frame = framed(patch, {patch.left - kClearRim, patch.top - kClearRim,
                                     padded(patch.image.width), padded(patch.image.height)});
  Mask seen = seen_cells(frame.image, cell, kLeastSeenAlpha);
  if (!std::ranges::contains(seen.cells, 1)) std::ranges::fill(seen.cells, 1);
  const float spacing =
      std::min(static_cast<float>(std::max(artwork.width, artwork.height)) / kEdgesAcrossCanvas,
               static_cast<float>(extent) / kEdgesAcrossLayer);
  RW_ASSIGN(FlatMesh flat, mesh_figure(seen, 0, spacing / static_cast<float>(cell)));

  Piece piece{.picture = {.width = static_cast<std::uint32_t>(frame.image.width),
                          .height = static_cast<std::uint32_t>(frame.image.height)},
              .geometry = {.triangles = std::move(flat.triangles)}};
  const Vec2 size{static_cast<float>(frame.image.width), static_cast<float>(frame.image.height)};
  const Vec2 corner{static_cast<float>(frame.left), static_cast<float>(frame.top)};
  for (const Vec2 point : flat.points) {
    const Vec2 up = point * static_cast<float>(cell);
    const Vec2 in_picture{up.x, size.y - up.y};
    piece.geometry.positions.push_back(xyz(to_art_space(artwork, corner + in_picture)));
    piece.geometry.uvs.push_back({in_picture.x / size.x, in_picture.y / size.y});
  }
  RW_ASSIGN(piece.picture.file, encode_png(frame.image));
  return piece;
}

NodeId root_of(const Document& document) {
  if (document.creature->exists()) return document.creature->root;
  const Node* root = document.find("root");
  return root ? root->id : NodeId::none;
}

Affine art_to_world(const Document& document) {
  for (const KeptLayer& layer : document.artwork->layers) {
    for (const NodeId id : layer.meshes) {
      const Node* node = document.find(id);
      const Mesh* mesh = node ? node->as<Mesh>() : nullptr;
      if (mesh && node->parent == root_of(document)) return document.rest_world(id);
    }
  }
  return art_to_picture(*document.artwork);
}

NodeId add_piece(Document& document, Piece piece, std::span<const std::string> path) {
  const std::string name = piece_name(document, path);

  // It is filtered as the rest of the art is.
  Material material{.name = name, .picture = static_cast<std::uint32_t>(document.pictures.size())};
  if (!document.materials.empty()) material.filter = document.materials[0].filter;
  piece.picture.name = name;
  document.pictures.push_back(std::move(piece.picture));
  const Primitive primitive{.geometry = std::move(piece.geometry),
                            .material = static_cast<std::uint32_t>(document.materials.size())};
  document.materials.push_back(std::move(material));

  Node node{.name = name, .parent = root_of(document), .role = Mesh{.primitives = {primitive}}};
  node.set_local(inverse(document.rest_world(node.parent)).value_or(Affine{}) *
                 art_to_world(document));
  return document.add(std::move(node));
}

void set_look(Material& material, const Sheet& sheet) {
  material.colour.w = sheet.layer->opacity;
  material.blend = sheet.layer->blend;
}

}  // namespace rigwright::layers
