#include "edit/influences.hpp"

#include <algorithm>

#include "edit/reparent.hpp"

namespace rigwright {
namespace {

void widen_weights(Weights& weights, std::uint32_t influences) {
  const std::size_t count = weights.influences ? weights.values.size() / weights.influences : 0;
  Weights wider{influences, std::vector<std::uint32_t>(count * influences),
                std::vector<float>(count * influences)};
  for (std::size_t vertex = 0; vertex < count; ++vertex) {
    std::ranges::copy(weights.joints_of(vertex), &wider.joints[vertex * influences]);
    std::ranges::copy(weights.values_of(vertex), &wider.values[vertex * influences]);
  }
  weights = std::move(wider);
}

std::optional<std::uint32_t> joint_index(const Mesh& mesh, NodeId node) {
  const auto found = std::ranges::find(mesh.joints, node, &Joint::node);
  if (found == mesh.joints.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - mesh.joints.begin());
}

}  // namespace

JointPulls pulls_on(const Weights& weights, std::size_t vertex) {
  JointPulls pulls;
  for (std::uint32_t i = 0; i < weights.influences; ++i) {
    const float weight = weights.values_of(vertex)[i];
    if (weight > 0) pulls.push_back({weights.joints_of(vertex)[i], weight});
  }
  return pulls;
}

void set_pulls(Weights& weights, std::size_t vertex, JointPulls pulls) {
  double total = 0;
  for (JointPull& pull : pulls) {
    total += pull.weight;
    JointPull& first = *std::ranges::find(pulls, pull.joint, &JointPull::joint);
    if (&first != &pull) first.weight += std::exchange(pull.weight, 0);
  }
  std::erase_if(pulls, [](JointPull pull) { return pull.weight <= 0; });
  std::ranges::stable_sort(pulls, std::greater(), &JointPull::weight);
  if (pulls.size() > weights.influences) widen_weights(weights, pulls.size());
  pulls.resize(weights.influences);

  const std::size_t first = vertex * weights.influences;
  weights.joints.resize(std::max(weights.joints.size(), first + pulls.size()));
  weights.values.resize(weights.joints.size());
  for (std::size_t i = 0; i < pulls.size(); ++i) {
    weights.joints[first + i] = pulls[i].joint;
    weights.values[first + i] = total > 0 ? static_cast<float>(pulls[i].weight / total) : 0;
  }
}

Result<std::uint32_t> bind_joint(Document& document, NodeId mesh, NodeId joint) {
  Mesh& skin = *document.find(mesh)->as<Mesh>();
  if (const auto known = joint_index(skin, joint)) return *known;
  const std::optional<Affine> to_joint = inverse(document.rest_world(joint));
  if (!to_joint) return zero_scale_above(document, joint);
  skin.joints.push_back({joint, *to_joint * mesh_to_world(document, mesh)});
  return static_cast<std::uint32_t>(skin.joints.size() - 1);
}

Result<> unbind_joints(Document& document, NodeId mesh,
                       const std::function<bool(NodeId)>& is_leaving) {
  Mesh& skin = *document.find(mesh)->as<Mesh>();
  if (std::ranges::none_of(skin.joints, is_leaving, &Joint::node)) return {};
  // For each joint, who takes its weight: as an index into the list that will be left.
  Mesh staying{.joints = skin.joints};
  std::erase_if(staying.joints, [&](const Joint& joint) { return is_leaving(joint.node); });
  std::vector<std::optional<std::uint32_t>> heirs;
  std::uint32_t kept = 0;
  for (const Joint& joint : skin.joints) {
    std::optional<std::uint32_t> heir;
    if (!is_leaving(joint.node)) heir = kept++;
    for (const Node* up = document.find(joint.node); up && !heir; up = document.find(up->parent)) {
      heir = joint_index(staying, up->id);
    }
    heirs.push_back(heir);
  }
  skin.joints = std::move(staying.joints);

  for (Primitive& primitive : skin.primitives) {
    if (kept == 0) primitive.weights = {};
    if (primitive.weights->influences == 0) continue;
    Weights weights;
    for (std::size_t vertex = 0; vertex < primitive.geometry->positions.size(); ++vertex) {
      JointPulls pulls;
      for (const auto [joint, weight] : pulls_on(*primitive.weights, vertex)) {
        if (heirs[joint]) pulls.push_back({*heirs[joint], weight});
      }
      if (pulls.empty()) {
        RW_ASSIGN(const std::uint32_t own, bind_joint(document, mesh, mesh));
        pulls.push_back({own, 1});
      }
      set_pulls(weights, vertex, std::move(pulls));
    }
    primitive.weights = std::move(weights);
  }
  return {};
}

void add_pulls(JointPulls& total, const JointPulls& more, float share) {
  for (const auto [joint, weight] : more) {
    auto known = std::ranges::find(total, joint, &JointPull::joint);
    if (known == total.end()) known = total.insert(known, {joint, 0});
    known->weight += weight * share;
  }
}

Affine mesh_to_world(const Document& document, NodeId mesh) {
  const std::vector<Joint>& joints = document.find(mesh)->as<Mesh>()->joints;
  if (joints.empty()) return document.rest_world(mesh);
  return document.rest_world(joints[0].node) * joints[0].inverse_bind;
}

}  // namespace rigwright
