#pragma once

#include "layers/piece.hpp"
#include "layers/resample.hpp"

namespace rigwright::layers {

[[nodiscard]] std::uint32_t picture_of(const Document& document, NodeId piece);

/// A piece's picture, where it lies on the artwork's canvas.
[[nodiscard]] Result<Patch> shown_pixels(const Document& document, NodeId piece, const Host& host);

struct Repainting {
  /// Where the old picture was, and what carries it from there to the new canvas.
  PixelBox was;
  CanvasMap map;
  /// The new picture, on the new canvas.
  const Patch* pixels = nullptr;
  /// The old picture, carried there. The mesh grows to cover what is new beside this.
  const Patch* old_pixels = nullptr;
};

/// Replaces the picture that `piece` shows, also for other meshes that show it. The artwork must
/// describe the new canvas already.
[[nodiscard]] Result<> replace_pixels(Document& document, NodeId piece,
                                      const Repainting& repainting, const Host& host);

/// The share of their visible pixels that differ by more than rescaling would make them.
[[nodiscard]] float changed_share(const Patch& a, const Patch& b);

/// Of a rescaled picture's pixels, the share that may differ in one that was not repainted.
inline constexpr float kResamplingNoise = 0.004F;

}  // namespace rigwright::layers
