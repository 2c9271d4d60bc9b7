#include "space/mesh/polygon_grid.hpp"

#include <numeric>

namespace hearsay {

template <class Visit>
void PolygonGrid::for_each_cell(const Aabb2& box, Visit&& visit) const {
    const Unit low = unit_at(box.low), high = unit_at(box.high);
    for (uint32_t top = low.row; top <= high.row; top = (top | block_mask) + 1) {
        for (uint32_t left = low.column; left <= high.column; left = (left | block_mask) + 1) {
            const Block block = block_of({left, top});
            const uint32_t cell_mask = (1U << block.cell_bits) - 1;
            for (uint32_t row = top; row <= std::min(high.row, top | block_mask); row = (row | cell_mask) + 1)
                for (uint32_t column = left; column <= std::min(high.column, left | block_mask);
                     column = (column | cell_mask) + 1)
                    visit(cell_of(block, {column, row}));
        }
    }
}

PolygonGrid::PolygonGrid(std::span<const NavPolygon> polygons, float margin_m) {
    if (polygons.empty()) return;
    Aabb3 all = polygons.front().bounds;
    for (const NavPolygon& polygon : polygons) {
        all = Aabb3::of(Triangle{all.low, all.high, polygon.bounds.low});
        all = Aabb3::of(Triangle{all.low, all.high, polygon.bounds.high});
    }
    constexpr float unit_m = 1.6F;
    corner_ = all.low.flat();
    units_per_m_ = 1 / unit_m;
    last_unit_ = (all.high - all.low).flat() * units_per_m_;
    columns_ = (static_cast<uint32_t>(last_unit_.x) >> block_bits) + 1;
    blocks_.resize(size_t{columns_} * ((static_cast<uint32_t>(last_unit_.y) >> block_bits) + 1));

    // Counting sort. Counts are offset by two, so that the fill pass leaves each cell's start at its own index.
    starts_.assign(cut_blocks(polygons) + 2, 0);
    for (const NavPolygon& polygon : polygons)
        for_each_cell(grown(polygon.bounds.flat(), margin_m), [&](uint32_t cell) { ++starts_[cell + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    listed_.resize(starts_.back());
    for (const NavPolygon& polygon : polygons)
        for_each_cell(grown(polygon.bounds.flat(), margin_m),
                      [&](uint32_t cell) { listed_[starts_[cell + 1]++] = &polygon; });
}

uint32_t PolygonGrid::cut_blocks(std::span<const NavPolygon> polygons) {
    // While each block is one cell, this counts the polygons of each block.
    for (uint32_t at = 0; at < blocks_.size(); ++at) blocks_[at].first_cell = at;
    std::vector<size_t> counts(blocks_.size());
    for (const NavPolygon& polygon : polygons)
        for_each_cell(polygon.bounds.flat(), [&](uint32_t block) { ++counts[block]; });

    // A small level can afford the smallest cells everywhere.
    constexpr size_t spare_cells = size_t{1} << 18U;
    uint32_t cells = 0;
    for (size_t at = 0; at < blocks_.size(); ++at) {
        const size_t wanted = counts[at] + spare_cells / blocks_.size();
        uint32_t cuts = 0;
        while (cuts < block_bits && size_t{1} << (2 * cuts) < wanted) ++cuts;
        blocks_[at] = {cells, block_bits - cuts};
        cells += 1U << (2 * cuts);
    }
    return cells;
}

std::vector<const NavPolygon*> PolygonGrid::in(const Aabb2& box) const {
    std::vector<const NavPolygon*> found;
    for_each_cell(box, [&](uint32_t cell) { std::ranges::copy(listed_in(cell), std::back_inserter(found)); });
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

}  // namespace hearsay
