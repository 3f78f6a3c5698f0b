#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/image.hpp"
#include "base/result.hpp"
#include "document/creature.hpp"
#include "geometry/medial/axis_point.hpp"
#include "geometry/trace/mask.hpp"
#include "math/box.hpp"

namespace rigwright {

/// A guess at the plan that is less sure than this should be put to the user.
inline constexpr float kSureEnough = 0.5F;

/// Whether such a chain is cut from the body, to be a piece of its own.
[[nodiscard]] constexpr bool comes_apart(BodyPart part) {
  return part == BodyPart::leg || part == BodyPart::arm || part == BodyPart::wing;
}

/// A chain of bones that is yet to be made. Places are in rig coordinates.
struct ChainLayout {
  BodyPart part = BodyPart::limb;
  BodySide side = BodySide::none;
  Girdle girdle = Girdle::none;
  /// Where each bone starts, and then where the last ends: at least two places.
  std::vector<Vec2> joints;
  /// The earlier chain whose nearest bone it hangs from; none for the body.
  std::optional<std::size_t> parent;
  /// False where another chain goes on from its end.
  bool has_tip = true;

  /// The discs that fill it, from its first joint outwards. Only cutting needs them.
  std::vector<AxisPoint> flesh;
  /// How many of those, from the first, lie within the body or another limb.
  std::size_t buried = 0;
  /// Its very pixels, if they are known; else empty.
  Mask pixels;
  /// The picture does not show it: it lies behind that chain, and is a copy of it.
  std::optional<std::size_t> copy_of;
};

/// What a picture shows, before any of it is in a Document.
struct Anatomy {
  BodyPlan plan = BodyPlan::other;
  Facing facing = Facing::front;
  /// From 0 to 1.
  float sureness = 1;
  /// Of the figure. The ground is along its bottom.
  Box bounds;
  /// Where the bone goes that all others hang from.
  Vec2 body;
  std::vector<ChainLayout> chains;

  /// The discs that fill the trunk and the head, and those of whatever else has no chain.
  std::vector<AxisPoint> trunk;
  std::vector<AxisPoint> trimmings;
  std::optional<AxisPoint> skull;
};

/// The pixels of one limb, where something other than the picture tells.
struct PartHint {
  BodyPart part = BodyPart::limb;
  BodySide side = BodySide::none;
  Girdle girdle = Girdle::none;
  /// As large as the picture.
  Mask mask;
};

/// What is known, and so is not guessed.
struct AnatomyHints {
  std::optional<BodyPlan> plan;
  std::optional<Facing> facing;
  std::vector<PartHint> parts;
};

/// Reads the body plan and the joints from a cut-out figure's shape, drawn lines and colours,
/// taking it to be the right way up. Fails if nothing in the picture can be seen.
[[nodiscard]] Result<Anatomy> find_anatomy(const Image& figure, const AnatomyHints& hints = {},
                                           int threads = 1);

/// A different name for each chain: `tail`, `arm_left`, `leg_fore_near`, or `fin1` and `fin2`.
[[nodiscard]] std::vector<std::string> chain_names(const Anatomy& anatomy);

}  // namespace rigwright
