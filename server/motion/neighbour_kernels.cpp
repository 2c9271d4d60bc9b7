#include "motion/contacts.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/neighbour_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

namespace {

constexpr uint32_t batch = 64;
constexpr uint32_t run_width = 16;  ///< No more than Grid::padding, or than the contacts that a body heeds.

/// For a batch of entries, the cells that lie within reach of each.
struct Cells {
    alignas(32) std::array<int32_t, batch> first, end, more_rows;
};

HWY_INLINE void find_cells(const Grid& grid, uint32_t entry, uint32_t count, float reach_m, Cells& cells) {
    const Eight<float> d;
    const Eight<int32_t> di;
    const auto cell = [&](auto along, float offset, float corner, float per_m, float last) HWY_ATTR {
        const auto at = (along + hn::Set(d, offset) - hn::Set(d, corner)) * hn::Set(d, per_m);
        return truncated(di, hn::Min(hn::IfThenElseZero(at > hn::Zero(d), at), hn::Set(d, last)));
    };
    const Vec2 corner = grid.corner();
    const Vec2 per_m = grid.cells_per_m();
    const Vec2 last = grid.last_cell();
    for (uint32_t at = 0; at < count; at += width_of<Eight<float>>) {
        const auto x = hn::LoadU(d, grid.xs() + entry + at);
        const auto y = hn::LoadU(d, grid.ys() + entry + at);
        const auto top = cell(y, -reach_m, corner.y, per_m.y, last.y);
        const auto row_start = top * hn::Set(di, static_cast<int32_t>(grid.columns()));
        hn::Store(row_start + cell(x, -reach_m, corner.x, per_m.x, last.x), di, &cells.first[at]);
        hn::Store(row_start + cell(x, reach_m, corner.x, per_m.x, last.x) + hn::Set(di, 1), di, &cells.end[at]);
        hn::Store(cell(y, reach_m, corner.y, per_m.y, last.y) - top, di, &cells.more_rows[at]);
    }
}

class Searcher {
public:
    Searcher(const Grid& grid, float reach_m) : xs_(grid.xs()), ys_(grid.ys()), reach_squared_(square(reach_m)) {}

    /// A bit for each other entry within reach, among the first `Width` of the run.
    template <uint32_t Width>
    HWY_INLINE uint32_t near(uint32_t entry, Grid::Run run) const {
        const Eight<float> d;
        Lanes lanes = 0;
#pragma GCC unroll 4
        for (uint32_t at = 0; at < Width; at += width_of<Eight<float>>) {
            const auto dx = hn::Set(d, xs_[entry]) - hn::LoadU(d, xs_ + run.first + at);
            const auto dy = hn::Set(d, ys_[entry]) - hn::LoadU(d, ys_ + run.first + at);
            lanes |= bits_of(d, dx * dx + dy * dy <= hn::Set(d, reach_squared_)) << at;
        }
        const Lanes others = (Lanes{1} << std::min(run.last - run.first, Width)) - 1;
        return static_cast<uint32_t>(lanes & others & ~(Lanes{1} << std::min(entry - run.first, Width)));
    }

    HWY_INLINE Nearby in_rows(uint32_t entry, const Grid::Rows& rows) const {
        Nearby found;
        for (uint32_t row = 0; row < rows.count; ++row) {
            Grid::Run run = rows[row];
            do {
                const uint32_t lanes = near<run_width>(entry, run);
                if (std::min(lanes, found.lanes) != 0) return {0, Nearby::scattered};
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
    const Grid& grid = world.scene.moving;
    const float reach_m = 2 * (world.widest_girth_m + world.fastest_speed * world.tick_s);
    const Searcher searcher(grid, reach_m);
    const uint32_t* starts = grid.starts();
    const Slot* slots = grid.slots();
    Nearby* nearby = world.nearby.data();
    Cells cells;  // NOLINT(*-member-init): written before it is read.
    for (; first < last; first += batch) {
        const uint32_t count = std::min(last - first, batch);
        find_cells(grid, first, count, reach_m, cells);
        // One short run holds all that is near most. The others are seen to afterwards, to save a branch here.
        constexpr uint32_t short_run = 8;
        Lanes unfinished = 0;
        for (uint32_t at = count; at-- > 0;) {
            const Grid::Run run{starts[cells.first[at]], starts[cells.end[at]]};
            nearby[slots[first + at]] = {run.first, searcher.near<short_run>(first + at, run)};
            const uint32_t beyond = (run.last - run.first) / short_run | static_cast<uint32_t>(cells.more_rows[at]);
            unfinished = 2 * unfinished + (beyond != 0 ? 1 : 0);
        }
        for_each_lane(unfinished, [&](int at) HWY_ATTR {
            const Grid::Rows rows{starts + cells.first[at], grid.columns(),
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
