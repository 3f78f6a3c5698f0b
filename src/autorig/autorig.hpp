#pragma once

#include "autorig/anatomy.hpp"
#include "base/image.hpp"
#include "base/result.hpp"
#include "document/document.hpp"

namespace rigwright {

/// Rigs the figure in `image`, which is `picture.file` decoded and upright.
///
/// The document has a group `root` on the ground under the figure, a tree of bones, a mesh `skin`
/// for the body and one for each limb that comes apart, and the motions of its body plan. Its rest
/// pose is the picture as drawn, measured in pixels from the bottom left. Where the figure has to
/// be cut from a background, the body's picture keeps the given file as its `original`. Fails if
/// the picture holds no figure. The rig does not depend on `threads`.
[[nodiscard]] Result<Document> rig_picture(Image image, Picture picture,
                                           const AnatomyHints& hints = {}, int threads = 1);

/// Makes the skeleton and the meshes of a document's creature anew. `figure` is the creature's
/// picture, decoded, and its `skin` must be a mesh with a picture. Nodes, materials and pictures
/// are used again where they can be; those left over, and the clips, are the caller's to see to.
[[nodiscard]] Result<> build_creature(Document& document, const Image& figure,
                                      const Anatomy& anatomy, int threads = 1);

}  // namespace rigwright
