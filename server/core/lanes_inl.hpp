// What the Highway kernels share. Like them it is compiled once for each instruction set, hence the guard that toggles.
#if defined(HEARSAY_CORE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARSAY_CORE_LANES_INL
#undef HEARSAY_CORE_LANES_INL
#else
#define HEARSAY_CORE_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstring>

#include "core/bits.hpp"
#include "core/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Eight = hn::CappedTag<T, 8>;

template <class D>
constexpr int width_of = static_cast<int>(hn::MaxLanes(D()));

template <class D>
HWY_INLINE Lanes bits_of(D d, hn::Mask<D> mask) {
    std::array<uint8_t, 8> bytes;  // NOLINT(*-member-init): clearing it makes GCC pass the bits through memory.
    hn::StoreMaskBits(d, mask, bytes.data());
    Lanes lanes = 0;
    std::memcpy(&lanes, bytes.data(), (width_of<D> + 7) / 8);
    return lanes;
}

/// Rounds towards zero what is known to fit. Highway's ConvertTo takes four more steps to saturate.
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
HWY_INLINE hn::Mask<D> mask_of(D d, Lanes lanes, int first) {
    const auto bytes = std::bit_cast<std::array<uint8_t, 8>>(lanes >> first);
    return hn::LoadMaskBits(d, bytes.data());
}

/// Gathers `test(first)`, a mask for the lanes from `first`, over all 64.
template <class D, class Test>
HWY_INLINE Lanes lanes_where(D d, Test test) {
    Lanes lanes = 0;
#pragma GCC unroll 8
    for (int first = 0; first < lane_count; first += width_of<D>) lanes |= bits_of(d, test(first)) << first;
    return lanes;
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
