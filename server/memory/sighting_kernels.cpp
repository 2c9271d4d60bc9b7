#include "memory/sighting_page.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "memory/sighting_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/highway_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

HWY_INLINE auto ages_from(const SightingPage& page, Tick now, int first) {
    const Eight<uint32_t> d;
    return hn::BitCast(Eight<int32_t>(), hn::Set(d, stamp_of(now)) - hn::Load(d, &page.seen_at[first]));
}

/// Those whose id has the same three lowest bytes, used or not.
HWY_INLINE LaneMask lanes_ending_as(const SightingPage& page, const EntityId& id) {
    static_assert(std::endian::native == std::endian::little);
    const hn::CappedTag<uint8_t, 32> d;
    const auto* bytes = reinterpret_cast<const uint8_t*>(&id);
    return lanes_where(d, [&](int first) HWY_ATTR {
        const auto equal = [&](size_t byte)
                               HWY_ATTR { return hn::Load(d, &page.id_bytes[byte][first]) == hn::Set(d, bytes[byte]); };
        return hn::And(hn::And(equal(0), equal(1)), equal(2));
    });
}

int lane_of(const SightingPage& page, EntityId id) {
    for (LaneMask lanes = page.used & lanes_ending_as(page, id); lanes != 0; lanes &= lanes - 1)
        if (const int lane = std::countr_zero(lanes); HWY_LIKELY(page.id_top(lane) == SightingPage::top_of(id)))
            return lane;
    return -1;
}

/// Copies the stats of percepts to a page that has that many columns.
template <size_t count>
class FewStatsWriter {
public:
    FewStatsWriter(StatColumns& stats, size_t page) : columns_(stats.of_page(page)) {
        if constexpr (count > 0) stats.for_each_held([next = stats_.data()](int stat) mutable { *next++ = stat; });
    }

    HWY_INLINE void operator()(size_t lane, const float* values) const {
#pragma GCC unroll 4
        for (size_t at = 0; at != count; ++at) columns_[at].values[lane] = values[stats_[at]];
    }

private:
    StatColumn* columns_;
    std::array<ptrdiff_t, count> stats_{};
};

template <class WriteStats>
HWY_INLINE LaneMask refresh(SightingPage& page, const WriteStats write_stats, float* heights, const Percept* seen,
                            LaneMask pending, Stamp now) {
    const LaneMask walkers = page.used & ~(page.detailed | page.lasting);
    const uint64_t sure_top = page.tops_differ ? ~uint64_t{0} : page.shared_top;
    LaneMask refreshed = 0;
    LaneMask moving = 0;
    LaneMask rest = 0;
    // Do all the lookups first, or each would stall on the previous one's stores.
    Column<LaneMask> found;  // NOLINT(*-member-init): written before it is read.
    for (LaneMask left = pending; left != 0; left &= left - 1) {
        const size_t at = static_cast<unsigned>(std::countr_zero(left));
        found[at] = walkers & lanes_ending_as(page, seen[at].id);
    }
    for (; pending != 0; pending &= pending - 1) {
        const size_t at = static_cast<unsigned>(std::countr_zero(pending));
        const Percept& percept = seen[at];
        const LaneMask alike = found[at];
        const size_t lane = static_cast<unsigned>(std::countr_zero(alike));
        const uint64_t top = SightingPage::top_of(percept.id);
        if (alike == 0 || (HWY_UNLIKELY(top != sure_top) && top != page.id_top(static_cast<int>(lane)))) {
            rest |= pending & -pending;
            continue;
        }
        write_stats(lane, percept.stats);
        page.seen_at[lane] = now;
        page.x[lane] = percept.position.x;
        page.y[lane] = percept.position.y;
        if (heights != nullptr) heights[lane] = percept.position.z;
        page.action[lane] = percept.action;
        refreshed |= alike & -alike;
        moving |= static_cast<LaneMask>(percept.moving) << lane;
    }
    page.in_sight |= refreshed;
    page.moving = (page.moving & ~refreshed) | moving;
    return rest;
}

/// Up to four visible stats are copied without a loop, which would add a fifth to the work.
HWY_FLATTEN LaneMask refresh_mobile(SightingPage& page, StatColumns& stats, size_t number, float* heights,
                                    const Percept* seen, LaneMask pending, Tick now) {
    switch (stats.count()) {
        case 0:
            return refresh(page, FewStatsWriter<0>(stats, number), heights, seen, pending, stamp_of(now));
        case 1:
            return refresh(page, FewStatsWriter<1>(stats, number), heights, seen, pending, stamp_of(now));
        case 2:
            return refresh(page, FewStatsWriter<2>(stats, number), heights, seen, pending, stamp_of(now));
        case 3:
            return refresh(page, FewStatsWriter<3>(stats, number), heights, seen, pending, stamp_of(now));
        case 4:
            return refresh(page, FewStatsWriter<4>(stats, number), heights, seen, pending, stamp_of(now));
        default:
            return refresh(
                page, [&](size_t lane, const float* values) { stats.write(number, static_cast<int>(lane), values); },
                heights, seen, pending, stamp_of(now));
    }
}

LaneMask lanes_of_kind(const SightingPage& page, KindId kind) {
    const hn::CappedTag<uint16_t, 16> d;
    const auto* kinds = reinterpret_cast<const uint16_t*>(page.kind.data());
    return lanes_where(d, [&](int first) HWY_ATTR { return hn::Load(d, kinds + first) == hn::Set(d, raw(kind)); });
}

LaneMask lanes_as_old_as(const SightingPage& page, Tick now, Ticks age) {
    const Eight<int32_t> d;
    return lanes_where(d, [&](int first) HWY_ATTR { return ages_from(page, now, first) > hn::Set(d, age - 1); });
}

Ticks max_age(const SightingPage& page, Tick now, LaneMask lanes) {
    const Eight<int32_t> d;
    auto max_value = hn::Zero(d);
#pragma GCC unroll 8
    for (int first = 0; first < lane_count; first += width_of<Eight<int32_t>>)
        max_value = hn::Max(max_value, hn::IfThenElseZero(mask_of(d, lanes, first), ages_from(page, now, first)));
    return hn::GetLane(hn::MaxOfLanes(d, max_value));
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearsay {

HWY_EXPORT(lane_of);
HWY_EXPORT(refresh_mobile);
HWY_EXPORT(lanes_of_kind);
HWY_EXPORT(lanes_as_old_as);
HWY_EXPORT(max_age);

int lane_of(const SightingPage& page, EntityId id) { return HEARSAY_DISPATCH(lane_of)(page, id); }

LaneMask refresh_mobile(SightingPage& page, StatColumns& stats, size_t number, float* heights, const Percept* seen,
                        LaneMask pending, Tick now) {
    return HEARSAY_DISPATCH(refresh_mobile)(page, stats, number, heights, seen, pending, now);
}

LaneMask lanes_of_kind(const SightingPage& page, KindId kind) { return HEARSAY_DISPATCH(lanes_of_kind)(page, kind); }

LaneMask lanes_as_old_as(const SightingPage& page, Tick now, Ticks age) {
    return HEARSAY_DISPATCH(lanes_as_old_as)(page, now, age);
}

Ticks max_age(const SightingPage& page, Tick now, LaneMask lanes) {
    return HEARSAY_DISPATCH(max_age)(page, now, lanes);
}

}  // namespace hearsay
#endif
