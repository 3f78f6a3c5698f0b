#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "base/result.hpp"
#include "document/document.hpp"

namespace rigwright {

/// One joint's pull on one vertex. `joint` is an index into the mesh's joints.
struct JointPull {
  std::uint32_t joint = 0;
  float weight = 0;
};

using JointPulls = std::vector<JointPull>;

[[nodiscard]] JointPulls pulls_on(const Weights& weights, std::size_t vertex);

/// Adds `share` of each of `more` to its joint's pull in `total`.
void add_pulls(JointPulls& total, const JointPulls& more, float share);

/// Sets a vertex's weights, or appends them for the next vertex. Pulls of one joint are added up,
/// and all are scaled to sum to 1; some must be above 0. The table widens if need be.
void set_pulls(Weights& weights, std::size_t vertex, JointPulls pulls);

/// From a mesh's own space to the world, at rest. A skinned mesh lies where its joints put it,
/// whatever its own node says.
[[nodiscard]] Affine mesh_to_world(const Document& document, NodeId mesh);

/// The index of `joint` among a mesh's joints. A new one is bound where it rests, so nothing moves.
[[nodiscard]] Result<std::uint32_t> bind_joint(Document& document, NodeId mesh, NodeId joint);

/// Takes joints out of a mesh, while their nodes still exist. The weight of each goes to the
/// nearest joint above it, or else is shared among the vertex's others, or else goes to the mesh's
/// own node.
[[nodiscard]] Result<> unbind_joints(Document& document, NodeId mesh,
                                     const std::function<bool(NodeId)>& is_leaving);

}  // namespace rigwright
