#pragma once

#include <span>

#include "core/terrain_types.hpp"
#include "space/pathfinding/cost_circle.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// What it costs one walker to cross a map of tiles. A metre costs what the ground under the body's centre does.
class PathCosts {
public:
    struct Range {
        float least = infinity, most = 0;
    };

    /// All three must outlive this. See PathRequest for a null `travels`.
    PathCosts(const Terrain& terrain, const TravelCosts* travels, std::span<const CostCircle> circles);

    /// Of a metre on the terrain there, without the circles.
    float of_ground(Vec2 point) const;
    /// Of a metre there.
    float at(Vec2 point) const;
    float of_line(Vec2 from, Vec2 to) const;

    bool has_circle_within(Vec2 point, float reach_m) const;

    /// Bounds on the cost of a metre on the open terrains in a box, without the circles.
    Range ground_in(const Aabb2& box) const;
    /// The same for the whole map.
    float least() const { return least_; }

    /// The least that a metre can cost on a path between the points whose whole cost is at most `bound`.
    float least_between(Vec2 from, Vec2 to, float bound) const;

    /// Whether no path between the points is cheaper than a shortest one, of this length and cost.
    bool is_cheapest(Vec2 from, Vec2 to, float length_m, float cost) const {
        return cost <= least_between(from, to, cost) * length_m * rounding;
    }

    /// Costs that differ by less than this factor count as equal.
    static constexpr float rounding = 1.0005F;

private:
    TileCoord nearest_tile(Vec2 point) const;
    float of_tile(TileCoord tile) const;
    Range range_of(TerrainMask terrains) const;

    const Terrain& terrain_;
    const TravelCosts& travels_;
    const TerrainMap* map_;  ///< Null where all open ground costs the same.
    std::span<const CostCircle> circles_;
    float least_;
};

}  // namespace hearsay
