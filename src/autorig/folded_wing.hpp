#pragma once

#include <optional>

#include "autorig/anatomy.hpp"
#include "autorig/study.hpp"

namespace rigwright::autorig {

/// A wing that lies within a bird's outline: a patch on its trunk that an edge runs all round.
[[nodiscard]] std::optional<PartHint> find_folded_wing(const Image& figure, const Study& study,
                                                       const Anatomy& anatomy);

}  // namespace rigwright::autorig
