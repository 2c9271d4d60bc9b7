#include "space/spatial_grid_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "space/spatial_grid_kernels.cpp"
#include <hwy/foreach_target.h>

#include "space/spatial_grid_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

HWY_INLINE void store_keys(StripLayout::Ints keys, uint32_t* to) {
    hn::StoreU(hn::BitCast(Eight<uint32_t>(), keys), Eight<uint32_t>(), to);
}

HWY_FLATTEN void find_strips(const SpatialGrid& grid, std::span<const SpatialGrid::Entry> entries, SortKeys& strips) {
    const StripLayout top(grid, 0);
    const auto last = StripLayout::all(static_cast<uint32_t>(entries.size() - 1));
    auto indexes = hn::Iota(StripLayout::di, 0);
    for (size_t at = 0; at < entries.size(); at += StripLayout::width) {
        const auto offsets = hn::Min(indexes, last) * StripLayout::all(sizeof(SpatialGrid::Entry));
        const auto y = hn::GatherOffset(StripLayout::d, &entries[0].position.y, offsets);
        store_keys(hn::ShiftRight<SpatialGrid::unit_bits>(top.depth_at(y)), &strips[at]);
        indexes = indexes + StripLayout::all(StripLayout::width);
    }
}

HWY_FLATTEN void find_bins(const SpatialGrid& grid, size_t strip, std::span<const float> xs, SortKeys& bins) {
    const StripLayout layout(grid, strip);
    for (size_t at = 0; at < xs.size(); at += StripLayout::width)
        store_keys(layout.bin_at(hn::LoadU(StripLayout::d, &xs[at])), &bins[at]);
}

HWY_FLATTEN void find_cells(const SpatialGrid& grid, size_t strip, std::span<const float> xs, const float* ys,
                            SortKeys& cells) {
    const StripLayout layout(grid, strip);
    for (size_t at = 0; at < xs.size(); at += StripLayout::width) {
        const auto row = layout.row_at(layout.depth_at(hn::LoadU(StripLayout::d, ys + at)));
        store_keys(layout.first_cell_of(row) + layout.column_at(hn::LoadU(StripLayout::d, &xs[at])), &cells[at]);
    }
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearsay {

HWY_EXPORT(find_strips);
HWY_EXPORT(find_bins);
HWY_EXPORT(find_cells);

void find_strips(const SpatialGrid& grid, std::span<const SpatialGrid::Entry> entries, SortKeys& strips) {
    HEARSAY_DISPATCH(find_strips)(grid, entries, strips);
}

void find_bins(const SpatialGrid& grid, size_t strip, std::span<const float> xs, SortKeys& bins) {
    HEARSAY_DISPATCH(find_bins)(grid, strip, xs, bins);
}

void find_cells(const SpatialGrid& grid, size_t strip, std::span<const float> xs, const float* ys, SortKeys& cells) {
    HEARSAY_DISPATCH(find_cells)(grid, strip, xs, ys, cells);
}

}  // namespace hearsay
#endif
