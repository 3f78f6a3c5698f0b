#pragma once

#include "raster/colour.hpp"
#include "raster/sampler.hpp"
#include "runtime/material.hpp"

namespace rigwright::raster {

/// What black fades to under the colours of weights: enough to tell what each lies on.
inline constexpr float kFadedBlack = 0.68F;

/// How the triangles of one draw are coloured.
struct Paint {
  /// Its texture may be null, which reads as white.
  Sampler sampler;
  /// The material's: linear and straight.
  Colour colour = kWhite;
  /// Multiplies the finished colour.
  Colour tint = kWhite;
  AlphaMode alpha = AlphaMode::blend;
  BlendMode blend = BlendMode::normal;
  float cutoff = 0;
  bool lit = false;
  /// Whether the picture fades to a pale grey, for the colours of weights to show on.
  bool faded = false;
  /// Whether texel times tint is all there is to it, as for most 2D art.
  bool plain = false;

  bool writes_depth = false;
  /// Only where alpha is above this is anything drawn.
  float least_alpha = 0;

  /// The colour, before the tint, of a fragment that is not plain. `factor` is linear: the
  /// corners' colour times the light.
  [[nodiscard]] Colour shade(Colour texel, Colour factor, const SrgbCurve& curve) const {
    factor *= colour;
    float opacity = texel[3] * (alpha == AlphaMode::opaque ? 1 : saturated(factor)[3]);
    if (alpha == AlphaMode::mask) opacity = opacity >= cutoff ? 1 : 0;

    Colour straight = texel[3] >= 1 ? texel : texel / std::max(texel[3], 1 / kTexelOne);
    if (faded) {
      const float luma = 0.3F * straight[0] + 0.59F * straight[1] + 0.11F * straight[2];
      straight = kWhite * lerp(kFadedBlack, 1, luma);
    }
    return curve.to_srgb(curve.to_linear(straight) * factor) * opacity;
  }
};

/// Where a blended surface's alpha is above this, it counts as hiding what is behind it.
inline constexpr float kNearlyOpaque = 254.5F / 255;

/// How much of a surface hides what is behind it. Hair is `some`: solid in places, and see-through
/// at its fringes.
enum class Cover : std::uint8_t { none, some, all };
[[nodiscard]] Cover cover_of(const Paint& paint);

/// `weights` leaves the colouring to the corners, for the overlay of that name.
[[nodiscard]] Paint make_paint(const Surface& surface, const Texture* texture, Vec4 tint,
                               bool weights);

}  // namespace rigwright::raster
