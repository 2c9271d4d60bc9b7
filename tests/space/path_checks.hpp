#pragma once

#include <gtest/gtest.h>

#include <queue>

#include "core/math/exact_math.hpp"
#include "space/pathfinding/path_finder.hpp"
#include "space/sample_terrain.hpp"

namespace hearsay {

/// The length of the shortest eight-way walk to each tile, for a body `side` tiles wide with its top left corner there.
inline std::vector<float> dijkstra(const Terrain& terrain, TileCoord start, int side) {
    const int width = terrain.width();
    const auto is_open = [&](int x, int y) {
        for (int i = 0; i < side * side; ++i)
            if (tile_of(terrain, x + i % side, y + i / side) != Tile::floor) return false;
        return true;
    };
    std::vector<float> lengths(terrain.tiles().size(), infinity);
    std::priority_queue<std::pair<float, int>> queue;
    if (is_open(start.x, start.y)) queue.emplace(0, start.y * width + start.x);
    while (!queue.empty()) {
        const auto [negated, index] = queue.top();
        queue.pop();
        if (lengths[index] != infinity) continue;
        lengths[index] = -negated;
        const TileCoord at{index % width, index / width};
        for (int way = 0; way < 9; ++way) {
            const TileCoord to{at.x + way % 3 - 1, at.y + way / 3 - 1};
            if (!is_open(to.x, to.y) || lengths[to.y * width + to.x] != infinity) continue;
            if (!is_open(at.x, to.y) || !is_open(to.x, at.y)) continue;
            queue.emplace(negated - (way % 2 == 0 ? std::sqrt(2.F) : 1), to.y * width + to.x);
        }
    }
    return lengths;
}

/// The length of a path, each of whose segments must be clear for the body.
inline float checked_length(const Terrain& terrain, const PathRequest& request,
                            const std::vector<Position>& waypoints) {
    const float radius = std::max(0.F, request.radius - slack * terrain.tile_size_m());
    float total = 0;
    Vec2 at = request.from.flat();
    for (const Position next : waypoints) {
        const Vec2 waypoint = next.flat();
        EXPECT_FALSE(hits_solid(terrain, at, waypoint, radius)) << at << waypoint << request.radius;
        total += distance(at, waypoint);
        at = waypoint;
    }
    return total;
}

}  // namespace hearsay
