#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "base/fields.hpp"
#include "base/shared.hpp"
#include "document/id.hpp"
#include "math/vec.hpp"

namespace rigwright {

enum class BodyPlan : std::uint8_t { other, biped, quadruped, bird, fish, serpent, radial, plant };
constexpr auto names_of(BodyPlan /*unused*/) {
  return std::to_array<std::string_view>(
      {"other", "biped", "quadruped", "bird", "fish", "serpent", "radial", "plant"});
}

/// Towards the viewer, or towards one edge of the picture.
enum class Facing : std::uint8_t { front, left, right };
constexpr auto names_of(Facing /*unused*/) {
  return std::to_array<std::string_view>({"front", "left", "right"});
}

/// An `ear` is anything that sticks out of the head and may flop. A `limb` is none of the others.
enum class BodyPart : std::uint8_t {
  spine,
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
  limb,
};
constexpr auto names_of(BodyPart /*unused*/) {
  return std::to_array<std::string_view>({"spine", "neck", "head", "ear", "arm", "leg", "wing",
                                          "fin", "tail", "tentacle", "branch", "limb"});
}

[[nodiscard]] constexpr bool is_trunk_or_head(BodyPart part) {
  return part == BodyPart::spine || part == BodyPart::neck || part == BodyPart::head;
}

/// Which of a pair: `near` or `far` in a side view, and from the front the creature's own `left`,
/// which is on the picture's right, or its `right`.
enum class BodySide : std::uint8_t { none, near, far, left, right };
constexpr auto names_of(BodySide /*unused*/) {
  return std::to_array<std::string_view>({"none", "near", "far", "left", "right"});
}

/// Which pair of a quadruped's legs.
enum class Girdle : std::uint8_t { none, fore, hind };
constexpr auto names_of(Girdle /*unused*/) {
  return std::to_array<std::string_view>({"none", "fore", "hind"});
}

/// Bones that make one part of a creature. Each has its x axis along it.
struct BodyChain {
  std::string name;
  BodyPart part = BodyPart::limb;
  BodySide side = BodySide::none;
  Girdle girdle = Girdle::none;
  /// At least one, each above the next. A leg has a thigh, a shin and a foot, and an arm has an
  /// upper arm, a forearm and a hand.
  std::vector<NodeId> bones;
  /// None where another chain goes on from its last bone, as from a spine or a neck.
  NodeId tip = NodeId::none;
  NodeId ik = NodeId::none;
  NodeId art = NodeId::none;

  friend bool operator==(const BodyChain&, const BodyChain&) = default;
  static constexpr auto fields() {
    using C = BodyChain;
    return std::tuple{
        field("name", &C::name, "Unique in the creature, such as `leg_fore_near`.").required(),
        field("part", &C::part, "What it is to the creature."),
        field("side", &C::side, "Which of a pair."),
        field("girdle", &C::girdle, "Which pair of a quadruped's legs."),
        field("bones", &C::bones, "From the body outwards.").required(),
        field("tip", &C::tip, "The bone node at its end."),
        field("ik", &C::ik, "The constraint that bends it."),
        field("art", &C::art, "The mesh or picture that shows it, if it is apart from the body.")};
  }
};

/// Where the user has said that a limb is.
struct Lasso {
  std::string limb;
  std::vector<Vec2> outline;

  friend bool operator==(const Lasso&, const Lasso&) = default;
  static constexpr auto fields() {
    return std::tuple{field("limb", &Lasso::limb, "The name of a chain.").required(),
                      field("outline", &Lasso::outline, "A polygon in the picture.").required()};
  }
};

/// What a flat rig's nodes are to the creature that it shows: all that a motion needs beyond the
/// nodes themselves. Places are never kept here, so moving a joint leaves it true.
struct Creature {
  BodyPlan plan = BodyPlan::other;
  Facing facing = Facing::front;
  float sureness = 1;
  NodeId root = NodeId::none;
  /// None if the document shows no creature.
  NodeId body = NodeId::none;
  /// Each after the one that it hangs from.
  std::vector<BodyChain> chains;
  NodeId skin = NodeId::none;
  Shared<Bytes> picture;
  std::vector<Lasso> lassos;

  /// Whether the document has a creature at all.
  [[nodiscard]] bool exists() const { return body != NodeId::none; }

  /// Null if no chain has that name.
  [[nodiscard]] const BodyChain* find(std::string_view name) const;

  /// Drops all mention of nodes that are being removed. A chain goes with its last bone, and the
  /// whole creature with its root or its body.
  void forget(const std::function<bool(NodeId)>& is_leaving);

  friend bool operator==(const Creature&, const Creature&) = default;
  static constexpr auto fields() {
    using C = Creature;
    return std::tuple{
        field("plan", &C::plan, "Its kind of body, which decides its motions."),
        field("facing", &C::facing, "Which way it looks."),
        field("sureness", &C::sureness, "How sure the guess at the plan is; 1 if it was given.")
            .between(0, 1),
        field("root", &C::root, "The group on the ground under it."),
        field("body", &C::body, "The bone that all others hang from."),
        field("chains", &C::chains, "Its parts."),
        field("skin", &C::skin, "The mesh of its body, if it was rigged from one picture."),
        field("picture", &C::picture, "The whole cut-out, if it was rigged from one picture."),
        field("lassos", &C::lassos, "The user's corrections to how its limbs are cut.")};
  }
};

}  // namespace rigwright
