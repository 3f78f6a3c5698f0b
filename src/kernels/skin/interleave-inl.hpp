// From a batch's planes to the source's order. Compiled once for each instruction set.
#if defined(RIGWRIGHT_SKIN_INTERLEAVE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGWRIGHT_SKIN_INTERLEAVE_INL
#undef RIGWRIGHT_SKIN_INTERLEAVE_INL
#else
#define RIGWRIGHT_SKIN_INTERLEAVE_INL
#endif

#include <algorithm>
#include <utility>

#include "kernels/skin/batch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::skinning::HWY_NAMESPACE {

/// Past `kPlanes`, the last plane repeats.
template <int kPlanes>
HWY_INLINE Transposed vertex_quads(const float* planes) {
  const auto plane = [&](int i)
                         HWY_ATTR { return load(planes + std::min(i, kPlanes - 1) * kSkinBlock); };
  return transposed(plane(0), plane(1), plane(2), plane(3));
}

/// Six floats go as two runs of four, which overlap.
template <int kFloats, int kLane>
HWY_INLINE void write_vertex(const Transposed& first, const Transposed& last, float* to) {
  const hn::Full128<float> four;
  const auto quad = [](const Transposed& t)
                        HWY_ATTR { return hn::ExtractBlock<kLane / 4>(t.rows[kLane % 4]); };
  if constexpr (kFloats < 4) {
    hn::StoreN(quad(first), four, to, kFloats);
  } else {
    hn::StoreU(quad(first), four, to);
    hn::StoreU(quad(last), four, to + kFloats - 4);
  }
}

template <int kFloats, int... kLane>
HWY_INLINE void write_vertices(const float* in, const std::uint32_t* places, float* out,
                               std::integer_sequence<int, kLane...> /*lanes*/) {
  constexpr int kRun = std::min(kFloats, 4);
  const Transposed first = vertex_quads<kRun>(in);
  const Transposed last = vertex_quads<kRun>(in + (kFloats - kRun) * kSkinBlock);
  (write_vertex<kFloats, kLane>(first, last, out + std::size_t{places[kLane]} * kFloats), ...);
}

template <int kFloats>
HWY_NOINLINE HWY_FLATTEN void interleave(const Batch& batch, Input in, float* out) {
  const std::uint32_t* places = batch.mesh->source_index.data() + batch.first_vertex;
  for (std::size_t left = batch.blocks; left > 0; --left) {
    for (std::size_t lane = 0; lane < kSkinBlock; lane += kLanes) {
      write_vertices<kFloats>(in.floats + lane, places + lane, out,
                              std::make_integer_sequence<int, kLanes>());
    }
    in.floats += in.step;
    places += kSkinBlock;
  }
}

/// `out` is the whole mesh's.
HWY_INLINE void deal_to_source_order(const Batch& batch, Input in, const VertexBuffer& out) {
  if (out.width == 2) interleave<2>(batch, in, out.floats.data());
  if (out.width == 3) interleave<3>(batch, in, out.floats.data());
  if (out.width == 6) interleave<6>(batch, in, out.floats.data());
}

}  // namespace rigwright::skinning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
