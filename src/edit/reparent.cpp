#include "edit/reparent.hpp"

#include <algorithm>

#include "compile/compile.hpp"
#include "document/range_systems.hpp"
#include "edit/edit.hpp"
#include "edit/siblings.hpp"
#include "edit/tracks.hpp"
#include "kernels/clip/curve.hpp"
#include "kernels/expr/rename.hpp"

namespace rigwright {
namespace {

/// A few roundings of a float.
constexpr float kSameWithin = 2e-6F;

bool is_about(float a, float b) { return std::abs(a - b) <= kSameWithin * std::abs(b); }
bool is_slight(Vec3 v) { return length(v) <= kSameWithin; }

bool is_identity(const Mat3& m) {
  return is_slight(m.x - Mat3{}.x) && is_slight(m.y - Mat3{}.y) && is_slight(m.z - Mat3{}.z);
}

bool is_changed_by(Property property, const Affine& map) {
  if (property > Property::shear) return false;
  return !is_identity(map.linear) || (property == Property::offset && !is_slight(map.origin));
}

/// Whether an expression of `owner` reads a number that changes as `node` is carried by `map`.
bool reads_changed(std::string_view source, const Node& owner, const Node& node,
                   const Affine& map) {
  return std::ranges::any_of(expr::properties_named(source), [&](const expr::Mention& mention) {
    // Positions are read in the space of the owner's parent, whichever node they belong to.
    if (mention.property == "pos") return &owner == &node && is_changed_by(Property::offset, map);
    const std::optional<Property> property = property_named(mention.property);
    return property && mention.node.value_or(owner.name) == node.name &&
           is_changed_by(*property, map);
  });
}

bool expressions_depend_on(const Document& document, const Node& node, const Affine& map) {
  for (const Node& owner : document.nodes) {
    for (const Expression& expression : owner.expressions) {
      if (&owner == &node && is_changed_by(expression.property, map)) return true;
      if (reads_changed(expression.source, owner, node, map)) return true;
    }
  }
  return false;
}

Value vector_value(Vec3 v) { return {v.x + 0, v.y + 0, v.z + 0}; }
Vec3 value_vector(const Value& v) { return {v[0], v[1], v[2]}; }

/// Restates a node's transform properties, each by a map that suits its curves as well.
class Restater {
 public:
  Restater(Document& document, NodeId id) : document_(document), node_(*document.find(id)) {}

  /// False, with nothing changed, if no values at the same key times give the same motion.
  bool carry(const Affine& map) {
    if (!is_identity(map.linear) && !carry_linear(map.linear)) return false;
    apply(
        Property::offset,
        [&](const Value& v) { return vector_value(map.linear * value_vector(v)); },
        vector_value(map.origin));
    return true;
  }

 private:
  bool is_keyed(Property property) { return !tracks_of(document_, {node_.id, property}).empty(); }

  void apply_to_keys(Property property, const std::function<Value(const Value&)>& linear,
                     const Value& shift = {}) {
    for (Track* track : tracks_of(document_, {node_.id, property})) {
      for (Key& key : track->keys.edit()) {
        key = {key.time,       moved(linear(key.value), shift), key.curve, key.ease, linear(key.in),
               linear(key.out)};
      }
    }
  }

  void apply(Property property, const std::function<Value(const Value&)>& linear,
             const Value& shift = {}) {
    node_.set(property, 0, moved(linear(node_.get(property)), shift));
    apply_to_keys(property, linear, shift);
  }

  static Value moved(Value value, const Value& shift) {
    for (std::size_t i = 0; i < value.size(); ++i) value[i] += shift[i];
    return value;
  }

  static std::function<Value(const Value&)> times(Vec3 factors) {
    return [=](const Value& v) { return vector_value(hadamard(value_vector(v), factors)); };
  }

  bool carry_linear(const Mat3& map) {
    if (is_keyed(Property::rotate) || is_keyed(Property::orientation) ||
        is_keyed(Property::shear)) {
      return carry_similarity(decompose({map}));
    }
    // With the scale left out, `map · R · shear` is constant, and its own scale joins the node's.
    Node unscaled{.rotate = node_.rotate, .orientation = node_.orientation, .shear = node_.shear};
    unscaled.set_local(Affine{map} * to_affine(unscaled.local()));
    node_.rotate = unscaled.rotate;
    node_.orientation = unscaled.orientation;
    node_.shear = unscaled.shear;
    apply(Property::scale, times(unscaled.scale));
    return true;
  }

  /// An even scale passes through any rotation, and so does a mirror, which reverses it.
  bool carry_similarity(const Transform& map) {
    const Quat turn = map.rotation;
    const Vec3 scale = map.scale;
    const bool flat = !is_keyed(Property::orientation) && node_.orientation == Quat{};
    if (!is_slight(map.shear) || !is_about(std::abs(scale.y), scale.x) ||
        !(flat || is_about(scale.z, scale.x))) {
      return false;
    }
    const float mirror = scale.y < 0 ? -1 : 1;
    const bool about_z = flat && is_slight({turn.x, turn.y, 0});
    apply(Property::rotate, times({mirror, 0, 0}),
          {about_z ? degrees(2 * std::atan2(turn.z, turn.w)) : 0});
    if (!about_z) {
      apply(Property::orientation, [&](const Value& q) {
        return as_value(turn * Quat{mirror * q[0], q[1], mirror * q[2], q[3]});
      });
    }
    apply(Property::shear, times({mirror, scale.x / scale.z, scale.y / scale.z}));
    apply(Property::scale, times(scale));
    return true;
  }

  Document& document_;
  Node& node_;
};

/// Whether expressions, ranges or IK may put the node somewhere other than its rest values say.
bool is_driven(const Document& document, NodeId id) {
  bool has_bones = false;
  for (const Node* node = document.find(id); node; node = document.find(node->parent)) {
    if (!node->expressions.empty() || (node->as<Point>() && !document.ranges.empty())) return true;
    has_bones = has_bones || node->as<Bone>();
  }
  return has_bones && std::ranges::contains(document.nodes, NodeKind::ik, &Node::kind);
}

Affine shown_world(const Document& document, const Rig* rig, NodeId id) {
  if (!rig || id == NodeId::none) return document.rest_world(id);
  return rig->rest_world[rig->number_of(document.find(id)->name)];
}

Result<> check_not_within(const Document& document, NodeId node, NodeId parent) {
  if (!document.is_within(parent, node)) return {};
  return fail("{} cannot go under {}, which is itself or lies below it; choose another parent",
              in_quotes(document.find(node)->name), in_quotes(document.find(parent)->name));
}

}  // namespace

std::unexpected<Error> zero_scale_above(const Document& document, NodeId node) {
  const Node* const named = document.find(node);
  const Node* flat = named;
  while (flat && inverse(to_affine(flat->local()))) flat = document.find(flat->parent);
  const std::string above = flat && flat != named ? ", above " + in_quotes(named->name) + "," : "";
  return fail("{}{} has a zero scale, so nothing can keep its place under it; give it a size first",
              in_quotes((flat ? flat : named)->name), above);
}

Result<> reparent(Document& document, NodeId node, NodeId parent, const Limits& limits) {
  RW_TRY(check_not_within(document, node, parent));
  const NodeId old_parent = document.find(node)->parent;
  if (old_parent == parent) return {};
  std::shared_ptr<const Rig> rig;
  if (is_driven(document, old_parent) || is_driven(document, parent)) {
    RW_ASSIGN(rig, compile(document, limits));
  }
  const std::optional<Affine> to_new = inverse(shown_world(document, rig.get(), parent));
  if (!to_new) return zero_scale_above(document, parent);
  return reparent(document, node, parent, *to_new * shown_world(document, rig.get(), old_parent));
}

Result<> reparent(Document& document, NodeId node, NodeId parent, const Affine& old_to_new) {
  RW_TRY(check_not_within(document, node, parent));
  const std::vector<LinkMeasure> links = measure_links(document);
  const NodeId old_parent = document.find(node)->parent;
  const ChoiceKeeper old_choice(document, old_parent);
  const ChoiceKeeper new_choice(document, old_parent == parent ? NodeId::none : parent);

  NodeId hung = node;
  if (expressions_depend_on(document, *document.find(node), old_to_new) ||
      !Restater(document, node).carry(old_to_new)) {
    Node space{.name = unused_name(document, document.find(node)->name + "Space")};
    space.set_local(old_to_new);
    hung = document.add(std::move(space));
    document.find(node)->parent = hung;
  }
  document.find(hung)->parent = parent;
  move_after(document, hung, children_of(document, parent).back());

  old_choice.restate(document);
  new_choice.restate(document);
  restate_ranges(document, links);
  return {};
}

}  // namespace rigwright
