#include "space/pathfinding/cluster_grid.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

namespace hearsay {
namespace {

constexpr int last_in_cluster = ClusterGrid::side_tiles - 1;

/// A bit for each tile of a cluster.
using ClusterRows = std::array<uint32_t, ClusterGrid::side_tiles>;

/// The open tiles among the 32 from (x, y) on.
uint32_t open_from(const BitPlane& blocked, int x, int y) {
    return y > blocked.height() ? 0 : ~static_cast<uint32_t>(blocked.word(x, y) >> (x & 63));
}

uint32_t run_starts(uint32_t bits) { return bits & ~(bits << 1U); }

/// The runs of `open` that hold a seed.
uint32_t fill_row(uint32_t seeds, uint32_t open) {
    seeds |= ((open + seeds) ^ open) & open;
    for (unsigned shift = 1; shift < 32; shift *= 2) {
        seeds |= seeds >> shift & open;
        open &= open >> shift;
    }
    return seeds;
}

/// Flood fill within a cluster, a row at a time. It stops early when `is_done(y, row)` holds for a row that has grown.
template <class OpenRow, class IsDone>
ClusterRows flood(TileCoord seed, OpenRow open_row, IsDone is_done) {
    ClusterRows filled{};
    filled[seed.y] = fill_row(1U << seed.x, open_row(seed.y));
    if (is_done(seed.y, filled[seed.y])) return filled;
    for (uint32_t grown = 1U << seed.y; grown != 0;) {
        const int y = std::countr_zero(grown);
        grown &= grown - 1;
        for (const int next : {y - 1, y + 1}) {
            if (next < 0 || next > last_in_cluster) continue;
            const uint32_t open = open_row(next);
            const uint32_t seeds = filled[y] & open & ~filled[next];
            if (seeds == 0) continue;
            filled[next] |= seeds == open ? open : fill_row(seeds, open);
            if (is_done(next, filled[next])) return filled;
            grown |= 1U << next;
        }
    }
    return filled;
}

}  // namespace

ClusterGrid::ClusterGrid(const BitPlanes& blocked)
    : blocked_(blocked),
      width_((blocked.rows.width() + last_in_cluster) / side_tiles),
      height_((blocked.rows.height() + last_in_cluster) / side_tiles),
      clusters_(static_cast<size_t>(width_) * height_) {
    for (int y = 0; y < height_; ++y)
        for (int x = 0; x < width_; ++x) rebuild({x, y});
}

TileCoord ClusterGrid::tile_on(TileCoord cluster, int side, int along) {
    const auto [low, high] = tiles_of(cluster);
    if (side < west_side) return {low.x + along, side == north_side ? low.y : high.y};
    return {side == west_side ? low.x : high.x, low.y + along};
}

bool ClusterGrid::rebuild(TileCoord cluster) {
    const auto [low, high] = tiles_of(cluster);
    ClusterRows unlabelled;
    for (int y = 0; y < side_tiles; ++y) unlabelled[y] = open_from(blocked_.rows, low.x, low.y + y);
    const auto across = [](const BitPlane& plane, int x, int y) {
        return open_from(plane, x, y) & open_from(plane, x, y + 1);
    };
    Cluster& stored = clusters_[cluster.y * width_ + cluster.x];
    stored.entrance_tiles = {across(blocked_.rows, low.x, low.y - 1), across(blocked_.rows, low.x, high.y),
                             across(blocked_.columns, low.y, low.x - 1), across(blocked_.columns, low.y, high.x)};

    Boundary boundary;
    std::array<TileCoord, 2 * side_tiles> entrances;
    uint32_t count = 0;
    for (int side = 0; side < 4; ++side) {
        for_each_lane(run_starts(stored.entrance_tiles[side]),
                      [&](int along) { entrances[count++] = tile_on({0, 0}, side, along); });
        boundary.side_starts[side + 1] = count;
    }
    boundary.areas.resize(count);
    const auto has = [](const ClusterRows& rows, TileCoord tile) { return has_lane(rows[tile.y], tile.x); };
    for (uint32_t first = 0; first < count; ++first) {
        if (!has(unlabelled, entrances[first])) continue;
        const ClusterRows area =
            flood(entrances[first], [&](int y) { return unlabelled[y]; }, [](int, uint32_t) { return false; });
        for (uint32_t other = first; other < count; ++other)
            if (has(area, entrances[other])) boundary.areas[other] = boundary.area_count;
        for (int y = 0; y < side_tiles; ++y) unlabelled[y] &= ~area[y];
        ++boundary.area_count;
    }
    stored.is_one_area = boundary.area_count == 1 && unlabelled == ClusterRows{};
    if (stored.boundary == boundary) return false;
    stored.boundary = std::move(boundary);
    return true;
}

/// Floods from the tile to the first entrance. An enclosed area is numbered by its first tile.
uint32_t ClusterGrid::find_area(TileCoord tile) const {
    const Cluster& cluster = at(cluster_of(tile));
    const TileCoord low = tiles_of(cluster_of(tile)).low;
    std::optional<uint32_t> area;
    const auto enters = [&](int side, uint32_t tiles) {
        tiles &= cluster.entrance_tiles[side];
        if (tiles == 0) return false;
        const uint32_t up_to_first = tiles ^ (tiles - 1);
        area = cluster.boundary.along(side)[std::popcount(run_starts(cluster.entrance_tiles[side]) & up_to_first) - 1];
        return true;
    };
    const ClusterRows filled = flood(
        {tile.x - low.x, tile.y - low.y}, [&](int y) { return open_from(blocked_.rows, low.x, low.y + y); },
        [&](int y, uint32_t row) {
            return enters(west_side, (row & 1U) << y) || enters(east_side, row >> last_in_cluster << y) ||
                   (y == 0 && enters(north_side, row)) || (y == last_in_cluster && enters(south_side, row));
        });
    if (area) return *area;
    const auto* const top = std::ranges::find_if(filled, [](uint32_t row) { return row != 0; });
    return cluster.boundary.area_count + static_cast<uint32_t>(top - filled.data()) * side_tiles +
           std::countr_zero(*top);
}

}  // namespace hearsay
