// Helpers for the Highway SIMD kernels. It is compiled once for each instruction set, so its include guard toggles.
#if defined(HEARSAY_CORE_HIGHWAY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARSAY_CORE_HIGHWAY_INL
#undef HEARSAY_CORE_HIGHWAY_INL
#else
#define HEARSAY_CORE_HIGHWAY_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstring>

#include "core/simd/highway_dispatch.hpp"
#include "core/simd/lane_mask.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Eight = hn::CappedTag<T, 8>;

template <class D>
constexpr int width_of = static_cast<int>(hn::MaxLanes(D()));

template <class D>
HWY_INLINE LaneMask bits_of(D d, hn::Mask<D> mask) {
#if HWY_TARGET == HWY_AVX2
    if constexpr (width_of<D> == 8 && sizeof(hn::TFromD<D>) == 4)
        return static_cast<uint32_t>(_mm256_movemask_ps(hn::BitCast(Eight<float>(), hn::VecFromMask(d, mask)).raw));
#endif
    std::array<uint8_t, 8> bytes;  // NOLINT(*-member-init): clearing it makes GCC pass the bits through memory.
    hn::StoreMaskBits(d, mask, bytes.data());
    LaneMask lanes = 0;
    std::memcpy(&lanes, bytes.data(), (width_of<D> + 7) / 8);
    return lanes;
}

/// Truncates values that are known to fit. Highway's ConvertTo takes four more instructions to saturate.
template <class D>
HWY_INLINE hn::Vec<D> truncated(D d, hn::Vec<hn::Rebind<float, D>> values) {
#if HWY_TARGET == HWY_AVX2
    if constexpr (width_of<D> == 8) return hn::Vec<D>{_mm256_cvttps_epi32(values.raw)};
    if constexpr (width_of<D> < 8) return hn::Vec<D>{_mm_cvttps_epi32(values.raw)};
#endif
    return hn::ConvertTo(d, values);
}

/// The mask for lanes `first` onwards.
template <class D>
HWY_INLINE hn::Mask<D> mask_of(D d, LaneMask lanes, int first) {
    const auto bytes = std::bit_cast<std::array<uint8_t, 8>>(lanes >> first);
    return hn::LoadMaskBits(d, bytes.data());
}

#if HWY_TARGET == HWY_AVX2
/// Packs four vectors into bytes, preserving zero and non-zero. It halves the instructions of four separate reads.
HWY_INLINE __m256i narrowed(__m256i a, __m256i b, __m256i c, __m256i d) {
    const __m256i shuffled = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
    return _mm256_permutevar8x32_epi32(shuffled, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}
#endif

/// A byte for each of four vectors, with a bit for each lane that is 0.
template <class D>
HWY_INLINE uint32_t zeros_of_four(D d, hn::Vec<D> a, hn::Vec<D> b, hn::Vec<D> c, hn::Vec<D> last) {
#if HWY_TARGET == HWY_AVX2
    if constexpr (width_of<D> == 8)
        return static_cast<uint32_t>(
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(narrowed(a.raw, b.raw, c.raw, last.raw), _mm256_setzero_si256())));
#endif
    const auto zeros = [&](hn::Vec<D> values) HWY_ATTR { return bits_of(d, values == hn::Zero(d)); };
    return static_cast<uint32_t>(zeros(a) | zeros(b) << 8U | zeros(c) << 16U | zeros(last) << 24U);
}

/// Gathers `test(first)`, a mask for the lanes from `first`, over all 64.
template <class D, class Test>
HWY_INLINE LaneMask lanes_where(D d, Test test) {
#if HWY_TARGET == HWY_AVX2
    if constexpr (width_of<D> == 8 && sizeof(hn::TFromD<D>) == 4) {
        const auto mask = [&](int first)
                              HWY_ATTR { return hn::BitCast(Eight<int32_t>(), hn::VecFromMask(d, test(first))).raw; };
        const auto half = [&](int first) HWY_ATTR {
            const __m256i bytes = narrowed(mask(first), mask(first + 8), mask(first + 16), mask(first + 24));
            return LaneMask{static_cast<uint32_t>(_mm256_movemask_epi8(bytes))};
        };
        return half(0) | half(32) << 32U;
    }
#endif
    LaneMask lanes = 0;
#pragma GCC unroll 8
    for (int first = 0; first < lane_count; first += width_of<D>) lanes |= bits_of(d, test(first)) << first;
    return lanes;
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
