#include "motion/contacts.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/neighbour_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

HWY_FLATTEN void mark_neighbours(World& world, uint32_t first, uint32_t last) {
    const Eight<float> d;
    const Eight<int32_t> di;
    const Grid& grid = world.scene.moving;
    const float reach_m = 2 * (world.widest_girth_m + world.fastest_speed * world.tick_s);
    for (uint32_t entry = first; entry < last; ++entry) {
        const Vec2 place = grid.place(entry);
        const Grid::Rows rows = grid.rows_of(Box::around(place, reach_m));
        int near = 0;  // It finds itself too.
        for (uint32_t row = 0; row < rows.count; ++row) {
            const Grid::Run run = rows[row];
            uint32_t at = run.first;
            do {
                const auto dx = hn::LoadU(d, grid.xs() + at) - hn::Set(d, place.x);
                const auto dy = hn::LoadU(d, grid.ys() + at) - hn::Set(d, place.y);
                const auto in_run = hn::Iota(di, 0) < hn::Set(di, static_cast<int32_t>(run.last - at));
                near += static_cast<int>(hn::CountTrue(
                    d, hn::And(dx * dx + dy * dy <= hn::Set(d, square(reach_m)), hn::RebindMask(d, in_run))));
                at += width_of<Eight<float>>;
            } while (at < run.last && near < 2);
        }
        if (near > 1) world.has_neighbour[grid.slots()[entry]] = 1;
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
