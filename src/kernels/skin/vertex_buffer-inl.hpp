// Compiled once for each instruction set.
#if defined(RIGWRIGHT_SKIN_VERTEX_BUFFER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGWRIGHT_SKIN_VERTEX_BUFFER_INL
#undef RIGWRIGHT_SKIN_VERTEX_BUFFER_INL
#else
#define RIGWRIGHT_SKIN_VERTEX_BUFFER_INL
#endif

#include <array>

#include "kernels/skin/batch-inl.hpp"
#include "kernels/skin/vertex_buffer.hpp"

HWY_BEFORE_NAMESPACE();
namespace rigwright::skinning::HWY_NAMESPACE {

#if HWY_MAX_BYTES == 64
/// Zips planes that are three apart, straight into the lanes where they will end up. Those never
/// clash, as 3 and 16 share no factor, so blends do the rest.
HWY_INLINE void zip_six(const auto& plane, float* to) {
  static constexpr auto kOrders = [] {
    std::array<std::array<std::int32_t, kLanes>, 6> orders{};
    for (std::size_t i = 0; i < 6 * kLanes; ++i) {
      orders[i / (3 * kLanes) * 3 + i % 3][i % kLanes] = i % 6 / 3 * kLanes + i / 6;
    }
    return orders;
  }();
  const auto every_third = [](std::size_t first) HWY_ATTR {
    static constexpr std::uint8_t kBits[3][8]{{0x49, 0x92}, {0x92, 0x24}, {0x24, 0x49}};
    return hn::LoadMaskBits(Tag(), kBits[first]);
  };
  HWY_UNROLL(2)
  for (std::size_t half = 0; half < 2; ++half) {
    const auto zipped = [&](std::size_t p) HWY_ATTR {
      return hn::TwoTablesLookupLanes(Tag(), plane(p), plane(p + 3),
                                      hn::SetTableIndices(Tag(), kOrders[3 * half + p].data()));
    };
    const Lanes a = zipped(0), b = zipped(1), c = zipped(2);
    HWY_UNROLL(3)
    for (std::size_t r = 0; r < 3; ++r) {
      store(hn::IfThenElse(every_third((3 - r) % 3), a,
                           hn::IfThenElse(every_third((4 - r) % 3), b, c)),
            to + (3 * half + r) * kLanes);
    }
  }
}
#else
/// Works within each 128 bits, on pairs of numbers: two vertices make three quads.
HWY_INLINE void zip_six(const auto& plane, float* to) {
  const hn::Repartition<std::uint64_t, Tag> pairs;
  hn::Vec<decltype(pairs)> quads[6];
  HWY_UNROLL(2)
  for (std::size_t half = 0; half < 2; ++half) {
    const auto zipped = [&](std::size_t p) HWY_ATTR {
      return hn::BitCast(pairs, half == 0 ? hn::InterleaveLower(Tag(), plane(p), plane(p + 1))
                                          : hn::InterleaveUpper(Tag(), plane(p), plane(p + 1)));
    };
    const auto a = zipped(0), b = zipped(2), c = zipped(4);
    quads[3 * half] = hn::InterleaveLower(pairs, a, b);
    quads[3 * half + 1] = hn::OddEven(a, c);
    quads[3 * half + 2] = hn::InterleaveUpper(pairs, b, c);
  }
  HWY_UNROLL(6)
  for (std::size_t r = 0; r < 6; ++r) {
    const auto low = quads[2 * r % 6], high = quads[2 * r % 6 + 1];
    const auto joined =
        r < 3 ? hn::ConcatLowerLower(pairs, high, low) : hn::ConcatUpperUpper(pairs, high, low);
    store(hn::BitCast(Tag(), kLanes == 4 ? quads[r] : joined), to + r * kLanes);
  }
}
#endif

/// Interleaves one register of vertices, from `at` on in each plane.
template <std::size_t kWidth>
HWY_INLINE void zip_planes(const float* const* planes, std::size_t at, float* to) {
  const auto plane = [&](std::size_t p) HWY_ATTR { return load(planes[p] + at); };
  if constexpr (kWidth == 2) {
    hn::StoreInterleaved2(plane(0), plane(1), Tag(), to);
  } else if constexpr (kWidth == 3) {
    hn::StoreInterleaved3(plane(0), plane(1), plane(2), Tag(), to);
  } else {
    zip_six(plane, to);
  }
}

/// Writes past the caches, `D` at a time.
template <std::size_t kWidth, class D>
HWY_INLINE void stream_planes(D d, const float* const* planes, std::size_t at, float* to) {
  HWY_ALIGN float zipped[kWidth * kLanes];
  zip_planes<kWidth>(planes, at, zipped);
  HWY_UNROLL(24)
  for (std::size_t i = 0; i < kWidth * kLanes; i += hn::MaxLanes(d)) {
    hn::Stream(hn::Load(d, zipped + i), d, to + i);
  }
}

template <std::size_t kWidth>
HWY_NOINLINE HWY_FLATTEN void fill_blocks(const float* const* given, std::size_t step,
                                          const VertexBuffer& out) {
  const hn::Full128<float> quad;
  const float* planes[kWidth];
  for (std::size_t p = 0; p < kWidth; ++p) planes[p] = given[p];
  float* to = out.floats.data();
  const float* end = to + out.floats.size();
  const auto each_register = [&](const auto& write) HWY_ATTR {
    for (std::size_t block = 0; to < end; block += step) {
      for (std::size_t lane = 0; lane < kSkinBlock; lane += kLanes, to += kWidth * kLanes) {
        write(block + lane);
      }
    }
  };
  if (!HWY_ARCH_X86 || out.reuse == Reuse::soon || !hn::IsAligned(quad, to)) {
    each_register([&](std::size_t at) HWY_ATTR { zip_planes<kWidth>(planes, at, to); });
  } else if (hn::IsAligned(Tag(), to)) {
    each_register([&](std::size_t at) HWY_ATTR { stream_planes<kWidth>(Tag(), planes, at, to); });
  } else {
    each_register([&](std::size_t at) HWY_ATTR { stream_planes<kWidth>(quad, planes, at, to); });
  }
}

/// From planes in which each block starts `step` floats after the one before.
HWY_INLINE void fill_from_planes(const float* const* planes, std::size_t step,
                                 const VertexBuffer& out) {
  if (out.width == 2) fill_blocks<2>(planes, step, out);
  if (out.width == 3) fill_blocks<3>(planes, step, out);
  if (out.width == 6) fill_blocks<6>(planes, step, out);
}

}  // namespace rigwright::skinning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
