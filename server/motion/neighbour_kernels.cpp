#include "motion/broad_phase.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/neighbour_kernels.cpp"
#include <hwy/foreach_target.h>

#include "space/spatial_grid_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

namespace {

constexpr uint32_t batch = 64;
constexpr uint32_t run_width = 16;  ///< At most SpatialGrid::padding.

/// Most of an entry's neighbours are within this many indexes of it in the grid's order.
constexpr uint32_t window = 4;
constexpr uint32_t margin = 8;  ///< Over `window`, and a whole vector.

/// For a batch of entries in one strip, the cells within reach of each, and its neighbours within its `window`.
struct Cells {
    alignas(32) std::array<int32_t, batch> first, end, more_rows, own_row;
    alignas(32) std::array<int32_t, batch> near;
    LaneMask has_near, has_more_rows;
    LaneMask overflows;     ///< Its own row's run may reach past the window.
    LaneMask leaves_strip;  ///< Its reach does.
};

/// A vector form of SpatialGrid::for_each_rows, for one strip.
class CellRangeFinder {
public:
    CellRangeFinder(const SpatialGrid& grid, size_t strip, float reach_m)
        : grid_(grid), layout_(grid, strip), reach_m_(reach_m) {}

    /// `margin` entries before the batch must be there to read.
    HWY_INLINE void survey(uint32_t entry, uint32_t count, Cells& cells) const {
        cells.has_near = cells.has_more_rows = cells.overflows = cells.leaves_strip = 0;
        for (uint32_t at = 0; at < count; at += width) {
            find_cells(entry + at, at, cells);
            find_near(entry + at, at, cells);
        }
    }

private:
    static constexpr Eight<float> d{};
    static constexpr Eight<int32_t> di{};
    static constexpr uint32_t width = StripLayout::width;

    HWY_INLINE void find_cells(uint32_t entry, uint32_t at, Cells& cells) const {
        const auto reach = hn::Set(d, reach_m_);
        const auto x = hn::LoadU(d, grid_.xs() + entry);
        const auto y = hn::LoadU(d, grid_.ys() + entry);
        const auto left = layout_.column_at(x - reach);
        const auto right = layout_.column_at(x + reach);
        const auto above = layout_.depth_at(y - reach);
        const auto below = layout_.depth_at(y + reach);
        const auto top = layout_.row_at(above);
        const auto own_row = layout_.row_at(layout_.depth_at(y));
        const auto more_rows = layout_.row_at(below) - top;
        hn::Store(layout_.first_cell_of(top) + left, di, &cells.first[at]);
        hn::Store(layout_.first_cell_of(top) + right + StripLayout::all(1), di, &cells.end[at]);
        hn::Store(more_rows, di, &cells.more_rows[at]);
        hn::Store(own_row - top, di, &cells.own_row[at]);
        cells.has_more_rows |= bits_of(di, more_rows > hn::Zero(di)) << at;
        const auto leaves =
            hn::Or(hn::Lt(above, hn::Zero(di)), hn::Gt(below, StripLayout::all(SpatialGrid::unit_mask)));
        cells.leaves_strip |= bits_of(di, leaves) << at;
        const auto* own = reinterpret_cast<const int32_t*>(grid_.cells() + entry);
        const auto fits = hn::And(hn::LoadU(di, own - window - 1) < layout_.first_cell_of(own_row) + left,
                                  hn::LoadU(di, own + window + 1) > layout_.first_cell_of(own_row) + right);
        cells.overflows |= bits_of(di, hn::Not(fits)) << at;
    }

    HWY_INLINE void find_near(uint32_t entry, uint32_t at, Cells& cells) const {
        const float* xs = grid_.xs() + entry - window;
        const float* ys = grid_.ys() + entry - window;
        auto near = hn::Zero(di);
#pragma GCC unroll 9
        for (size_t step = 0; step <= 2 * window; ++step) {
            const size_t other = 2 * window - step;
            near = near + near;
            if (other == window) continue;
            const auto dx = hn::LoadU(d, xs + window) - hn::LoadU(d, xs + other);
            const auto dy = hn::LoadU(d, ys + window) - hn::LoadU(d, ys + other);
            near = near - hn::BitCast(di, hn::VecFromMask(d, dx * dx + dy * dy <= hn::Set(d, square(reach_m_))));
        }
        hn::Store(near, di, &cells.near[at]);
        cells.has_near |= bits_of(di, near > hn::Zero(di)) << at;
    }

    const SpatialGrid& grid_;
    StripLayout layout_;
    float reach_m_;
};

class NeighbourSearch {
public:
    NeighbourSearch(const SpatialGrid& grid, float reach_m)
        : xs_(grid.xs()), ys_(grid.ys()), reach_squared_(square(reach_m)) {}

    /// A bit for each other entry within reach, among the first `Width` of the run.
    template <uint32_t Width>
    HWY_INLINE uint32_t near(uint32_t entry, SpatialGrid::Run run) const {
        const Eight<float> d;
        LaneMask lanes = 0;
#pragma GCC unroll 4
        for (uint32_t at = 0; at < Width; at += width_of<Eight<float>>) {
            const auto dx = hn::Set(d, xs_[entry]) - hn::LoadU(d, xs_ + run.first + at);
            const auto dy = hn::Set(d, ys_[entry]) - hn::LoadU(d, ys_ + run.first + at);
            lanes |= bits_of(d, dx * dx + dy * dy <= hn::Set(d, reach_squared_)) << at;
        }
        const LaneMask others = (LaneMask{1} << std::min(run.last - run.first, Width)) - 1;
        return static_cast<uint32_t>(lanes & others & ~(LaneMask{1} << std::min(entry - run.first, Width)));
    }

    HWY_INLINE NeighbourMask in_rows(uint32_t entry, const SpatialGrid::Rows& rows, NeighbourMask found = {}) const {
        for (uint32_t row = 0; row < rows.count; ++row) {
            SpatialGrid::Run run = rows[row];
            do {
                const uint32_t lanes = near<run_width>(entry, run);
                if (std::min(lanes, found.lanes) != 0) return {0, NeighbourMask::scattered};
                found = {lanes != 0 ? run.first : found.first, found.lanes | lanes};
                run.first += run_width;
            } while (run.first < run.last);
        }
        return found;
    }

private:
    const float* xs_;
    const float* ys_;
    float reach_squared_;
};

/// Marks the entries of one strip, or of a part of one.
class NeighbourMarker {
public:
    NeighbourMarker(World& world, float reach_m)
        : grid_(world.scene.moving), searcher_(grid_, reach_m), nearby_(world.nearby.data()), reach_m_(reach_m) {}

    HWY_INLINE void mark_alone(uint32_t entry) const {
        NeighbourMask found;
        grid_.for_each_rows(Aabb2::around(grid_.position(entry), reach_m_),
                            [&](const SpatialGrid::Rows& rows)
                                HWY_ATTR { found = searcher_.in_rows(entry, rows, found); });
        nearby_[slots_[entry]] = found;
    }

    HWY_INLINE void mark_in_strip(size_t strip, uint32_t first, uint32_t last) const {
        const CellRangeFinder range_finder(grid_, strip, reach_m_);
        const uint32_t columns = grid_.strips()[strip].columns;
        const uint32_t* starts = grid_.starts();
        Cells cells;  // NOLINT(*-member-init): written before it is read.
        for (; first < last; first += batch) {
            const uint32_t count = std::min(last - first, batch);
            range_finder.survey(first, count, cells);
            const LaneMask all = first_lanes(static_cast<int>(count));
            const LaneMask inner = all & ~cells.leaves_strip;
            for_each_lane(inner & cells.has_near, [&](int at) HWY_ATTR {
                nearby_[slots_[first + at]] = {first + at - window, static_cast<uint32_t>(cells.near[at])};
            });
            LaneMask unfinished = inner & cells.overflows;
            for_each_lane(inner & cells.has_more_rows & ~unfinished, [&](int at) HWY_ATTR {
                constexpr uint32_t short_run = 8;
                const uint32_t* other_row = starts + (cells.own_row[at] == 0 ? columns : 0);
                const SpatialGrid::Run run{other_row[cells.first[at]], other_row[cells.end[at]]};
                const uint32_t lanes = searcher_.near<short_run>(first + at, run);
                const bool is_awkward = cells.more_rows[at] > 1 || run.last - run.first > short_run;
                unfinished |= static_cast<LaneMask>(is_awkward || lanes != 0) << at;
            });
            for_each_lane(unfinished, [&](int at) HWY_ATTR {
                const SpatialGrid::Rows rows{starts + cells.first[at], columns,
                                             static_cast<uint32_t>(cells.end[at] - cells.first[at]),
                                             static_cast<uint32_t>(cells.more_rows[at]) + 1};
                nearby_[slots_[first + at]] = searcher_.in_rows(first + at, rows);
            });
            for_each_lane(all & ~inner, [&](int at) HWY_ATTR { mark_alone(first + at); });
        }
    }

private:
    const SpatialGrid& grid_;
    NeighbourSearch searcher_;
    NeighbourMask* nearby_;
    const Slot* slots_ = grid_.slots();
    float reach_m_;
};

}  // namespace

HWY_FLATTEN void mark_neighbours(World& world, uint32_t first, uint32_t last) {
    const SpatialGrid& grid = world.scene.moving;
    const NeighbourMarker marker(world, 2 * world.broad_phase.usual_radius_m + usual_margin_m(world));
    // The windows of the grid's first and last few entries would be out of bounds.
    for (; first < std::min(last, margin); ++first) marker.mark_alone(first);
    while (last > first && last + margin > grid.size()) marker.mark_alone(--last);
    for (size_t strip = 0; first < last; ++strip) {
        const uint32_t end = std::min(last, grid.strips()[strip].entries.last);
        if (end > first) marker.mark_in_strip(strip, std::exchange(first, end), end);
    }
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearsay {

HWY_EXPORT(mark_neighbours);

void mark_neighbours(World& world, uint32_t first, uint32_t last) {
    HEARSAY_DISPATCH(mark_neighbours)(world, first, last);
}

}  // namespace hearsay
#endif
