#include "kernels/skin/skin_mesh.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "base/lists.hpp"
#include "math/matrix.hpp"

namespace rigwright {
namespace {

/// Each vertex's lead and then its other joints in ascending order, without repeats or zero
/// weights.
struct JointSets {
  std::vector<std::size_t> starts{0};
  std::vector<std::uint32_t> joints;
  std::vector<float> values;

  [[nodiscard]] std::span<const std::uint32_t> of(std::size_t vertex) const {
    return std::span(joints).subspan(starts[vertex], starts[vertex + 1] - starts[vertex]);
  }
};

/// Any rule would do. The index with the most trailing zeros is one that neighbours along a chain
/// agree on, so there are few leads and little padding.
void put_lead_first(std::span<std::uint32_t> joints, std::span<float> values) {
  const auto zeros = [](std::uint32_t joint) { return std::countr_zero(joint); };
  const auto lead = std::ranges::max_element(joints, {}, zeros) - joints.begin();
  std::rotate(joints.begin(), joints.begin() + lead, joints.begin() + lead + 1);
  std::rotate(values.begin(), values.begin() + lead, values.begin() + lead + 1);
}

JointSets joint_sets(const Weights* weights, std::size_t count) {
  JointSets sets;
  std::vector<std::pair<std::uint32_t, float>> pairs;
  for (std::size_t v = 0; v < count; ++v) {
    pairs.clear();
    for (std::uint32_t k = 0; weights && k < weights->influences; ++k) {
      const float value = weights->values_of(v)[k];
      if (value > 0) pairs.emplace_back(weights->joints_of(v)[k], value);
    }
    if (pairs.empty()) pairs.emplace_back(0, 1.0F);
    std::ranges::sort(pairs);
    float sum = 0;
    for (const auto& pair : pairs) sum += pair.second;
    for (const auto& [joint, value] : pairs) {
      if (sets.joints.size() == sets.starts.back() || sets.joints.back() != joint) {
        sets.joints.push_back(joint);
        sets.values.push_back(0);
      }
      sets.values.back() += value / sum;
    }
    put_lead_first(std::span(sets.joints).subspan(sets.starts.back()),
                   std::span(sets.values).subspan(sets.starts.back()));
    sets.starts.push_back(sets.joints.size());
  }
  return sets;
}

/// The vertices of each lead get blocks of their own. Nor do new joints start in a block's last
/// lanes, since they would cost all its vertices more than the padding does.
std::vector<std::uint32_t> sorted_and_padded(const JointSets& sets) {
  std::vector<std::uint32_t> sorted(sets.starts.size() - 1);
  std::iota(sorted.begin(), sorted.end(), 0U);
  std::ranges::stable_sort(sorted, [&](std::uint32_t a, std::uint32_t b) {
    return std::ranges::lexicographical_compare(sets.of(a), sets.of(b));
  });
  constexpr std::size_t kLastLanes = 2;
  std::vector<std::uint32_t> order;
  std::size_t alike = 0;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    order.push_back(sorted[i]);
    ++alike;
    if (i + 1 < sorted.size()) {
      const auto own = sets.of(sorted[i]), next = sets.of(sorted[i + 1]);
      if (std::ranges::equal(own, next)) continue;
      const bool nearly_full = std::exchange(alike, 0) >= kSkinBlock - kLastLanes &&
                               order.size() % kSkinBlock >= kSkinBlock - kLastLanes;
      if (own[0] == next[0] && !nearly_full) continue;
    }
    while (order.size() % kSkinBlock != 0) order.push_back(sorted[i]);
  }
  return order;
}

Weights weights_in_order(const JointSets& sets, std::span<const std::uint32_t> order) {
  std::size_t most = 1;
  for (const std::uint32_t v : order) most = std::max(most, sets.of(v).size());
  Weights weights{.influences = static_cast<std::uint32_t>(most),
                  .joints = std::vector<std::uint32_t>(order.size() * most),
                  .values = std::vector<float>(order.size() * most)};
  for (std::size_t i = 0; i < order.size(); ++i) {
    const auto joints = sets.of(order[i]);
    std::ranges::copy(joints, &weights.joints[i * most]);
    std::copy_n(&sets.values[sets.starts[order[i]]], joints.size(), &weights.values[i * most]);
  }
  return weights;
}

void add_block_weights(const JointSets& sets, std::span<const std::uint32_t> block,
                       std::span<const std::uint32_t> joints, SkinMesh& mesh) {
  const std::size_t first = mesh.block_weights.size();
  mesh.block_weights.resize(first + joints.size() * kSkinBlock);
  for (std::size_t lane = 0; lane < kSkinBlock; ++lane) {
    for (std::size_t at = sets.starts[block[lane]]; at < sets.starts[block[lane] + 1]; ++at) {
      const std::size_t row = std::ranges::find(joints, sets.joints[at]) - joints.begin();
      mesh.block_weights[first + row * kSkinBlock + lane] = sets.values[at];
    }
  }
}

void add_runs(const JointSets& sets, SkinMesh& mesh) {
  std::vector<std::uint32_t> joints;
  std::vector<std::uint32_t> previous;
  for (std::size_t first = 0; first < mesh.vertex_count(); first += kSkinBlock) {
    const auto block = std::span(mesh.source_index).subspan(first, kSkinBlock);
    joints.clear();
    for (const std::uint32_t v : block)
      joints.insert(joints.end(), sets.of(v).begin(), sets.of(v).end());
    sort_unique(joints);
    const auto lead = std::ranges::find(joints, sets.of(block[0])[0]);
    std::rotate(joints.begin(), lead, lead + 1);
    if (joints != previous) {
      mesh.runs.push_back({.joints = static_cast<std::uint32_t>(joints.size())});
      mesh.run_joints.insert(mesh.run_joints.end(), joints.begin(), joints.end());
      previous = joints;
    }
    ++mesh.runs.back().blocks;
    if (joints.size() > 1) add_block_weights(sets, block, joints, mesh);
  }
}

void copy_block(const SkinMesh& mesh, const VertexLists& lists, std::size_t block, float* out) {
  for (std::size_t attribute = 0; attribute < mesh.attributes; ++attribute) {
    for (std::size_t lane = 0; lane < kSkinBlock; ++lane) {
      const std::uint32_t v = mesh.source_index[block * kSkinBlock + lane];
      const Vec3 value = lists[attribute].empty() ? Vec3{} : lists[attribute][v];
      for (std::size_t axis = 0; axis < 3; ++axis) {
        out[(3 * attribute + axis) * kSkinBlock + lane] = value[axis];
      }
    }
  }
}

SkinMorph pack_morph(const SkinMesh& mesh, const VertexLists& deltas) {
  SkinMorph morph;
  if (std::ranges::all_of(deltas, [](auto list) { return list.empty(); })) return morph;
  std::vector<float> floats(mesh.floats_per_block());
  for (std::uint32_t block = 0; block < mesh.vertex_count() / kSkinBlock; ++block) {
    copy_block(mesh, deltas, block, floats.data());
    if (std::ranges::all_of(floats, [](float delta) { return delta == 0; })) continue;
    morph.blocks.push_back(block);
    morph.deltas.insert(morph.deltas.end(), floats.begin(), floats.end());
  }
  return morph;
}

}  // namespace

SkinMesh pack_skin(const SkinSource& source) {
  const JointSets sets = joint_sets(source.weights, source.rest[0].size());
  SkinMesh mesh;
  while (mesh.attributes < 3 && !source.rest[mesh.attributes].empty()) ++mesh.attributes;
  mesh.source_index = sorted_and_padded(sets);
  mesh.weights = weights_in_order(sets, mesh.source_index);
  add_runs(sets, mesh);
  if (std::ranges::any_of(mesh.runs, [&](SkinRun run) { return mesh.is_scattered(run.joints); })) {
    mesh.matrix_offsets = mesh.weights.joints;
    for (std::uint32_t& offset : mesh.matrix_offsets) offset *= sizeof(Affine);
  }

  const std::size_t blocks = mesh.vertex_count() / kSkinBlock;
  mesh.rest.resize(blocks * mesh.floats_per_block());
  for (std::size_t block = 0; block < blocks; ++block) {
    copy_block(mesh, source.rest, block, &mesh.rest[block * mesh.floats_per_block()]);
  }
  for (const VertexLists& deltas : source.morphs) mesh.morphs.push_back(pack_morph(mesh, deltas));
  return mesh;
}

std::vector<std::uint32_t> engine_index(const SkinMesh& mesh, std::size_t source_vertices) {
  std::vector<std::uint32_t> index(source_vertices);
  for (auto i = static_cast<std::uint32_t>(mesh.vertex_count()); i-- > 0;) {
    index[mesh.source_index[i]] = i;
  }
  return index;
}

}  // namespace rigwright
