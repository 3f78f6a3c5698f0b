#include <algorithm>

#include "kernels/skin/skin.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/skin/skin_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/skin/dual_blend-inl.hpp"
#include "kernels/skin/interleave-inl.hpp"
#include "kernels/skin/linear_blend-inl.hpp"
#include "kernels/skin/vertex_buffer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::skinning::HWY_NAMESPACE {

/// Room for a batch between two stages, small enough to stay in the nearest cache.
struct Tile {
  static constexpr std::size_t kBlocks = 16;
  static constexpr std::size_t kStep = 9 * kSkinBlock;

  alignas(64) float floats[kBlocks * kStep];

  [[nodiscard]] Input input() const { return {floats, kStep}; }
  [[nodiscard]] Output output() {
    Output out{.step = kStep};
    for (std::size_t i = 0; i < out.planes.size(); ++i) out.planes[i] = floats + i * kSkinBlock;
    return out;
  }
};

std::size_t weights_each(SkinRun run) { return run.joints > 1 ? run.joints * kSkinBlock : 0; }

/// Scattered runs are a block or two long. Their linear blend reads neither a batch's joints nor
/// its weights, so without dual quaternions, neighbours go as one.
template <class Work>
HWY_INLINE void for_each_batch(const SkinMesh& mesh, const float* vertices, const Palette& palette,
                               const Work& work) {
  const auto can_join = [&](const SkinRun* run) {
    return palette.motions.empty() && mesh.is_scattered(run->joints);
  };
  Input in{vertices, mesh.floats_per_block()};
  Batch batch{.mesh = &mesh};
  const std::uint32_t* joints = mesh.run_joints.data();
  const float* weights = mesh.block_weights.data();
  for (const SkinRun *run = mesh.runs.data(), *end = run + mesh.runs.size(); run != end;) {
    const bool joins = can_join(run);
    const std::size_t weights_step = joins ? 0 : weights_each(*run);
    batch.joints = {joints, run->joints};
    batch.weights = weights;
    std::size_t left = 0;
    do {
      left += run->blocks;
      joints += run->joints;
      weights += run->blocks * weights_each(*run);
      ++run;
    } while (run != end && joins && can_join(run));
    for (; left > 0; left -= batch.blocks) {
      batch.blocks = std::min(left, Tile::kBlocks);
      work(batch, in);
      in.floats += batch.blocks * in.step;
      batch.first_vertex += batch.blocks * kSkinBlock;
      batch.weights += batch.blocks * weights_step;
    }
  }
}

template <int kAttributes>
void linear_stage(const Palette& palette, const Batch& batch, Input in, const Output& out) {
  blend_linear<kAttributes>(palette.matrices.data(), batch, in, out);
  if (kAttributes == 1 || palette.normal_matrices.empty()) return;
  // These matrices do not translate, so normals can pass as positions.
  blend_linear<1>(palette.normal_matrices.data(), batch, {in.floats + 3 * kSkinBlock, in.step},
                  {{out.planes[3], out.planes[4], out.planes[5]}, out.step, out.first});
}

template <int kAttributes>
void both_stages(const Palette& palette, const Batch& batch, Input in, const Output& out) {
  if (palette.motions.empty()) return linear_stage<kAttributes>(palette, batch, in, out);
  Tile stretched;
  if (!palette.matrices.empty()) {
    linear_stage<kAttributes>(palette, batch, in, stretched.output());
    in = stretched.input();
  }
  blend_dual<kAttributes>(palette.motions.data(), batch, in, out);
}

template <int kAttributes>
void skin_attributes(const SkinMesh& mesh, const float* vertices, const Palette& palette,
                     const SkinPlanes& planes) {
  Output out{planes, kSkinBlock};
  for_each_batch(mesh, vertices, palette, [&](const Batch& batch, Input in) HWY_ATTR {
    out.first = batch.first_vertex;
    both_stages<kAttributes>(palette, batch, in, out);
  });
}

void skin_to_planes(const SkinMesh& mesh, const float* vertices, const Palette& palette,
                    const SkinPlanes& planes) {
  std::uint32_t attributes = 0;
  while (attributes < mesh.attributes && planes[3 * attributes]) ++attributes;
  if (attributes == 1) skin_attributes<1>(mesh, vertices, palette, planes);
  if (attributes == 2) skin_attributes<2>(mesh, vertices, palette, planes);
  if (attributes == 3) skin_attributes<3>(mesh, vertices, palette, planes);
}

/// Each batch leaves while the next is skinned, so memory and arithmetic work at the same time.
template <int kAttributes>
void skin_and_fill(const SkinMesh& mesh, const float* vertices, const Palette& palette,
                   const VertexBuffer& out) {
  Tile skinned;
  if (out.width > std::size_t{3} * kAttributes) std::ranges::fill(skinned.floats, 0.0F);
  const Output to_tile = skinned.output();
  for_each_batch(mesh, vertices, palette, [&](const Batch& batch, Input in) HWY_ATTR {
    both_stages<kAttributes>(palette, batch, in, to_tile);
    if (out.order == VertexOrder::source) return deal_to_source_order(batch, skinned.input(), out);
    fill_from_planes(to_tile.planes.data(), Tile::kStep,
                     out.part(batch.first_vertex, batch.blocks * kSkinBlock));
  });
}

void skin_to_buffer(const SkinMesh& mesh, const float* vertices, const Palette& palette,
                    const VertexBuffer& out) {
  const bool normals = out.width > 3 && mesh.attributes > 1;
  (normals ? skin_and_fill<2> : skin_and_fill<1>)(mesh, vertices, palette, out);
}

void add_morph(const SkinMorph& target, float weight, std::size_t step, float* vertices) {
  const float* delta = target.deltas.data();
  for (const std::uint32_t block : target.blocks) {
    float* sum = vertices + block * step;
    for (std::size_t i = 0; i < step; i += kLanes) {
      store(hn::MulAdd(splat(weight), load(delta + i), load(sum + i)), sum + i);
    }
    delta += step;
  }
}

}  // namespace rigwright::skinning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rigwright {
namespace skinning {

HWY_EXPORT(skin_to_planes);
HWY_EXPORT(skin_to_buffer);
HWY_EXPORT(add_morph);

}  // namespace skinning

std::span<const float> morph(const SkinMesh& mesh, std::span<const float> weights,
                             std::span<float> room) {
  using namespace skinning;
  bool copied = false;
  for (std::size_t i = 0; i < mesh.morphs.size(); ++i) {
    if (weights[i] == 0 || mesh.morphs[i].blocks.empty()) continue;
    if (!copied) std::ranges::copy(mesh.rest, room.begin());
    copied = true;
    HWY_DYNAMIC_DISPATCH(add_morph)(mesh.morphs[i], weights[i], mesh.floats_per_block(),
                                    room.data());
  }
  if (copied) return room.first(mesh.rest.size());
  return mesh.rest;
}

void skin(const SkinMesh& mesh, std::span<const float> vertices, const Palette& palette,
          const SkinPlanes& out) {
  using namespace skinning;
  HWY_DYNAMIC_DISPATCH(skin_to_planes)(mesh, vertices.data(), palette, out);
}

void skin_into(const SkinMesh& mesh, std::span<const float> vertices, const Palette& palette,
               const VertexBuffer& out) {
  using namespace skinning;
  HWY_DYNAMIC_DISPATCH(skin_to_buffer)(mesh, vertices.data(), palette, out);
}

}  // namespace rigwright
#endif
