#pragma once

#include <memory>
#include <optional>
#include <span>

#include "math/box.hpp"
#include "raster/camera.hpp"
#include "runtime/rig.hpp"

namespace rigwright::studio {

/// The line of sight through a pixel. Its direction is a unit vector.
struct Ray {
  Vec3 origin, direction;
};

/// A camera that a user steers. Its pixels are the page's, however dense the screen is.
class Viewpoint {
 public:
  /// Stands as suits that kind of rig. It changes nothing if it did already.
  void suit(const Rig& rig);

  /// What was last fitted stays fitted, until the user moves the view.
  void resize(int width, int height);
  void fit(const Box& box);
  /// As `fit`, for the whole character, which `keep_in_view` then follows.
  void fit_whole(const Box& box);
  /// Fits it if some of it is out of sight, unless the user has moved the view since `fit_whole`.
  void keep_in_view(const Box& box);

  void pan(Vec2 pixels);
  /// What is under `about` stays there.
  void magnify(float factor, Vec2 about);
  /// Radians. A flat view never turns.
  void orbit(float yaw, float pitch) { look_from(yaw_ + yaw, pitch_ + pitch); }
  void look_from(float yaw, float pitch);

  /// For a picture with `density` pixels to each of the page's.
  [[nodiscard]] Camera camera(float density = 1) const;
  [[nodiscard]] Vec3 towards_eye() const { return axes().z; }
  /// The axis along which the character stands.
  [[nodiscard]] Vec3 up() const { return z_up_ ? Vec3{0, 0, 1} : Vec3{0, 1, 0}; }
  [[nodiscard]] float pixel_size(Vec3 at) const;

  [[nodiscard]] Ray ray(Vec2 pixel) const;
  /// On the plane through `through` that faces the camera.
  [[nodiscard]] Vec3 unproject(Vec2 pixel, Vec3 through) const;
  /// The point of a line that is nearest to a pixel's ray; `origin` if it is seen end on.
  [[nodiscard]] Vec3 along_axis(Vec2 pixel, Vec3 origin, Vec3 axis) const;
  /// The radians about a line that lie between two pixels.
  [[nodiscard]] float about_axis(Vec2 from, Vec2 to, Vec3 origin, Vec3 axis) const;

 private:
  /// Its right, up and back, in the world.
  [[nodiscard]] Mat3 axes() const;

  Space space_ = Space::flat;
  bool z_up_ = false;
  int width_ = 800, height_ = 600;
  Vec3 target_;
  /// Pixels to a unit, at the target.
  float zoom_ = 1;
  float yaw_ = 0, pitch_ = 0;
  std::optional<Box> fitted_;
  bool fitted_whole_ = false;
};

/// Nothing for a point that is behind the camera.
[[nodiscard]] std::optional<Vec2> pixel_of(const Camera& camera, Vec3 point);

/// What these nodes and those below them show, and all that they move. With none, the whole
/// character. A single point gets some room about it.
[[nodiscard]] Box bounds_of(const Rig& rig, const Frame& frame,
                            std::span<const std::uint32_t> nodes);

/// All that the character covers as it plays a clip without physics, or with none, at rest.
[[nodiscard]] Box reach_of(const std::shared_ptr<const Rig>& rig,
                           std::optional<std::uint32_t> clip);

}  // namespace rigwright::studio
