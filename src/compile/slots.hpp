#pragma once

#include <cstdint>
#include <optional>

#include "document/property.hpp"
#include "runtime/rig.hpp"

namespace rigwright {

/// The slot of a property's first component. The others follow at the layout's stride.
[[nodiscard]] inline std::uint32_t slot_of(const Rig& rig, std::uint32_t node, Property property,
                                           std::uint32_t index = 0) {
  const std::optional<Plane> plane = info_of(property).plane;
  return plane ? rig.layout.slot(*plane, node)
               : rig.layout.morph_slot(rig.first_morph[node] + index);
}

}  // namespace rigwright
