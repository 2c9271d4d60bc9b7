#include "perception/cone_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "perception/cone_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/highway_inl.hpp"

#ifndef HEARSAY_PACKING_TABLE
#define HEARSAY_PACKING_TABLE
namespace hearsay {

/// For each mask, its lanes packed to the front. Highway's CompressStore has a table like it, which GCC copies to the
/// stack at every use.
constexpr auto packings = [] {
    std::array<std::array<uint8_t, 8>, 256> table{};
    for (size_t mask = 0; mask < table.size(); ++mask) {
        size_t count = 0;
        for_each_lane(mask, [&](int lane) { table[mask][count++] = static_cast<uint8_t>(lane); });
    }
    return table;
}();

}  // namespace hearsay
#endif

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

HWY_FLATTEN void find_in_cones(Cone* cones, std::span<const GridSpan> grid_spans, ConeHits& hits) {
    const Eight<float> d;
    const Eight<int32_t> di;
    const Eight<uint32_t> du;
    float* found_xs = hits.xs.data();
    float* found_ys = hits.ys.data();
    float* eye_xs = hits.eye_xs.data();
    float* eye_ys = hits.eye_ys.data();
    Slot* found_slots = hits.slots.data();
    size_t count = 0;
    for (const GridSpan grid_span : grid_spans) {
        Cone& cone = cones[grid_span.cone()];
        const LaneMask present = lane_bit(static_cast<int>(grid_span.count())) - 1;
#pragma GCC unroll 2
        for (size_t skipped = 0; skipped < GridSpan::longest; skipped += width_of<Eight<float>>) {
            const size_t at = grid_span.first() + skipped;
            const auto x = hn::LoadU(d, cone.xs + at);
            const auto y = hn::LoadU(d, cone.ys + at);
            const auto slots = hn::LoadU(du, cone.slots + at);
            const auto eye_x = hn::Set(d, cone.eye.x);
            const auto eye_y = hn::Set(d, cone.eye.y);
            const auto dx = x - eye_x;
            const auto dy = y - eye_y;
            const auto squared = dx * dx + dy * dy;
            const auto ahead = dx * hn::Set(d, cone.heading.x) + dy * hn::Set(d, cone.heading.y);
            const auto in_band =
                hn::And(squared <= hn::Set(d, cone.reach_squared), squared > hn::Set(d, cone.beyond_squared));
            const auto in_cone = hn::And(in_band, ahead * hn::Abs(ahead) >= hn::Set(d, cone.spread) * squared);
            const auto is_observer = hn::RebindMask(d, slots == hn::Set(du, cone.observer));
            const LaneMask inside = present >> skipped & bits_of(d, hn::AndNot(is_observer, in_cone));
            const auto order =
                hn::PromoteTo(di, hn::LoadU(hn::Rebind<uint8_t, Eight<int32_t>>(), packings[inside].data()));
            hn::StoreU(hn::TableLookupLanes(x, hn::IndicesFromVec(d, order)), d, found_xs + count);
            hn::StoreU(hn::TableLookupLanes(y, hn::IndicesFromVec(d, order)), d, found_ys + count);
            hn::StoreU(hn::TableLookupLanes(slots, hn::IndicesFromVec(du, order)), du, found_slots + count);
            hn::StoreU(eye_x, d, eye_xs + count);
            hn::StoreU(eye_y, d, eye_ys + count);
            count += static_cast<size_t>(std::popcount(inside));
        }
        cone.found_end = static_cast<uint32_t>(count);
    }
    hits.count = count;
}

bool put_in_order(const int64_t* keys, size_t count, Slot* slots) {
    const Eight<int32_t> d;
    constexpr size_t width = width_of<Eight<int32_t>>;
    // NOLINTBEGIN(*-member-init): written before they are read.
    alignas(32) std::array<int32_t, few_keys + 3 * width> highs;
    alignas(32) std::array<int32_t, few_keys + 3 * width> ranks;
    // NOLINTEND(*-member-init)
    for (size_t i = 0; i < count; ++i) highs[i] = static_cast<int32_t>(keys[i] >> 32U);
    for (size_t i = 0; i < 3; ++i) hn::StoreU(hn::Zero(d), d, &highs[count + i * width]);
    for (size_t first = 0; first < count; first += 3 * width) {
        const auto these = [&](size_t part) HWY_ATTR { return hn::Load(d, &highs[first + part * width]); };
        auto front = hn::Zero(d);
        auto middle = front;
        auto back = front;
        for (size_t other = 0; other < count; ++other) {
            const auto high = hn::Set(d, highs[other]);
            front = front - hn::VecFromMask(d, high < these(0));
            middle = middle - hn::VecFromMask(d, high < these(1));
            back = back - hn::VecFromMask(d, high < these(2));
        }
        hn::Store(front, d, &ranks[first]);
        hn::Store(middle, d, &ranks[first + width]);
        hn::Store(back, d, &ranks[first + 2 * width]);
    }
    size_t sum = 0;
    for (size_t i = 0; i < count; ++i) {
        slots[ranks[i]] = static_cast<Slot>(keys[i]);
        sum += static_cast<size_t>(ranks[i]);
    }
    return 2 * sum + count == count * count;
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearsay {

HWY_EXPORT(find_in_cones);
HWY_EXPORT(put_in_order);

bool put_in_order(const int64_t* keys, size_t count, Slot* slots) {
    return HEARSAY_DISPATCH(put_in_order)(keys, count, slots);
}

void find_in_cones(Cone* cones, std::span<const GridSpan> grid_spans, ConeHits& hits) {
    HEARSAY_DISPATCH(find_in_cones)(cones, grid_spans, hits);
}

}  // namespace hearsay
#endif
