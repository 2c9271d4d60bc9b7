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

    const auto test = [&](uint32_t at, uint32_t last) HWY_ATTR {
        const auto x = hn::LoadU(d, xs + at);
        const auto y = hn::LoadU(d, ys + at);
        const auto dx = x - eye_x;
        const auto dy = y - eye_y;
        const auto squared = dx * dx + dy * dy;
        const auto ahead = dx * heading_x + dy * heading_y;
        const auto in_run = hn::RebindMask(d, hn::Iota(di, 0) < hn::Set(di, static_cast<int32_t>(last - at)));
        const Lanes inside = bits_of(d, hn::And(hn::And(squared <= reach, squared > beyond),
                                                hn::And(ahead * hn::Abs(ahead) >= spread * squared, in_run)));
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
        for (uint32_t at = run.first; at < run.last; at += 2 * width) {
            test(at, run.last);
            test(at + width, run.last);
        }
    }
    found.count = count;
}

void put_in_order(const int64_t* keys, size_t count, Slot* slots) {
    const hn::CappedTag<int64_t, 4> d;
    std::array<int64_t, few_keys> ranks;  // NOLINT(*-member-init): written before it is read.
    for (size_t first = 0; first < count; first += hn::Lanes(d)) {
        const auto these = hn::LoadU(d, keys + first);
        auto rank = hn::Zero(d);
        for (size_t other = 0; other < count; ++other)
            rank = rank - hn::VecFromMask(d, hn::Set(d, keys[other]) < these);
        hn::StoreU(rank, d, ranks.data() + first);
    }
    for (size_t i = 0; i < count; ++i) slots[ranks[i]] = static_cast<Slot>(keys[i]);
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearsay {

HWY_EXPORT(find_in_cone);
HWY_EXPORT(put_in_order);

void put_in_order(const int64_t* keys, size_t count, Slot* slots) {
    HEARSAY_DISPATCH(put_in_order)(keys, count, slots);
}

void find_in_cone(const Grid& grid, const Grid::Rows& rows, const ConeBand& band, Found& found) {
    HEARSAY_DISPATCH(find_in_cone)(grid, rows, band, found);
}

}  // namespace hearsay
#endif
