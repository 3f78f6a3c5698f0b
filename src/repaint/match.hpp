#pragma once

#include <optional>
#include <span>
#include <vector>

#include "document/artwork.hpp"
#include "layers/resample.hpp"

namespace rigwright::layers {

struct Matching {
  /// From the old canvas to the new: that on which most of the art stands still.
  CanvasMap map;
  /// For each new layer, the old one that it is.
  std::vector<std::optional<std::size_t>> origins;
};

/// Knows a layer by its pixels, its path, its name, its id and its place; any one may be enough.
[[nodiscard]] Matching match_layers(const Artwork& before, const Artwork& after);

[[nodiscard]] PixelBox box_of(const KeptLayer& layer);

/// The two halves of its fingerprint: the hash of its pixels, and how they blend.
[[nodiscard]] std::string_view pixels_of(const KeptLayer& layer);
[[nodiscard]] std::string_view look_of(const KeptLayer& layer);

/// How far the old layer's box, carried by `map`, is from the new one's at its worst edge.
[[nodiscard]] float misfit(const PixelBox& before, const PixelBox& after, const CanvasMap& map);

/// How far a layer was moved on the new canvas, beyond `map`. One that only grew or shrank was not.
[[nodiscard]] Vec2 movement(const PixelBox& before, const PixelBox& after, const CanvasMap& map);

/// For each new layer, whether it is one of the fewest that must have moved in the stack.
[[nodiscard]] std::vector<bool> restacked(std::span<const std::optional<std::size_t>> origins);

}  // namespace rigwright::layers
