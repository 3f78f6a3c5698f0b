#pragma once

#include <limits>
#include <vector>

#include "raster/camera.hpp"
#include "raster/draw_options.hpp"
#include "runtime/frame.hpp"

namespace rigwright {
struct Rig;
}

namespace rigwright::raster {

/// The one shape that overlays are made of: a disc that slides from one place to another while
/// its radius changes. That is a line, a dot or a tapering bone. All measures are in pixels.
struct Mark {
  struct End {
    Vec2 centre;
    float radius = 0;
    /// Surfaces with a greater `Camera::nearness` hide it. By default none does.
    float nearness = std::numeric_limits<float>::max();
  };

  End from, to;
  /// sRGB, with straight alpha.
  Vec4 colour;
};

/// A side of one or more triangles, lower index first.
struct Wire {
  std::uint32_t from = 0, to = 0;
  /// Whether only one triangle has it.
  bool on_border = true;
};

/// Each side once, sorted.
[[nodiscard]] std::vector<Wire> wires_of(const Surface& surface);

/// The pixels that marks are measured in: more in a larger picture.
[[nodiscard]] float mark_unit(const Camera& camera);

/// The marks of the `mesh` and `bones` overlays, from back to front. Their widths grow with the
/// picture. Bones show through a solid model, and the far side of its mesh does not.
[[nodiscard]] std::vector<Mark> make_marks(const Rig& rig, const Frame& frame, const Camera& camera,
                                           const Overlays& overlays);

}  // namespace rigwright::raster
