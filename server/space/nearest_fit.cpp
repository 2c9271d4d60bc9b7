#include "space/nearest_fit.hpp"

#include <algorithm>

namespace hearsay {

/// A body that fits lies in a clear block of tiles, as wide and as high as the body needs or one tile more.
bool NearestFitSearch::advance(const Terrain& terrain, const Query& query, uint32_t& work, uint32_t work_limit) {
    const Vec2 position = query.position;
    const int side = terrain.side_in_tiles(query.radius);
    const TileCoord last{terrain.width() - side, terrain.height() - side};
    if (!is_finite(position) || !(query.reach_m >= 0) || last.x < 0 || last.y < 0) return true;
    const BitPlane& solid = terrain.solid();
    const float tile_m = terrain.tile_size_m();
    const float half = terrain.half_side(query.radius);
    const auto within = [&](float wanted_m, int first_tile, int last_tile) {
        const float low_m = (static_cast<float>(first_tile) + half) * tile_m;
        return std::max(low_m, std::min(wanted_m, (static_cast<float>(last_tile + 1) - half) * tile_m));
    };
    float nearest_m = nearest ? distance(*nearest, position) : query.reach_m + terrain.skin_ * tile_m;
    const auto try_blocks = [&](TileCoord low) {
        if (low.x < 0 || low.y < 0 || low.x > last.x || low.y > last.y || solid.at(low.x, low.y)) return;
        for (const TileCoord more : {TileCoord{0, 0}, TileCoord{1, 0}, TileCoord{0, 1}, TileCoord{1, 1}}) {
            const TileCoord high{low.x + side - 1 + more.x, low.y + side - 1 + more.y};
            const Vec2 fit{within(position.x, low.x, high.x), within(position.y, low.y, high.y)};
            const float away_m = distance(fit, position);
            if (away_m >= nearest_m) continue;
            work += side;
            if (solid.any_in(low, high) || !query.accept(fit)) continue;
            nearest = fit;
            nearest_m = away_m;
        }
    };
    const Vec2 corner = terrain.in_tiles(position) - Vec2{half, half};
    const TileCoord centre = Terrain::tile_at(
        {std::clamp(corner.x, 0.F, static_cast<float>(last.x)), std::clamp(corner.y, 0.F, static_cast<float>(last.y))});
    const int rings = std::max({centre.x, centre.y, last.x - centre.x, last.y - centre.y});
    for (; ring <= rings && static_cast<float>(ring - 2) * tile_m < nearest_m; ++ring, step = 0) {
        // The top row, then both ends of each row between, then the bottom row.
        const int row = 2 * ring + 1;
        const int bottom_start = 6 * ring - 1;
        for (; step < std::max(8 * ring, 1); ++step) {
            if (work >= work_limit) return false;
            ++work;
            const TileCoord offset = step < row ? TileCoord{step, 0}
                                     : step >= bottom_start
                                         ? TileCoord{step - bottom_start, row - 1}
                                         : TileCoord{(step - row) % 2 * (row - 1), (step - row) / 2 + 1};
            try_blocks({centre.x - ring + offset.x, centre.y - ring + offset.y});
        }
    }
    return true;
}

}  // namespace hearsay
