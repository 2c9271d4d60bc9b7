#include "perception/cones.hpp"

#include "perception/cone_kernels.hpp"

namespace hearsay {

size_t SpansInView::gather(const Scene& scene, const Aabb2& bounds, size_t maximum) {
    size_t count = 0;
    size_t entries = 0;
    const auto grids = grids_of(scene);
    for (uint32_t grid = 0; grid < grid_count; ++grid) {
        if (grids[grid]->size() == 0) continue;
        grids[grid]->for_each_run(bounds, [&](SpatialGrid::Run run) {
            const uint32_t length = run.last - run.first;
            entries += length;
            if (entries > maximum) return;
            grow_to(grid_spans_, count + length / GridSpan::longest + 1 + GridSpan::overrun);
            count =
                static_cast<size_t>(cut_into_spans(run.first, length, grid, &grid_spans_[count]) - grid_spans_.data());
        });
    }
    count_ = entries > maximum ? 0 : count;
    return entries_ = entries;
}

void SpansInView::find_in_band(const Scene& scene, const ConeBand& band, Slot self, ConeHits& hits) const {
    std::array<Cone, grid_count> cones;
    std::ranges::transform(grids_of(scene), cones.begin(),
                           [&](const SpatialGrid* grid) { return Cone(*grid, band, self); });
    hits.clear_for(entries_);
    find_in_cones(cones.data(), {grid_spans_.data(), count_}, hits);
}

}  // namespace hearsay
