#pragma once

#include <array>
#include <optional>

#include "base/limits.hpp"
#include "math/box.hpp"
#include "raster/camera.hpp"
#include "runtime/frame.hpp"

namespace rigwright {

struct Rig;

/// No picture is drawn wider or taller than this.
inline constexpr int kLongestSide = 16384;

struct FramingOptions {
  /// The picture's size in pixels. One left at 0 follows from the shape of the motion. With
  /// neither, 2D has one unit to a pixel (tiny pixel art is enlarged by a whole number), and 3D is
  /// 640 pixels on its longer side.
  int width = 0;
  int height = 0;
  /// With no size given, a picture shrinks until neither side is longer than this.
  int longest = kLongestSide;
  /// Where a 3D camera stands, in radians: round from +z towards +x, and above the horizon.
  float yaw = radians(40);
  float pitch = radians(15);
  /// Whether to hold bones and control points too, as their overlay needs.
  bool bones = false;
};

/// Finds the camera that holds every frame that it is shown, with a margin.
class Framing {
 public:
  /// `rig` must outlive it.
  explicit Framing(const Rig& rig, const FramingOptions& options = {});

  /// Takes in the visible surfaces, or the nodes of a rig that has no surfaces. Points that are
  /// not finite are passed over.
  void add(const Frame& frame);

  /// Fails if the size asked for is past a limit, or an angle is not finite. Having seen nothing,
  /// it looks at the origin.
  [[nodiscard]] Result<Camera> camera(const Limits& limits = {}) const;

 private:
  /// For a fan of slopes `s`, the greatest `c + s * z` so far, where `c` is x, -x, y or -y in the
  /// camera's axes. That says how close a frustum of each slope can come, without keeping points.
  using Support = std::array<float, 8>;

  void add(Vec3 point);
  [[nodiscard]] Camera flat_camera(int longest, double most_pixels) const;
  [[nodiscard]] Camera solid_camera(int longest) const;

  const Rig* rig_;
  FramingOptions options_;
  /// From the world's axes to the camera's.
  Mat3 turn_;
  Box box_;
  std::array<Support, 4> supports_{};
  /// A corner of the art's own pixels, which a flat camera lines its pixels up with.
  std::optional<Vec2> grid_;
};

}  // namespace rigwright
