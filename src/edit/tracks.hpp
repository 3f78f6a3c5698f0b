#pragma once

#include <vector>

#include "document/document.hpp"

namespace rigwright {

/// Seconds within which two times name the same key or event, as 0.3333 and 0.33333 do.
inline constexpr float kSameMoment = 1e-4F;

/// The keys of a channel in each clip that has them.
[[nodiscard]] std::vector<Track*> tracks_of(Document& document, Channel channel);

/// Those of one clip, which gains a track for the channel if it has none.
[[nodiscard]] std::vector<Key>& keys_to_edit(Clip& clip, Channel channel);

}  // namespace rigwright
