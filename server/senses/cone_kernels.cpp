#include "senses/cone_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "senses/cone_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes_inl.hpp"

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

HWY_FLATTEN void find_in_cone(const Grid& grid, const Grid::Rows& rows, const ConeBand& band, Found& found) {
    const Eight<float> d;
    const Eight<int32_t> di;
    const Eight<uint32_t> du;
    constexpr uint32_t width = width_of<Eight<float>>;
    const auto eye_x = hn::Set(d, band.eye.x);
    const auto eye_y = hn::Set(d, band.eye.y);
    const auto heading_x = hn::Set(d, band.heading.x);
    const auto heading_y = hn::Set(d, band.heading.y);
    const auto spread = hn::Set(d, band.gaze.cos_half * std::abs(band.gaze.cos_half));
    const auto beyond = hn::Set(d, band.beyond_squared);
    const auto reach = hn::Set(d, square(band.gaze.range_m));
    const float* xs = grid.xs();
    const float* ys = grid.ys();
    const Slot* slots = grid.slots();
    float* found_xs = found.xs.data();
    float* found_ys = found.ys.data();
    Slot* found_slots = found.slots.data();
    size_t count = found.count;

    const auto test = [&](size_t at, Lanes in_run) HWY_ATTR {
        const auto x = hn::LoadU(d, xs + at);
        const auto y = hn::LoadU(d, ys + at);
        const auto dx = x - eye_x;
        const auto dy = y - eye_y;
        const auto squared = dx * dx + dy * dy;
        const auto ahead = dx * heading_x + dy * heading_y;
        const Lanes inside = in_run & bits_of(d, hn::And(hn::And(squared <= reach, squared > beyond),
                                                         ahead * hn::Abs(ahead) >= spread * squared));
        const auto order = hn::PromoteTo(di, hn::LoadU(hn::Rebind<uint8_t, Eight<int32_t>>(), packings[inside].data()));
        hn::StoreU(hn::TableLookupLanes(x, hn::IndicesFromVec(d, order)), d, found_xs + count);
        hn::StoreU(hn::TableLookupLanes(y, hn::IndicesFromVec(d, order)), d, found_ys + count);
        hn::StoreU(hn::TableLookupLanes(hn::LoadU(du, slots + at), hn::IndicesFromVec(du, order)), du,
                   found_slots + count);
        count += static_cast<size_t>(std::popcount(inside));
    };
    for (uint32_t row = 0; row < rows.count; ++row) {
        // Two vectors cover most runs, which makes the loop's end easy to predict.
        const Grid::Run run = rows[row];
        for (size_t at = run.first; at < run.last; at += 2 * width) {
            const Lanes in_run = lane_bit(static_cast<int>(std::min<size_t>(run.last - at, 2 * width))) - 1;
            test(at, in_run);
            test(at + width, in_run >> width);
        }
    }
    found.count = count;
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

HWY_EXPORT(find_in_cone);
HWY_EXPORT(put_in_order);

bool put_in_order(const int64_t* keys, size_t count, Slot* slots) {
    return HEARSAY_DISPATCH(put_in_order)(keys, count, slots);
}

void find_in_cone(const Grid& grid, const Grid::Rows& rows, const ConeBand& band, Found& found) {
    HEARSAY_DISPATCH(find_in_cone)(grid, rows, band, found);
}

}  // namespace hearsay
#endif
