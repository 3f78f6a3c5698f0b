#pragma once

#include "runtime/frame.hpp"

namespace rigwright {
struct Rig;
}

namespace rigwright::raster {

/// A solid body for a skeleton that has none: a spindle along each bone, a ball at each joint,
/// and an egg on a bone that is named as a head.
struct Figure {
  Surface surface;
  /// In world space.
  Vec3Planes positions;
  Vec3Planes normals;
};

/// Whether a rig is drawn as a figure: it is solid, and has bones but no surfaces.
[[nodiscard]] bool needs_figure(const Rig& rig);

/// Whether a figure stands along z, as some motion capture does: at rest it is tall in z, wide in
/// x and thin in y.
[[nodiscard]] bool stands_along_z(const Rig& rig);

[[nodiscard]] Figure make_figure(const Rig& rig, const Frame& frame);

}  // namespace rigwright::raster
