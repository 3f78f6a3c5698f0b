// The register that the kernels work in. Included once for each instruction set, as Highway
// requires.
#if defined(RIGWRIGHT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIGWRIGHT_LANES_INL
#undef RIGWRIGHT_LANES_INL
#else
#define RIGWRIGHT_LANES_INL
#endif

#include <hwy/highway.h>

#if HWY_HAVE_SCALABLE || HWY_TARGET_IS_SVE || HWY_TARGET == HWY_SCALAR
#error \
    "The kernels keep registers of 4 floats or more in structs: disable this target in Flags.cmake"
#endif

HWY_BEFORE_NAMESPACE();
namespace rigwright::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The kernels keep their data in blocks of 16 floats, so a whole number of these fills one.
using Tag = hn::CappedTag<float, 16>;
using Lanes = hn::Vec<Tag>;

inline constexpr Tag kTag;
inline constexpr std::size_t kLanes = hn::MaxLanes(kTag);

HWY_INLINE Lanes splat(float value) { return hn::Set(kTag, value); }
HWY_INLINE Lanes load(const float* from) { return hn::LoadU(kTag, from); }
HWY_INLINE void store(Lanes value, float* to) { hn::StoreU(value, kTag, to); }

struct Vectors {
  Lanes x, y, z;
};

HWY_INLINE Vectors scale(const Vectors& a, Lanes s) {
  return {hn::Mul(a.x, s), hn::Mul(a.y, s), hn::Mul(a.z, s)};
}

/// `a · s + b`
HWY_INLINE Vectors scale_add(const Vectors& a, Lanes s, const Vectors& b) {
  return {hn::MulAdd(a.x, s, b.x), hn::MulAdd(a.y, s, b.y), hn::MulAdd(a.z, s, b.z)};
}

struct Transposed {
  Lanes rows[4];
};

/// Transposes within each 128 bits, which costs far less than across them: quad `q` of `rows[r]`
/// holds lane `4q + r` of each argument. Doing it twice changes nothing.
HWY_INLINE Transposed transposed(Lanes a, Lanes b, Lanes c, Lanes d) {
  const hn::Repartition<std::uint64_t, Tag> pairs;
  const auto ab_low = hn::BitCast(pairs, hn::InterleaveLower(kTag, a, b));
  const auto ab_high = hn::BitCast(pairs, hn::InterleaveUpper(kTag, a, b));
  const auto cd_low = hn::BitCast(pairs, hn::InterleaveLower(kTag, c, d));
  const auto cd_high = hn::BitCast(pairs, hn::InterleaveUpper(kTag, c, d));
  return {{hn::BitCast(kTag, hn::InterleaveLower(pairs, ab_low, cd_low)),
           hn::BitCast(kTag, hn::InterleaveUpper(pairs, ab_low, cd_low)),
           hn::BitCast(kTag, hn::InterleaveLower(pairs, ab_high, cd_high)),
           hn::BitCast(kTag, hn::InterleaveUpper(pairs, ab_high, cd_high))}};
}

}  // namespace rigwright::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
