#pragma once

#include <cstdint>
#include <span>

#include "autorig/anatomy.hpp"
#include "autorig/ink.hpp"

namespace rigwright::autorig {

/// For each pixel: 0 for the body, or one more than the index of its chain.
using Owners = Grid<std::uint8_t>;

/// Whether the chain has pixels of its own, apart from the body's.
[[nodiscard]] bool is_cut(const ChainLayout& chain, BodyPlan plan);

/// Shares the pixels out between the body and the limbs that are cut from it. Each goes to the part
/// whose discs are nearest, except that a border near an edge of colour moves to that edge. A line
/// between two parts goes to the one in front: `orders` has a number for each owner.
[[nodiscard]] Owners partition(const Image& figure, const Anatomy& anatomy, const Ink& ink,
                               std::span<const float> orders);

}  // namespace rigwright::autorig
