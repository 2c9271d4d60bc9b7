#include "level_sliding.hpp"

#include <limits>

#include "geometry.hpp"
#include "hearsay/v1/update.pb.h"

namespace hearsay::client {
namespace {

/// The polygon under a body, or else the nearest on its storey. On the edge of closed ground, the open one.
const Polygon* polygon_under(const TileMap& map, const v1::Gait& gait, Vec3 from) {
    const float reach_m = std::max(1.F, 3 * gait.radius_m());
    std::vector<const Piece*> around;
    for (const float dx : {-reach_m, reach_m})
        for (const float dy : {-reach_m, reach_m})
            if (const Piece* piece = map.pieces().at(from.x + dx, from.y + dy);
                piece != nullptr && std::ranges::count(around, piece) == 0)
                around.push_back(piece);
    const Polygon* best = nullptr;
    float best_m = reach_m;
    for (const Piece* const piece : around) {
        for (const Polygon& polygon : piece->polygons) {
            const Vec3 low = polygon.low, high = polygon.high;
            if (std::max({low.x - from.x, from.x - high.x, low.y - from.y, from.y - high.y}) > best_m) continue;
            const Vec3 nearest = polygon.nearest_to(from);
            const float away_m = flat_distance(nearest, from) + (map.is_closed(polygon.terrain, gait) ? 0.01F : 0);
            if (away_m >= best_m || std::abs(polygon.height_at(nearest.x, nearest.y) - from.z) > gait.height_m() / 2)
                continue;
            best = &polygon;
            best_m = away_m;
        }
    }
    return best;
}

/// The nearest point to the goal, among the polygons that are joined within the circle on the step.
Vec3 slide_along_edges(const TileMap& map, const v1::Gait& gait, const Polygon& start, Vec3 from, Vec3 goal) {
    // Offsets from the start are exact far from the origin too.
    const auto offset_of = [&](Vec3 point) { return Vec3{point.x - from.x, point.y - from.y}; };
    const Vec3 middle = between({}, offset_of(goal), 0.5F);
    const float reach_m = flat_distance({}, middle) + 0.001F;
    std::vector<const Polygon*> flooded{&start};
    const Polygon* best = &start;
    float best_m = std::numeric_limits<float>::infinity();
    for (size_t at = 0; at < flooded.size() && best_m > 0; ++at) {
        const Polygon& polygon = *flooded[at];
        const float away_m = flat_distance(polygon.nearest_to(goal), goal);
        if (away_m < best_m || (away_m == best_m && polygon.id < best->id)) {
            best = &polygon;
            best_m = away_m;
        }
        for (const Polygon::Neighbour& way : polygon.neighbours) {
            const Polygon* const next = map.pieces().polygon(way.id);
            if (next != nullptr && (!map.is_closed(next->terrain, gait) || map.is_closed(polygon.terrain, gait)) &&
                flat_distance(nearest_on_line(offset_of(way.from), offset_of(way.to), middle), middle) <= reach_m &&
                std::ranges::count(flooded, next->id, &Polygon::id) == 0)
                flooded.push_back(next);
        }
    }
    const Vec3 end = best->nearest_to(goal);
    return {end.x, end.y, best->height_at(end.x, end.y)};
}

}  // namespace

Vec3 slide_on_level(const TileMap& map, const v1::Gait& gait, Vec3 from, Vec3 step) {
    const Vec3 goal{from.x + step.x, from.y + step.y, from.z};
    const float step_m = flat_distance(from, goal);
    const Polygon* const start = step_m > 0 ? polygon_under(map, gait, from) : nullptr;
    if (start == nullptr) return from;
    const Vec3 on_ground = start->nearest_to(from);
    const float out_m = flat_distance(on_ground, from);
    if (out_m > step_m + 0.02F) return between(from, {on_ground.x, on_ground.y, from.z}, step_m / out_m);
    return slide_along_edges(map, gait, *start, on_ground, goal);
}

}  // namespace hearsay::client
