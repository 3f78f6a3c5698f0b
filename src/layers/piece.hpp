#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "document/artwork.hpp"
#include "document/document.hpp"
#include "layers/stack.hpp"

namespace rigwright::layers {

/// What the host supplies. Its decoder may be called from several threads at once.
struct Host {
  std::function<Result<Image>(ByteView)> decode_image;
  Limits limits;
  int threads = 0;
};

/// A corner of a canvas pixel, counted from the top left, in the art space; and back.
[[nodiscard]] Vec2 to_art_space(const Artwork& artwork, Vec2 on_canvas);
[[nodiscard]] Vec2 to_canvas(const Artwork& artwork, Vec2 in_art_space);

/// From the art space to the canvas, counted from its bottom left.
[[nodiscard]] Affine art_to_picture(const Artwork& artwork);

/// The part of `patch` in `box`, which is clear where it goes past the patch.
[[nodiscard]] Patch framed(const Patch& patch, const PixelBox& box);

/// A hash of an image's size and pixels.
[[nodiscard]] std::string fingerprint_of(const Image& image);

/// What is remembered of a sheet, without its meshes and its file.
[[nodiscard]] KeptLayer record_of(const Sheet& sheet);

/// A layer's picture, with a clear rim, and a snug mesh for it in the art space.
struct Piece {
  Picture picture;
  Geometry geometry;
};

[[nodiscard]] Result<Piece> make_piece(const Patch& patch, const Artwork& artwork);

/// Adds a piece under `root`, with a material of its own, as a mesh that is not yet bound. It is
/// named after the layer at `path`, so far as that name is free.
NodeId add_piece(Document& document, Piece piece, std::span<const std::string> path);

/// Gives a layer's material the opacity and the blend mode of its sheet.
void set_look(Material& material, const Sheet& sheet);

/// The node that pieces hang from: `root`, or none if the user has removed that.
[[nodiscard]] NodeId root_of(const Document& document);

/// From the art space to the world, at rest.
[[nodiscard]] Affine art_to_world(const Document& document);

}  // namespace rigwright::layers
