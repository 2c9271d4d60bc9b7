#include "space/pathfinding/path_costs.hpp"

#include <array>
#include <bit>

#include "space/terrain_map.hpp"

namespace hearsay {
namespace {

/// Where a line runs inside circles, in metres along it.
class Chords {
public:
    Chords(Vec2 from, Vec2 heading, float length_m, std::span<const CostCircle> circles) {
        for (const CostCircle& circle : circles) {
            const Vec2 offset = circle.centre.flat() - from;
            const float along_m = dot(offset, heading);
            const float half_squared = square(circle.radius_m) - length_squared(offset - heading * along_m);
            if (half_squared <= 0) continue;
            const float half_m = std::sqrt(half_squared);
            if (along_m + half_m > 0 && along_m - half_m < length_m)
                chords_[count_++] = {along_m - half_m, along_m + half_m, circle.cost};
        }
    }

    /// Of a stretch of the line whose ground costs `ground`.
    float cost(float from_m, float to_m, float ground) const {
        float total = 0;
        while (from_m < to_m) {
            float until_m = to_m;
            float per_m = ground;
            for (const Chord& chord : std::span(chords_).first(count_)) {
                if (chord.to_m <= from_m) continue;
                const bool is_inside = chord.from_m <= from_m;
                until_m = std::min(until_m, is_inside ? chord.to_m : chord.from_m);
                if (is_inside) per_m = std::max(per_m, chord.cost);
            }
            total += per_m * (until_m - from_m);
            from_m = until_m;
        }
        return total;
    }

private:
    struct Chord {
        float from_m, to_m, cost;
    };

    std::array<Chord, max_cost_circles> chords_;
    size_t count_ = 0;
};

}  // namespace

PathCosts::PathCosts(const Terrain& terrain, const TravelCosts* travels, std::span<const CostCircle> circles)
    : terrain_(terrain),
      travels_(travels != nullptr ? *travels : plain_walker),
      map_(travels_.varies ? terrain.terrain_map() : nullptr),
      circles_(circles.first(std::min(circles.size(), max_cost_circles))),
      least_(map_ != nullptr ? range_of(map_->everywhere()).least : travels_.least) {}

TileCoord PathCosts::nearest_tile(Vec2 point) const {
    const auto along = [&](float metres, int tiles) {
        return static_cast<int>(std::clamp(metres / terrain_.tile_size_m(), 0.F, static_cast<float>(tiles - 1)));
    };
    return {along(point.x, terrain_.width()), along(point.y, terrain_.height())};
}

/// A line that grazes a closed tile has a finite cost.
float PathCosts::of_tile(TileCoord tile) const { return std::min(travels_.per_m[map_->at(tile)], 1e4F); }

float PathCosts::of_ground(Vec2 point) const { return map_ != nullptr ? of_tile(nearest_tile(point)) : least_; }

float PathCosts::at(Vec2 point) const {
    float cost = of_ground(point);
    for (const CostCircle& circle : circles_)
        if (distance_squared(point, circle.centre.flat()) < square(circle.radius_m)) cost = std::max(cost, circle.cost);
    return cost;
}

/// Visits the tiles under the line in order (Amanatides and Woo).
float PathCosts::of_line(Vec2 from, Vec2 to) const {
    const float length_m = distance(from, to);
    if (!(length_m > 0)) return 0;
    const Vec2 heading = (to - from) * (1 / length_m);
    const Chords chords(from, heading, length_m, circles_);
    if (map_ == nullptr) return chords.cost(0, length_m, least_);

    TileCoord tile = nearest_tile(from);
    const TileCoord last = nearest_tile(to);
    const auto leaves_at = [&](int at, int goal, float start_m, float rate) {
        if (at == goal) return infinity;
        return (static_cast<float>(goal > at ? at + 1 : at) * terrain_.tile_size_m() - start_m) / rate;
    };
    float total = 0;
    float since_m = 0;
    float ground = of_tile(tile);
    while (tile != last) {
        const float across_m = leaves_at(tile.x, last.x, from.x, heading.x);
        const float down_m = leaves_at(tile.y, last.y, from.y, heading.y);
        if (tile.y == last.y || (tile.x != last.x && across_m < down_m)) {
            tile.x += last.x > tile.x ? 1 : -1;
        } else {
            tile.y += last.y > tile.y ? 1 : -1;
        }
        const float next = of_tile(tile);
        if (next == ground) continue;
        const float edge_m = std::clamp(std::min(across_m, down_m), since_m, length_m);
        total += chords.cost(since_m, edge_m, ground);
        since_m = edge_m;
        ground = next;
    }
    return total + chords.cost(since_m, length_m, ground);
}

bool PathCosts::has_circle_within(Vec2 point, float reach_m) const {
    return std::ranges::any_of(circles_, [&](const CostCircle& circle) {
        return distance_squared(point, circle.centre.flat()) < square(circle.radius_m + reach_m);
    });
}

PathCosts::Range PathCosts::range_of(TerrainMask terrains) const {
    Range range;
    for_each_lane(terrains & ~travels_.closed, [&](int id) {
        range = {std::min(range.least, travels_.per_m[id]), std::max(range.most, travels_.per_m[id])};
    });
    return range.most > 0 ? range : Range{travels_.least, travels_.least};
}

PathCosts::Range PathCosts::ground_in(const Aabb2& box) const {
    return map_ != nullptr ? range_of(map_->in({nearest_tile(box.low), nearest_tile(box.high)}))
                           : Range{least_, least_};
}

/// Such a path lies in an ellipse whose foci are the points.
float PathCosts::least_between(Vec2 from, Vec2 to, float bound) const {
    if (map_ == nullptr) return least_;
    const Vec2 focus = (to - from) * 0.5F;
    const float major_squared = std::max(square(bound / least_ / 2), length_squared(focus));
    const Vec2 reach{std::sqrt(major_squared - square(focus.y)), std::sqrt(major_squared - square(focus.x))};
    return ground_in({from + focus - reach, from + focus + reach}).least;
}

}  // namespace hearsay
