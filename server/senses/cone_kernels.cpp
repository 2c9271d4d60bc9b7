#include "senses/cone_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "senses/cone_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

void find_in_cone(const Grid& grid, const ConeBand& band, const Box& bounds, Found& found) {
    const Eight<float> d;
    const Eight<int32_t> di;
    const Eight<uint32_t> du;
    const auto eye_x = hn::Set(d, band.eye.x);
    const auto eye_y = hn::Set(d, band.eye.y);
    const auto heading_x = hn::Set(d, band.heading.x);
    const auto heading_y = hn::Set(d, band.heading.y);
    const auto spread = hn::Set(d, band.cos_half * std::abs(band.cos_half));
    const auto beyond = hn::Set(d, band.beyond_squared);
    const auto reach = hn::Set(d, square(band.reach_m));
    const Grid::Rows rows = grid.rows_of(bounds);
    found.make_room(rows.entries());
    size_t count = found.count;
    for (uint32_t row = 0; row < rows.count; ++row) {
        const Grid::Run run = rows[row];
        for (uint32_t at = run.first; at < run.last; at += width_of<Eight<float>>) {
            const auto x = hn::LoadU(d, grid.xs() + at);
            const auto y = hn::LoadU(d, grid.ys() + at);
            const auto dx = x - eye_x;
            const auto dy = y - eye_y;
            const auto squared = dx * dx + dy * dy;
            const auto ahead = dx * heading_x + dy * heading_y;
            const auto in_run = hn::RebindMask(d, hn::Iota(di, 0) < hn::Set(di, static_cast<int32_t>(run.last - at)));
            const auto inside = hn::And(hn::And(squared <= reach, squared > beyond),
                                        hn::And(ahead * hn::Abs(ahead) >= spread * squared, in_run));
            hn::CompressStore(x, inside, d, found.xs.data() + count);
            hn::CompressStore(y, inside, d, found.ys.data() + count);
            count += hn::CompressStore(hn::LoadU(du, grid.slots() + at), hn::RebindMask(du, inside), du,
                                       found.slots.data() + count);
        }
    }
    found.count = count;
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearsay {

HWY_EXPORT(find_in_cone);

void find_in_cone(const Grid& grid, const ConeBand& band, const Box& bounds, Found& found) {
    HWY_DYNAMIC_DISPATCH(find_in_cone)(grid, band, bounds, found);
}

Box ConeBand::bounds() const {
    if (cos_half < -1) return Box::around(eye, reach_m + 0.01F);
    const float sin_half = std::sqrt(std::max(0.F, 1 - square(cos_half)));
    // Along an axis the cone reaches its whole range if it holds that axis, and otherwise as far as its nearer edge.
    const auto extent = [&](float along, float across) {
        const float edge = std::max(0.F, along * cos_half + std::abs(across) * sin_half);
        return reach_m * (std::max(edge, along >= cos_half ? 1.F : 0.F) + 0.002F) + 0.01F;
    };
    return {{eye.x - extent(-heading.x, heading.y), eye.y - extent(-heading.y, heading.x)},
            {eye.x + extent(heading.x, heading.y), eye.y + extent(heading.y, heading.x)}};
}

}  // namespace hearsay
#endif
