#pragma once

#include <memory>
#include <vector>

#include "pipeline/backend.hpp"
#include "pipeline/export_host.hpp"
#include "pipeline/timeline.hpp"
#include "raster/framing.hpp"

namespace rigwright {

/// The longer side of a movie for which no size is given, at most.
inline constexpr int kMovieSide = 800;

struct ShootOptions {
  FramingOptions framing;
  Rgba background;
  Overlays overlays;
};

/// A rig's pictures, for a `Renderer`. Only those that a surface shows are decoded, and together
/// they count against the limit on bytes.
[[nodiscard]] Result<std::vector<Image>> decode_pictures(const Rig& rig, const Codecs& codecs,
                                                         const Limits& limits);

/// A timeline's frames as pictures. The camera holds the whole clip, whichever moments are shown,
/// so that stills from one clip line up.
class Shoot {
 public:
  /// Fails if one of the rig's pictures cannot be decoded, or a limit is passed.
  [[nodiscard]] static Result<Shoot> prepare(const std::shared_ptr<const Rig>& rig,
                                             const Timeline& timeline, const ShootOptions& options,
                                             const ExportHost& host);

  [[nodiscard]] const Camera& camera() const { return camera_; }

  /// Draws `count` frames from `first`. Going back replays the clip from its start.
  [[nodiscard]] Result<std::vector<Image>> draw(std::size_t first, std::size_t count);

 private:
  Shoot(std::unique_ptr<Backend> backend, std::vector<double> times, const Camera& camera,
        const DrawOptions& options);

  std::unique_ptr<Backend> backend_;
  std::vector<double> times_;
  Camera camera_;
  DrawOptions options_;
};

}  // namespace rigwright
