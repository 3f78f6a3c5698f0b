#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "document/creature.hpp"
#include "document/document.hpp"
#include "motion/skin.hpp"
#include "motion/warp.hpp"

namespace rigwright::motion {

// Motions are composed on a *stage*: the space of the creature's root, mirrored if need be so that
// a creature seen from the side faces +x. An anticlockwise turn therefore always rears it back.

/// A node at or below the creature's body. The body is link 0.
struct Link {
  NodeId node = NodeId::none;
  /// The body's is itself.
  std::size_t parent = 0;
  /// All that hangs from it comes straight after it, and before this link.
  std::size_t end = 0;
  /// From its own space to the stage, at rest.
  Warp rest;
  /// The convex hull, anticlockwise, of the art that follows it more than any other link.
  std::vector<Vec2> hull;
  float area = 0;
  /// How far from it the art and the joints that it carries reach.
  float lever = 0;
};

/// One of the creature's chains, measured at rest.
struct Limb {
  BodyPart part = BodyPart::limb;
  BodySide side = BodySide::none;
  Girdle girdle = Girdle::none;
  /// Links, from the body outwards.
  std::vector<std::size_t> bones;
  /// Where each bone starts, and where the last ends.
  std::vector<Vec2> joints;
  /// Along its bones. Positive.
  float length = 1;
  /// Its length over its mean thickness: about 1 for a stub, and 6 or more for a whip.
  float slenderness = 1;

  [[nodiscard]] Vec2 span() const { return joints.back() - joints.front(); }
  [[nodiscard]] Vec2 segment(std::size_t bone) const { return joints[bone + 1] - joints[bone]; }
};

/// A creature as drawn, on the stage.
struct Puppet {
  BodyPlan plan = BodyPlan::other;
  /// It is seen from the front, or from above.
  bool frontal = false;
  std::vector<Link> links;
  /// From the space of the body's parent to the stage.
  Warp above;
  /// Each after the one that it hangs from.
  std::vector<Limb> limbs;
  Skin skin;
  /// The corners of its box, and their distance, which is positive.
  Vec2 low, high;
  float size = 1;
  /// The centre of its area.
  Vec2 centre;

  [[nodiscard]] Vec2 pivot(std::size_t link) const { return links[link].rest.origin; }
  [[nodiscard]] std::vector<const Limb*> all(BodyPart part) const;
  /// The first such limb, or null.
  [[nodiscard]] const Limb* first(BodyPart part) const;
};

/// Nothing if the document has no creature, or one without extent. Chains whose nodes are no longer
/// each below the one before are left out. The document must compile.
[[nodiscard]] std::optional<Puppet> make_puppet(const Document& document);

}  // namespace rigwright::motion
