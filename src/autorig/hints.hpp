#pragma once

#include "autorig/anatomy.hpp"

namespace rigwright::autorig {

/// Makes a chain of the hint's pixels, in the place of any that was guessed for the same limb or at
/// the same place. A hint with no pixels is ignored.
void apply_hint(Anatomy& anatomy, const PartHint& hint);

}  // namespace rigwright::autorig
