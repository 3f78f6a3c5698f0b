#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "geometry/trace/colour.hpp"

namespace rigwright {

[[nodiscard]] inline bool is_paper_white(Vec3 colour) {
  return std::min({colour.x, colour.y, colour.z}) >= 235;
}

/// A plain background: a colour that changes gently, as a quadratic, across the picture.
struct Backdrop {
  /// Of 1, u, v, uu, uv and vv, where u and v run from -1 to 1 across the picture.
  std::array<Vec3, 6> terms{};
  Vec2 scale;
  /// The median contrast between the background's pixels and this.
  float noise = 0;

  [[nodiscard]] Vec2 place(int x, int y) const {
    return {static_cast<float>(x) * scale.x - 1, static_cast<float>(y) * scale.y - 1};
  }
  [[nodiscard]] Vec3 at(int x, int y) const {
    const auto [u, v] = place(x, y);
    return terms[0] + (terms[2] + terms[5] * v) * v + (terms[1] + terms[4] * v + terms[3] * u) * u;
  }
  /// The most contrast that a pixel of the background is likely to have.
  [[nodiscard]] float tolerance() const { return 6 + 3 * noise; }
};

/// The background that at least half of the picture's border shows, if there is one. Where
/// white shows on three sides as well, that colour is a closely cropped figure, and white is taken.
[[nodiscard]] std::optional<Backdrop> find_backdrop(const Image& image);

}  // namespace rigwright
