#pragma once

#include <memory>
#include <vector>

#include "base/image.hpp"
#include "raster/camera.hpp"
#include "raster/draw_options.hpp"
#include "runtime/frame.hpp"

namespace rigwright {

struct Rig;
namespace raster {
class Textures;
}

/// Draws one Rig's frames on the CPU. It never changes once made, so threads may share it.
class Renderer {
 public:
  /// `pictures` are the Rig's, decoded, in its order; move them in, and each is freed once it is a
  /// texture. A material whose picture is missing or empty is drawn in its plain colour.
  Renderer(std::shared_ptr<const Rig> rig, std::vector<Image> pictures);

  /// With textures that were made for surfaces of the same materials.
  [[nodiscard]] static Renderer sharing(std::shared_ptr<const Rig> rig,
                                        std::shared_ptr<const raster::Textures> textures);

  /// A picture of the camera's size, with straight alpha. Triangles with a corner that is not
  /// finite are left out. A rig with no surfaces is drawn as its bones.
  [[nodiscard]] Image draw(const Frame& frame, const Camera& camera,
                           const DrawOptions& options = {}) const;

 private:
  Renderer() = default;

  std::shared_ptr<const Rig> rig_;
  std::shared_ptr<const raster::Textures> textures_;
};

}  // namespace rigwright
