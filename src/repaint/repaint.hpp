#pragma once

#include <optional>

#include "layers/piece.hpp"
#include "layers/resample.hpp"
#include "repaint/report.hpp"

// This folder goes on from `layers`, in its namespace. It is a library of its own because it needs
// `edit`, which needs `layers`.
namespace rigwright::layers {

// Each brings a rig's art up to date, and leaves its bones, constraints, clips, weights and
// vertices as they are. Art that has not changed changes nothing. On failure the document may be
// half done.

/// The rig must have been made from layers.
[[nodiscard]] Result<RepaintReport> repaint_layers(Document& document, const Stack& stack,
                                                   const Host& host, Warnings& warnings);

/// The rig must have been made from one picture, or have a layer that was cut as one. `image` is
/// `file`, decoded. The picture's limbs stay cut where they were, and what was filled in behind
/// them follows the new colours. Without a `known` map from the old canvas to the new, one is
/// found.
[[nodiscard]] Result<RepaintReport> repaint_picture(Document& document, const Image& image,
                                                    const Bytes& file, const Host& host,
                                                    Warnings& warnings,
                                                    std::optional<CanvasMap> known = {});

}  // namespace rigwright::layers
