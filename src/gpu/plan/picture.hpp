#pragma once

#include "gpu/plan/art.hpp"
#include "raster/camera.hpp"
#include "raster/draw_options.hpp"

namespace rigwright::gpu {

/// Adds the two render passes that draw what `Renderer` would, from the vertices that `plan` leaves
/// on the GPU; those of `frame` are not read. Fails, and adds nothing, if the picture or a buffer
/// is too large for a GPU.
[[nodiscard]] Result<> plan_picture(const Rig& rig, std::span<const SurfaceArt> art,
                                    const Frame& frame, const Camera& camera, Overlays overlays,
                                    Plan& plan);

/// The picture that an Executor returned, over `background`, with straight alpha.
[[nodiscard]] Image develop(const Words& pixels, const Camera& camera, Rgba background);

}  // namespace rigwright::gpu
