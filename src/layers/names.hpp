#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "document/artwork.hpp"
#include "document/creature.hpp"

namespace rigwright::layers {

/// What a name says that a layer is. Up to `unknown`, these are the values of `BodyPart`.
enum class LayerKind : std::uint8_t {
  torso,
  neck,
  head,
  ear,
  arm,
  leg,
  wing,
  fin,
  tail,
  tentacle,
  branch,
  unknown,
  eye,
  mouth,
  /// Anything else that is fixed to the head: a nose, a hat.
  headgear,
  hair,
  held,
  armour,
  /// It bends with the body: a shirt.
  garment,
  /// It hangs from its top: a cape.
  cloth,
  shadow,
  background,
  guide,
};

[[nodiscard]] constexpr bool is_body(LayerKind kind) { return kind < LayerKind::unknown; }
[[nodiscard]] constexpr bool is_limb(LayerKind kind) {
  return is_body(kind) && kind > LayerKind::head;
}

/// What is no part of a body could be any limb.
[[nodiscard]] constexpr BodyPart part_of(LayerKind kind) {
  return is_body(kind) ? static_cast<BodyPart>(kind) : BodyPart::limb;
}
static_assert(part_of(LayerKind::ear) == BodyPart::ear &&
              part_of(LayerKind::branch) == BodyPart::branch);

struct Meaning {
  LayerKind kind = LayerKind::unknown;
  /// Its place along a limb: 0 for a thigh or an upper arm, 2 for a foot or a hand.
  std::optional<int> rank;
  /// -1 and 1 for left and right, and for back and front; 0 where the name does not say.
  int side = 0;
  int depth = 0;
  /// Line work, flat colour or shading, which must bend with what it is painted on.
  bool is_paint = false;
  bool is_closed = false;
  /// From a tag such as `[soft]`, on the layer or on the nearest group that has one.
  std::optional<LayerMode> mode;
};

/// Reads a layer's name, and where that says nothing, the names of its groups.
[[nodiscard]] Meaning meaning_of(std::span<const std::string> path);

/// A name without its tags.
[[nodiscard]] std::string label_of(std::string_view name);

/// Whether a group's name has the tag `[switch]`, or is a word such as "mouths".
[[nodiscard]] bool has_switch_tag(std::string_view name);
[[nodiscard]] bool names_alternatives(std::string_view name);

/// A path as messages and commands write it: `Arm L/hand`.
[[nodiscard]] std::string path_text(std::span<const std::string> path);

}  // namespace rigwright::layers
