#pragma once

#include <span>

#include "document/document.hpp"

namespace rigwright {

/// Spreads the blend at each joint of a limb over more than the limb's thickness there, so that a
/// knee can fold past a right angle where tight weights would crease at half of that.
///
/// `mesh` has one primitive, whose weights are for `points`, in the world at rest. It is left alone
/// unless its joints are just the bones of one of the creature's chains.
void widen_bends(const Document& document, Mesh& mesh, std::span<const Vec2> points,
                 std::span<const Triangle> triangles);

}  // namespace rigwright
