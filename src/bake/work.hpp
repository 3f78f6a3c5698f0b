#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bake/bake.hpp"
#include "bake/recording.hpp"
#include "bake/transforms.hpp"

// What the passes of `bake` share, and the passes, in their order. All is in the rig's own units.
namespace rigwright::baking {

/// The surfaces of one node that become one plain mesh: its skinned ones, or its others.
struct Part {
  std::uint32_t node = 0;
  /// One for each of the mesh's primitives.
  std::vector<std::uint32_t> surfaces;
  /// Its joints' nodes are in `joints` until the tree is built.
  Mesh mesh;
  /// Numbered as a Sample's locals. A part that is not skinned has none.
  std::vector<std::uint32_t> joints;
  /// Whether plain skinning can miss what the rig does to it.
  bool is_inexact = false;

  /// How many of the mesh's morph targets are the rig's own. Fitted ones follow.
  std::size_t own_morphs = 0;
  /// For each fitted target, its weight at each sample of each recording in turn.
  std::vector<std::vector<float>> fitted;
  /// How far those leave a vertex from its place.
  float fit_error = 0;

  /// For a flat rig, at each sample of each recording in turn, how far along z it is from its rest.
  std::vector<float> lift;
  /// Whether it is ever hidden, or changes its place in the draw order.
  bool is_switched = false;

  /// The plain node that holds the mesh, and the one that hides and lifts it.
  NodeId holder = NodeId::none;
  NodeId gate = NodeId::none;
};

/// The plain nodes that move as one of a Sample's locals does. Several copies may.
struct Movers {
  std::vector<NodeId> outer;
  /// Their children, if the transform is ever sheared and so takes two nodes.
  std::vector<NodeId> inner;
};

struct Work {
  const Document& source;
  const Rig& rig;
  const BakeOptions& options;
  const BakeHost& host;
  Warnings& warnings;

  float diagonal = 1;
  /// The rest pose, and then each clip.
  std::vector<Recording> recordings;
  /// For each of a Sample's locals. `nodes` has none for a helper bone.
  std::vector<const Node*> nodes;
  std::vector<std::string> names;
  std::vector<std::int32_t> parents;
  std::vector<Movers> movers;

  std::vector<Part> parts;
  Document plain;

  [[nodiscard]] bool is_flat() const { return rig.space == Space::flat; }
  /// The tolerance, as a length.
  [[nodiscard]] float slack() const { return options.tolerance * diagonal; }
  [[nodiscard]] const Sample& rest() const { return recordings[0].samples[0]; }

  /// How many samples the recordings before this one have.
  [[nodiscard]] std::size_t samples_before(std::size_t recording) const {
    std::size_t count = 0;
    for (std::size_t r = 0; r < recording; ++r) count += recordings[r].samples.size();
    return count;
  }
};

/// Of a node in `Work::plain`, whose nodes are only ever appended.
[[nodiscard]] constexpr std::size_t position_of(NodeId id) { return std::to_underlying(id) - 1; }

/// Fills `parts`, with four influences a vertex. Where dual quaternions turn so far that a linear
/// blend would collapse, it adds a helper bone that turns half as far.
void make_parts(Work& work);

/// Gives the parts their materials and their depths, and finds those that are switched.
void settle_looks(Work& work);

/// Adds morph targets for what plain skinning misses.
[[nodiscard]] Result<> fit_morphs(Work& work);

/// Makes the nodes of `plain`, which take the parts' meshes, and fills `movers`.
void build_tree(Work& work);

/// Where along z a part's gate goes while it is hidden. An engine may sort a skin by the bounds
/// that it first had, so a flat one shrinks to a point at its own depth.
[[nodiscard]] float hidden_depth(const Work& work, const Part& part);

/// A local as plain nodes hold it, at each sample: flattened if the rig is, and `split` in two.
[[nodiscard]] std::vector<ShearSplit> plain_locals(const Work& work, std::uint32_t node,
                                                   const Recording& recording, bool split);

/// The tracks of every channel that could move, each of which keeps the skin within `slack`.
[[nodiscard]] std::vector<Track> make_tracks(const Work& work, std::size_t recording, float slack);

/// Plays `tracks` on the plain nodes, and gives the furthest that they stray from the recording.
[[nodiscard]] Result<float> measure(const Work& work, std::size_t recording,
                                    std::vector<Track> tracks);

}  // namespace rigwright::baking
