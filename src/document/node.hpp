#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "document/collider.hpp"
#include "document/ik.hpp"
#include "document/mesh.hpp"
#include "document/property.hpp"
#include "document/spring.hpp"
#include "math/transform.hpp"

namespace rigwright {

/// A matrix node: invisible, it sets the coordinate system of all below it.
struct Group {
  friend bool operator==(const Group&, const Group&) = default;
  static constexpr auto fields() { return std::tuple{}; }
};

struct Bone {
  std::optional<JointLimit> limit;
  std::optional<Spring> spring;

  friend bool operator==(const Bone&, const Bone&) = default;
  static constexpr auto fields() {
    return std::tuple{field("limit", &Bone::limit, "How far IK may turn it."),
                      field("spring", &Bone::spring, "Makes it trail and swing.")};
  }
};

/// A control point.
struct Point {
  bool fixed = false;

  friend bool operator==(const Point&, const Point&) = default;
  static constexpr auto fields() {
    return std::tuple{field("fixed", &Point::fixed, "Whether ranges leave it where it is.")};
  }
};

/// Shows the one child that its `choice` names.
struct Switch {
  friend bool operator==(const Switch&, const Switch&) = default;
  static constexpr auto fields() { return std::tuple{}; }
};

/// A whole picture on a rigid rectangle, one unit to a pixel.
struct Sprite {
  std::uint32_t material = 0;
  Vec2 pivot{0.5F, 0.5F};

  friend bool operator==(const Sprite&, const Sprite&) = default;
  static constexpr auto fields() {
    return std::tuple{
        field("material", &Sprite::material, "The index of a material with a picture.").required(),
        field("pivot", &Sprite::pivot,
              "Where the node is in the picture, from (0, 0) at the bottom left to (1, 1).")};
  }
};

/// In the order of `NodeKind`.
using Role = std::variant<Group, Bone, Point, Switch, Sprite, Mesh, Ik, Collider>;

/// A formula that sets a property at run time, after clips have. It may read its own last value.
struct Expression {
  Property property = Property::offset;
  std::uint32_t index = 0;
  std::string source;

  friend bool operator==(const Expression&, const Expression&) = default;
  static constexpr auto fields() {
    return std::tuple{field("property", &Expression::property, "What it sets.").required(),
                      field("index", &Expression::index, "Which morph target, for `morph`."),
                      field("source", &Expression::source, "The formula.").required()};
  }
};

struct Node {
  NodeId id = NodeId::none;
  std::string name;
  NodeId parent = NodeId::none;
  Role role;

  // The rest value of each Property, in the units that `info_of` gives.
  Vec3 offset;
  float rotate = 0;
  Quat orientation;
  Vec3 scale{1, 1, 1};
  Vec3 shear;
  float opacity = 1;
  Vec3 tint{1, 1, 1};
  bool visible = true;
  float order = 0;
  float choice = 0;
  float weight = 1;

  std::vector<Expression> expressions;
  /// The rest of an imported node, such as its extras, as JSON text, for export.
  std::string gltf;

  [[nodiscard]] NodeKind kind() const { return static_cast<NodeKind>(role.index()); }

  /// Its role, or null if it is of another kind.
  template <class T>
  [[nodiscard]] const T* as() const {
    return std::get_if<T>(&role);
  }
  template <class T>
  [[nodiscard]] T* as() {
    return std::get_if<T>(&role);
  }

  [[nodiscard]] bool has(Property property, std::uint32_t index = 0) const;

  /// Whether an expression sets the property.
  [[nodiscard]] bool is_driven(Property property) const;

  /// The rest value of a property that it `has`.
  [[nodiscard]] Value get(Property property, std::uint32_t index = 0) const;
  void set(Property property, std::uint32_t index, const Value& value);

  /// Its rest transform, in its parent's space.
  [[nodiscard]] Transform local() const;

  /// The inverse of `local`, for any matrix. A rotation about z alone goes into `rotate`, by the
  /// turn nearest to the one that it had; any other goes into `orientation`.
  void set_local(const Affine& matrix);

  friend bool operator==(const Node&, const Node&) = default;
};

/// A channel as users write it: `body.rotate`, `face.morph[2]`.
[[nodiscard]] std::string channel_name(const Node& node, Property property,
                                       std::uint32_t index = 0);

}  // namespace rigwright
