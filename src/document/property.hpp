#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/fields.hpp"
#include "document/id.hpp"
#include "kernels/clip/key.hpp"
#include "kernels/pose/layout.hpp"
#include "runtime/kinds.hpp"

namespace rigwright {

/// What keys, expressions and the game can change on a node while it plays.
enum class Property : std::uint8_t {
  offset,
  rotate,
  orientation,
  scale,
  shear,
  opacity,
  tint,
  visible,
  order,
  choice,
  weight,
  morph,
};

constexpr auto names_of(Property /*unused*/) {
  return std::to_array<std::string_view>({"offset", "rotate", "orientation", "scale", "shear",
                                          "opacity", "tint", "visible", "order", "choice", "weight",
                                          "morph"});
}

struct PropertyInfo {
  Property property;
  std::uint32_t components;
  Interpolation interpolation;
  /// Its first plane in a pose. Morph weights are kept after the planes, and have none.
  std::optional<Plane> plane;
  /// The one kind of node that has it, if not all do.
  std::optional<NodeKind> only;
  std::string_view help;

  [[nodiscard]] std::string_view name() const { return name_of(property); }
};

[[nodiscard]] std::span<const PropertyInfo> all_properties();
[[nodiscard]] const PropertyInfo& info_of(Property property);

/// Ignores case.
[[nodiscard]] std::optional<Property> property_named(std::string_view name);

/// One property of one node.
struct Channel {
  NodeId node = NodeId::none;
  Property property = Property::offset;
  /// Which morph target, for `Property::morph`.
  std::uint32_t index = 0;

  friend auto operator<=>(const Channel&, const Channel&) = default;
};

}  // namespace rigwright
