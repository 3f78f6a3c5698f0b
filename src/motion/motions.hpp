#pragma once

#include <optional>
#include <string>

#include "base/result.hpp"
#include "document/document.hpp"

namespace rigwright {

/// The name of the clip that shows the document's creature best, if it has one: how it gets about.
[[nodiscard]] std::optional<std::string> signature_clip(const Document& document);

/// Whether a clip is the user's work: it was not generated, or has been changed since. Renaming it
/// is no change.
[[nodiscard]] bool is_edited(const Clip& clip);

/// For a rig that has been scaled as a whole. It does not count as an edit.
void scale_ground_speed(Clip& clip, float scale);

/// A clip for the document's creature, whose meshes must be bound already. It plays in place, from
/// a neutral stance. A joint that would fold or smear the picture turns less.
[[nodiscard]] Result<Clip> make_motion(const Document& document, const Recipe& recipe,
                                       std::string name);

/// Gives the document's creature each motion that suits it and that it has no clip for. A document
/// with no creature is left alone. The clips do not depend on `threads`.
void add_motions(Document& document, int threads = 1);

/// After a change to the plan, the joints or the cuts: makes again each generated clip that was
/// unedited in `before`, the document as it was. Those that no longer suit the creature go, and
/// those that newly do are added. Edited clips are left alone, and removed ones stay removed.
void remake_motions(Document& document, const Document& before);

}  // namespace rigwright
