#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "space/mesh/nav_polygon.hpp"

namespace hearsay {

/// Finds a navmesh's polygons by position. It is a uniform grid of *blocks*, each cut into as many cells as its
/// polygons need. So a town has small cells, and open land costs little.
class PolygonGrid {
public:
    PolygonGrid() = default;
    /// The polygons must outlive it.
    PolygonGrid(std::span<const NavPolygon> polygons, float margin_m);

    /// A superset of the polygons within the margin of the point.
    std::span<const NavPolygon* const> near(Vec2 point) const {
        const Unit unit = unit_at(point);
        return listed_in(cell_of(block_of(unit), unit));
    }
    /// A superset of the polygons that overlap the box, sorted and without duplicates.
    std::vector<const NavPolygon*> in(const Aabb2& box) const;

private:
    /// A block is `1 << block_bits` units wide. A unit is the smallest cell.
    static constexpr uint32_t block_bits = 5, block_mask = (1U << block_bits) - 1;

    struct Unit {
        uint32_t column, row;
    };
    struct Block {
        uint32_t first_cell = 0;
        uint32_t cell_bits = block_bits;  ///< A cell is `1 << cell_bits` units wide.
    };

    Unit unit_at(Vec2 point) const {
        const Vec2 at = (point - corner_) * units_per_m_;
        return {static_cast<uint32_t>(std::min(std::max(0.F, at.x), last_unit_.x)),
                static_cast<uint32_t>(std::min(std::max(0.F, at.y), last_unit_.y))};
    }
    Block block_of(Unit unit) const {
        return blocks_[(unit.row >> block_bits) * columns_ + (unit.column >> block_bits)];
    }
    static uint32_t cell_of(Block block, Unit unit) {
        return block.first_cell + ((unit.row & block_mask) >> block.cell_bits << (block_bits - block.cell_bits)) +
               ((unit.column & block_mask) >> block.cell_bits);
    }
    std::span<const NavPolygon* const> listed_in(uint32_t cell) const {
        return {listed_.data() + starts_[cell], listed_.data() + starts_[cell + 1]};
    }
    template <class Visit>
    void for_each_cell(const Aabb2& box, Visit&& visit) const;
    /// Returns the number of cells.
    uint32_t cut_blocks(std::span<const NavPolygon> polygons);

    Vec2 corner_, last_unit_;
    float units_per_m_ = 1;
    uint32_t columns_ = 1;  ///< Of blocks.
    std::vector<Block> blocks_{1};
    std::vector<uint32_t> starts_{0, 0};  ///< By cell.
    std::vector<const NavPolygon*> listed_;
};

}  // namespace hearsay
