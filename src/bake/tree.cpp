#include <algorithm>
#include <map>
#include <unordered_set>

#include "bake/transforms.hpp"
#include "bake/work.hpp"

namespace rigwright::baking {
namespace {

class TreeBuilder {
 public:
  explicit TreeBuilder(Work& work)
      : work_(work),
        taken_(work.rig.names.begin(), work.rig.names.end()),
        placed_(work.parents.size()) {}

  void build() {
    work_.movers.resize(work_.parents.size());
    if (needs_one_top()) top_ = work_.plain.add({.name = unique("scene")});
    const std::vector<bool> needed = find_needed();
    for (std::uint32_t n = 0; n < needed.size(); ++n) {
      if (needed[n]) placed_[n] = add_mover(n, parent_of(n), true);
    }
    for (Part& part : work_.parts) add_part(part);
  }

 private:
  [[nodiscard]] NodeId placed(std::int32_t n) const { return n == kNoParent ? top_ : placed_[n]; }
  [[nodiscard]] NodeId parent_of(std::uint32_t n) const { return placed(work_.parents[n]); }

  std::string unique(const std::string& wanted) {
    std::string name = wanted;
    for (int n = 2; !taken_.insert(name).second; ++n) name = text("{}_{}", wanted, n);
    return name;
  }

  [[nodiscard]] std::int32_t common_ancestor(std::span<const std::uint32_t> nodes) const {
    auto common = static_cast<std::int32_t>(nodes[0]);
    for (const std::uint32_t node : nodes) {
      for (auto other = static_cast<std::int32_t>(node); common != other;) {
        std::int32_t& later = common > other ? common : other;
        later = work_.parents[later];
      }
    }
    return common;
  }

  /// A skin's joints must share a root, and an animation needs a node to target.
  [[nodiscard]] bool needs_one_top() const {
    return work_.parents.empty() || std::ranges::any_of(work_.parts, [&](const Part& part) {
             return !part.joints.empty() && common_ancestor(part.joints) == kNoParent;
           });
  }

  /// The node of a skinned mesh does nothing, so it goes unless something else depends on it.
  [[nodiscard]] std::vector<bool> find_needed() const {
    std::vector<bool> needed(work_.parents.size(), true);
    for (const Part& part : work_.parts) needed[part.node] = false;
    for (const Part& part : work_.parts) {
      if (part.joints.empty()) needed[part.node] = true;
      for (const std::uint32_t joint : part.joints) needed[joint] = true;
    }
    for (const std::int32_t parent : work_.parents) {
      if (parent != kNoParent) needed[parent] = true;
    }
    return needed;
  }

  [[nodiscard]] bool is_ever_sheared(std::uint32_t n) const {
    return std::ranges::any_of(work_.recordings, [&](const Recording& recording) {
      return std::ranges::any_of(recording.samples, [&](const Sample& sample) {
        return is_sheared(work_.is_flat() ? flattened(sample.locals[n], {1, 1, 1})
                                          : sample.locals[n]);
      });
    });
  }

  /// Gives the node whose world transform is that of `n`.
  NodeId add_mover(std::uint32_t n, NodeId parent, bool is_original) {
    const Node* source = work_.nodes[n];
    const bool split = is_ever_sheared(n);
    const auto [outer, inner] = plain_locals(work_, n, work_.recordings[0], split)[0];
    const bool keeps_name = is_original && source != nullptr;
    Node named{.name = keeps_name ? source->name : unique(work_.names[n]),
               .parent = parent,
               .offset = outer.offset,
               .orientation = outer.rotation,
               .scale = outer.scale};
    if (source == nullptr || source->kind() == NodeKind::bone) named.role = Bone{};
    if (split) {
      Node above = named;
      above.name = unique(named.name + "_shear");
      work_.movers[n].outer.push_back(work_.plain.add(std::move(above)));
      named = {.name = named.name,
               .parent = work_.movers[n].outer.back(),
               .role = named.role,
               .orientation = inner};
    }
    if (keeps_name) named.gltf = source->gltf;
    const NodeId id = work_.plain.add(std::move(named));
    (split ? work_.movers[n].inner : work_.movers[n].outer).push_back(id);
    return id;
  }

  void add_gate(Part& part, NodeId parent) {
    const float scale = work_.rest().looks[part.surfaces[0]].shown ? 1 : 0;
    part.gate = work_.plain.add({.name = unique(work_.names[part.node] + "_shown"),
                                 .parent = parent,
                                 .offset = {0, 0, scale == 0 ? hidden_depth(work_, part) : 0},
                                 .scale = {scale, scale, scale}});
  }

  static void drop_unused_joints(Part& part) {
    std::map<std::uint32_t, std::uint32_t> renumbered;
    std::vector<std::uint32_t> nodes;
    std::vector<Joint> joints;
    for (Primitive& primitive : part.mesh.primitives) {
      Weights& weights = primitive.weights.edit();
      for (std::size_t i = 0; i < weights.joints.size(); ++i) {
        if (weights.values[i] == 0) continue;
        const auto [entry, is_new] = renumbered.try_emplace(weights.joints[i], nodes.size());
        if (is_new) {
          nodes.push_back(part.joints[entry->first]);
          joints.push_back(part.mesh.joints[entry->first]);
        }
        weights.joints[i] = entry->second;
      }
    }
    part.joints = std::move(nodes);
    part.mesh.joints = std::move(joints);
  }

  /// A skinned mesh ignores its own node, and shrinking its joints where they stand would leave
  /// triangles stretched between them. So it gets copies of them under one gate.
  void bind_through_gate(Part& part) {
    drop_unused_joints(part);
    const std::int32_t top = common_ancestor(part.joints);
    add_gate(part, placed(top));
    std::map<std::int32_t, NodeId> copies;
    for (const std::uint32_t joint : part.joints) {
      for (auto n = static_cast<std::int32_t>(joint); n != top; n = work_.parents[n]) {
        if (!copies.try_emplace(n).second) break;
      }
    }
    copies[top] = part.gate;
    for (auto& [n, copy] : copies) {
      if (n != top) copy = add_mover(n, copies.at(work_.parents[n]), false);
    }
    for (std::size_t j = 0; j < part.joints.size(); ++j) {
      part.mesh.joints[j].node = copies.at(static_cast<std::int32_t>(part.joints[j]));
    }
  }

  void add_part(Part& part) {
    const Node& source = *work_.nodes[part.node];
    if (part.joints.empty()) {
      if (part.is_switched) add_gate(part, placed_[part.node]);
      part.holder = part.is_switched ? part.gate : placed_[part.node];
    } else {
      for (std::size_t j = 0; j < part.joints.size(); ++j) {
        part.mesh.joints[j].node = placed_[part.joints[j]];
      }
      if (part.is_switched) bind_through_gate(part);
      part.holder = work_.plain.add(placed_[part.node] == NodeId::none
                                        ? Node{.name = source.name, .gltf = source.gltf}
                                        : Node{.name = unique(source.name + "_skin")});
    }
    for (std::size_t m = 0; m < part.mesh.morphs.size(); ++m) {
      part.mesh.morphs[m].weight = m < part.own_morphs
                                       ? work_.rest().morphs[work_.rig.first_morph[part.node] + m]
                                       : part.fitted[m - part.own_morphs][0];
    }
    work_.plain.nodes[position_of(part.holder)].role = part.mesh;
  }

  Work& work_;
  std::unordered_set<std::string> taken_;
  std::vector<NodeId> placed_;
  NodeId top_ = NodeId::none;
};

}  // namespace

std::vector<ShearSplit> plain_locals(const Work& work, std::uint32_t node,
                                     const Recording& recording, bool split) {
  ShearSplit last;
  Vec3 last_scale{1, 1, 1};
  const auto advance = [&](const Sample& sample) {
    const Transform& own = sample.locals[node];
    const Transform local = work.is_flat() ? flattened(own, last_scale) : own;
    last_scale = local.scale;
    ShearSplit next = split ? split_shear(local, last) : ShearSplit{local, {}};
    next.outer.rotation = normalized(next.outer.rotation);
    if (dot(next.outer.rotation, last.outer.rotation) < 0)
      next.outer.rotation = -next.outer.rotation;
    last = next;
  };
  // Every clip sets out from the rest pose, so that clips blend with one another.
  advance(work.rest());
  std::vector<ShearSplit> locals;
  for (const Sample& sample : recording.samples) {
    advance(sample);
    locals.push_back(last);
  }
  return locals;
}

float hidden_depth(const Work& work, const Part& part) {
  if (!work.is_flat() || part.joints.empty()) return 0;
  return part.mesh.primitives[0].geometry->positions[0].z;
}

void build_tree(Work& work) { TreeBuilder(work).build(); }

}  // namespace rigwright::baking
