#include "memory/sighting_page.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "memory/sighting_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

HWY_INLINE auto ages_from(const SightingPage& page, Tick now, int first) {
    const Eight<uint32_t> d;
    return hn::BitCast(Eight<int32_t>(), hn::Set(d, stamp_of(now)) - hn::Load(d, &page.seen_at[first]));
}

Lanes lanes_with_id_low(const SightingPage& page, uint32_t id_low) {
    const Eight<uint32_t> d;
    return lanes_where(d, [&](int first) HWY_ATTR { return hn::Load(d, &page.id_low[first]) == hn::Set(d, id_low); });
}

Lanes lanes_of_kind(const SightingPage& page, KindId kind) {
    const hn::CappedTag<uint16_t, 16> d;
    const auto* kinds = reinterpret_cast<const uint16_t*>(page.kind.data());
    return lanes_where(d, [&](int first) HWY_ATTR { return hn::Load(d, kinds + first) == hn::Set(d, raw(kind)); });
}

Lanes lanes_as_old_as(const SightingPage& page, Tick now, Ticks age) {
    const Eight<int32_t> d;
    return lanes_where(d, [&](int first) HWY_ATTR { return ages_from(page, now, first) > hn::Set(d, age - 1); });
}

Ticks greatest_age(const SightingPage& page, Tick now, Lanes lanes) {
    const Eight<int32_t> d;
    auto greatest = hn::Zero(d);
    for (int first = 0; first < lane_count; first += width_of<Eight<int32_t>>)
        greatest = hn::Max(greatest, hn::IfThenElseZero(mask_of(d, lanes, first), ages_from(page, now, first)));
    return hn::GetLane(hn::MaxOfLanes(d, greatest));
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearsay {

HWY_EXPORT(lanes_with_id_low);
HWY_EXPORT(lanes_of_kind);
HWY_EXPORT(lanes_as_old_as);
HWY_EXPORT(greatest_age);

Lanes lanes_with_id_low(const SightingPage& page, uint32_t id_low) {
    return HEARSAY_DISPATCH(lanes_with_id_low)(page, id_low);
}

Lanes lanes_of_kind(const SightingPage& page, KindId kind) { return HEARSAY_DISPATCH(lanes_of_kind)(page, kind); }

Lanes lanes_as_old_as(const SightingPage& page, Tick now, Ticks age) {
    return HEARSAY_DISPATCH(lanes_as_old_as)(page, now, age);
}

Ticks greatest_age(const SightingPage& page, Tick now, Lanes lanes) {
    return HEARSAY_DISPATCH(greatest_age)(page, now, lanes);
}

}  // namespace hearsay
#endif
