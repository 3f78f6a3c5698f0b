#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/pose/layout.hpp"
#include "runtime/frame.hpp"
#include "runtime/kinds.hpp"
#include "runtime/mixer.hpp"
#include "runtime/picture.hpp"
#include "runtime/schedule.hpp"
#include "runtime/skin_stage.hpp"
#include "runtime/soft_stage.hpp"

namespace rigwright {

/// A Document, validated and compiled to flat arrays. It never changes, so threads share it.
/// Nodes are numbered depth first, so a parent comes before its children.
struct Rig {
  Space space = Space::flat;
  std::vector<std::string> names;
  std::vector<NodeKind> kinds;
  std::vector<std::int32_t> parents;
  /// For each node, the index of its first morph weight.
  std::vector<std::uint32_t> first_morph;

  PoseLayout layout;
  std::vector<float> rest;
  /// World transforms at rest, with expressions, ranges and IK applied.
  std::vector<Affine> rest_world;

  std::vector<RigClip> clips;
  Schedule schedule;
  /// One for each primitive of each mesh, and for each picture node, in the order of their nodes.
  std::vector<Surface> surfaces;
  Skins skins;
  SoftMeshes soft;
  std::vector<Picture> pictures;

  /// The number of the node of that name, or the count of nodes if there is none.
  [[nodiscard]] std::uint32_t number_of(std::string_view name) const {
    return std::ranges::find(names, name) - names.begin();
  }
};

}  // namespace rigwright
