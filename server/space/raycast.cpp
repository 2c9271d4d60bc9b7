#include "space/raycast.hpp"

#include <cmath>

#include "core/math/exact_math.hpp"
#include "space/mesh/mesh_terrain.hpp"

namespace hearsay {
namespace {

/// Grid traversal, after Amanatides and Woo. It crosses one edge at a time, so it never slips between two corners.
std::optional<float> share_before_wall_tile(const Terrain& terrain, Position from, Position to) {
    const BitPlane& walls = terrain.tiles_from(Tile::wall);
    const auto is_wall = [&](TileCoord at) {
        return at.x < 0 || at.y < 0 || at.x >= terrain.width() || at.y >= terrain.height() || walls.at(at.x, at.y);
    };
    const auto share_to_edge = [&](int tile, float start, float end) -> double {
        if (start == end) return infinity;
        const double edge = static_cast<double>(tile + (end > start ? 1 : 0)) * terrain.tile_size_m();
        return (edge - start) / (static_cast<double>(end) - start);
    };
    TileCoord tile = terrain.tile_under(from).value_or(TileCoord{-1, -1});
    double share = 0;
    while (!is_wall(tile)) {
        const double across = share_to_edge(tile.x, from.x, to.x), down = share_to_edge(tile.y, from.y, to.y);
        share = std::min(across, down);
        if (share > 1) return std::nullopt;
        if (across <= down) {
            tile.x += to.x > from.x ? 1 : -1;
        } else {
            tile.y += to.y > from.y ? 1 : -1;
        }
    }
    return static_cast<float>(std::max(share, 0.0));
}

std::optional<float> share_before_wall_on_mesh(const Terrain& terrain, Position from, Position to) {
    constexpr float headroom_m = 50, precision_m = 0.005F;
    const Aabb3& bounds = terrain.mesh()->bounds();
    const auto is_clear = [&](Position end) {
        return terrain.bounds().contains(end.flat()) && end.z > bounds.low.z - headroom_m &&
               end.z < bounds.high.z + headroom_m && terrain.line_of_sight(from, end);
    };
    if (is_clear(to)) return std::nullopt;
    float share = 0, more = 0.5F;
    while (more * terrain.metric()(from, to) > precision_m) {
        if (is_clear(part_way(from, to, share + more))) share += more;
        more /= 2;
    }
    return share;
}

}  // namespace

std::optional<float> share_before_wall(const Terrain& terrain, Position from, Position to) {
    return terrain.mesh() == nullptr ? share_before_wall_tile(terrain, from, to)
                                     : share_before_wall_on_mesh(terrain, from, to);
}

}  // namespace hearsay
