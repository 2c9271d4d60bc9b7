#include "perception/cones.hpp"

#include "perception/cone_kernels.hpp"

namespace hearsay {

void find_in_band(const Scene& scene, const RowsInView& rows, const ConeBand& band, Slot self,
                  std::vector<GridSpan>& buffer, ConeHits& hits) {
    grow_to(buffer, rows.entries / GridSpan::longest + rows.moving.count + rows.still.count + GridSpan::overrun);
    GridSpan* next = buffer.data();
    const auto cut = [&](const SpatialGrid::Rows& of_grid, uint32_t cone) {
        for (uint32_t row = 0; row < of_grid.count; ++row)
            next = cut_into_spans(of_grid[row].first, of_grid[row].last - of_grid[row].first, cone, next);
    };
    cut(rows.moving, 0);
    cut(rows.still, 1);
    std::array cones{Cone(scene.moving, band, self), Cone(scene.still, band, self)};
    hits.clear_for(rows.entries);
    find_in_cones(cones.data(), {buffer.data(), next}, hits);
}

}  // namespace hearsay
