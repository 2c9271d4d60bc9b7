#include "motion/local_avoidance.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/neighbour_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/highway_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

namespace {

constexpr uint32_t batch = 64;
constexpr uint32_t run_width = 16;  ///< At most SpatialGrid::padding, and the size of LocalAvoidance::Buffer.

/// Most of an entry's neighbours are within this many indexes of it in the grid's order.
constexpr uint32_t window = 4;
constexpr uint32_t margin = 8;  ///< Over `window`, and a whole vector.

/// For a batch of entries, the cells within reach of each, and its neighbours within its `window`.
struct Cells {
    alignas(32) std::array<int32_t, batch> first, end, more_rows, own_row;
    alignas(32) std::array<int32_t, batch> near;
    alignas(32) std::array<int32_t, batch + 2 * margin> own;  ///< From `margin` before the batch.
    LaneMask has_near, has_more_rows, overflows;  ///< The last: its own row's run may reach past the window.
};

class CellRangeFinder {
public:
    CellRangeFinder(const SpatialGrid& grid, float reach_m) : grid_(grid), reach_m_(reach_m) {}

    /// `margin` entries before the batch must be there to read.
    HWY_INLINE void survey(uint32_t entry, uint32_t count, Cells& cells) const {
        for (uint32_t at = 0; at < count + 2 * margin; at += width) {
            const uint32_t from = std::min(entry - margin + at, grid_.size());
            const auto row = row_at(hn::LoadU(d, grid_.ys() + from));
            hn::Store(row * columns() + column_at(hn::LoadU(d, grid_.xs() + from)), di, &cells.own[at]);
        }
        cells.has_near = cells.has_more_rows = cells.overflows = 0;
        for (uint32_t at = 0; at < count; at += width) {
            find_cells(entry + at, at, cells);
            find_near(entry + at, at, cells);
        }
    }

private:
    static constexpr Eight<float> d{};
    static constexpr Eight<int32_t> di{};
    static constexpr uint32_t width = width_of<Eight<float>>;
    using Floats = hn::Vec<Eight<float>>;
    using Ints = hn::Vec<Eight<int32_t>>;

    HWY_INLINE static Ints cell_at(Floats along, float corner, float per_m, float last) {
        const auto at = (along - hn::Set(d, corner)) * hn::Set(d, per_m);
        return truncated(di, hn::Min(hn::Max(at, hn::Zero(d)), hn::Set(d, last)));
    }
    HWY_INLINE Ints column_at(Floats x) const { return cell_at(x, corner_.x, per_m_.x, last_.x); }
    HWY_INLINE Ints row_at(Floats y) const { return cell_at(y, corner_.y, per_m_.y, last_.y); }
    HWY_INLINE Ints columns() const { return hn::Set(di, static_cast<int32_t>(grid_.columns())); }

    HWY_INLINE void find_cells(uint32_t entry, uint32_t at, Cells& cells) const {
        const auto reach = hn::Set(d, reach_m_);
        const auto x = hn::LoadU(d, grid_.xs() + entry);
        const auto y = hn::LoadU(d, grid_.ys() + entry);
        const auto left = column_at(x - reach);
        const auto right = column_at(x + reach);
        const auto top = row_at(y - reach);
        const auto own_row = row_at(y);
        const auto more_rows = row_at(y + reach) - top;
        hn::Store(top * columns() + left, di, &cells.first[at]);
        hn::Store(top * columns() + right + hn::Set(di, 1), di, &cells.end[at]);
        hn::Store(more_rows, di, &cells.more_rows[at]);
        hn::Store(own_row - top, di, &cells.own_row[at]);
        cells.has_more_rows |= bits_of(di, more_rows > hn::Zero(di)) << at;
        const auto before = hn::LoadU(di, &cells.own[margin + at - window - 1]);
        const auto after = hn::LoadU(di, &cells.own[margin + at + window + 1]);
        const auto row_start = own_row * columns();
        const auto fits = hn::And(hn::Lt(before, row_start + left), hn::Gt(after, row_start + right));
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
    float reach_m_;
    Vec2 corner_ = grid_.corner(), per_m_ = grid_.cells_per_m(), last_ = grid_.last_cell();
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

    HWY_INLINE NeighbourMask in_rows(uint32_t entry, const SpatialGrid::Rows& rows) const {
        NeighbourMask found;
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

}  // namespace

HWY_FLATTEN void mark_neighbours(World& world, uint32_t first, uint32_t last) {
    const SpatialGrid& grid = world.scene.moving;
    const float reach_m = 2 * (world.max_collision_radius_m + world.max_speed * world.tick_s);
    const NeighbourSearch searcher(grid, reach_m);
    const CellRangeFinder range_finder(grid, reach_m);
    const uint32_t* starts = grid.starts();
    const Slot* slots = grid.slots();
    NeighbourMask* nearby = world.nearby.data();
    const auto search_alone = [&](uint32_t entry) HWY_ATTR {
        nearby[slots[entry]] = searcher.in_rows(entry, grid.rows_of(Aabb2::around(grid.position(entry), reach_m)));
    };
    // The windows of the grid's first and last few entries would be out of bounds.
    for (; first < std::min(last, margin); ++first) search_alone(first);
    while (last > first && last + margin > grid.size()) search_alone(--last);

    Cells cells;  // NOLINT(*-member-init): written before it is read.
    for (; first < last; first += batch) {
        const uint32_t count = std::min(last - first, batch);
        range_finder.survey(first, count, cells);
        const LaneMask all = first_lanes(static_cast<int>(count));
        for_each_lane(all & cells.has_near, [&](int at) HWY_ATTR {
            nearby[slots[first + at]] = {first + at - window, static_cast<uint32_t>(cells.near[at])};
        });
        LaneMask unfinished = all & cells.overflows;
        for_each_lane(all & cells.has_more_rows & ~unfinished, [&](int at) HWY_ATTR {
            constexpr uint32_t short_run = 8;
            const uint32_t* other_row = starts + (cells.own_row[at] == 0 ? grid.columns() : 0);
            const SpatialGrid::Run run{other_row[cells.first[at]], other_row[cells.end[at]]};
            const uint32_t lanes = searcher.near<short_run>(first + at, run);
            const bool is_awkward = cells.more_rows[at] > 1 || run.last - run.first > short_run;
            unfinished |= static_cast<LaneMask>(is_awkward || lanes != 0) << at;
        });
        for_each_lane(unfinished, [&](int at) HWY_ATTR {
            const SpatialGrid::Rows rows{starts + cells.first[at], grid.columns(),
                                         static_cast<uint32_t>(cells.end[at] - cells.first[at]),
                                         static_cast<uint32_t>(cells.more_rows[at]) + 1};
            nearby[slots[first + at]] = searcher.in_rows(first + at, rows);
        });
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
