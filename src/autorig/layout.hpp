#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "autorig/anatomy.hpp"
#include "autorig/reading.hpp"

namespace rigwright::autorig {

/// -1 for left, 1 for right, and 0 for the front.
[[nodiscard]] constexpr float forward_of(Facing facing) {
  if (facing == Facing::front) return 0;
  return facing == Facing::left ? -1 : 1;
}

/// The axis of a blunt limb runs off into a corner of its end. This carries it straight on instead.
void centre_tip(const Study& study, Flesh& flesh);

/// An anatomy in the making, and the stalks that have not been given a part in it yet.
class Layout {
 public:
  Layout(const Study& its_study, Reading its_reading, Facing facing);

  const Study& study;
  Reading reading;
  Anatomy anatomy;
  float forward;

  /// Takes out the stalk that scores highest, if any scores over 0.
  template <class Score>
  std::optional<Stalk> take(const Score& score) {
    const auto best = std::ranges::max_element(reading.stalks, {}, score);
    if (best == reading.stalks.end() || score(*best) <= 0) return std::nullopt;
    Stalk taken = std::move(*best);
    reading.stalks.erase(best);
    return taken;
  }

  /// A chain that bends all along, with `bones` bones.
  ChainLayout& add(BodyPart part, std::span<const AxisPoint> flesh, std::size_t bones);

  /// The same for a stalk, from a little inside the trunk, with more bones the more slender it is.
  ChainLayout& add(BodyPart part, const Stalk& stalk, std::size_t fewest, std::size_t most);

  /// The spine, any neck, and the head, from the body's place. The head's tip is its crown if
  /// `is_upright`, and otherwise its snout. Takes the stalks on the head, some of them as ears.
  void add_spine_and_head(Head head, bool is_upright);

  /// A plain stem up the middle, for a figure with nothing else to go by.
  void add_upright_spine();

  /// Where a head ends, seen from the side.
  [[nodiscard]] Vec2 snout_of(const AxisPoint& skull) const;

  /// Gives a chain to each long stalk that the plan has no part for, so that it has some life.
  void add_spare_limbs();

  /// What is left of the stalks goes with the body.
  [[nodiscard]] Anatomy finish() &&;

 private:
  [[nodiscard]] Head head_within_bulk(Head head, bool is_upright) const;
  void add_ears(const AxisPoint& skull, Vec2 tip);
};

// One for each plan. `tree` is the study's fine tree.
[[nodiscard]] Anatomy lay_out_biped(const Study& study, const Head& head, Facing facing);
[[nodiscard]] Anatomy lay_out_quadruped(const Study& study, const Reading& first, Head head,
                                        Facing facing);
[[nodiscard]] Anatomy lay_out_bird(const Study& study, const Reading& first, const Head& guess,
                                   Facing facing);
[[nodiscard]] Anatomy lay_out_fish(const Study& study, Tree tree, const Head& head, Facing facing);
[[nodiscard]] Anatomy lay_out_serpent(const Study& study, Tree tree, const Head& head,
                                      Facing facing);
[[nodiscard]] Anatomy lay_out_radial(const Study& study, Tree tree, Facing facing);
[[nodiscard]] Anatomy lay_out_plant(const Study& study, Tree tree, Facing facing);
[[nodiscard]] Anatomy lay_out_other(const Study& study, Reading first, const Head& head,
                                    Facing facing);

}  // namespace rigwright::autorig
