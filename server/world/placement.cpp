#include "world/placement.hpp"

#include <algorithm>
#include <cmath>

namespace hearsay {
namespace {

/// Where the line at `y` enters and leaves the shape, in pairs from left to right.
std::vector<float> crossings_at(const Placement& placement, float y) {
    const auto [low, high] = placement.area.value_or(Aabb2{});
    if (y < low.y || y > high.y) return {};
    if (placement.outline.empty()) return {low.x, high.x};
    std::vector<float> crossings;
    Vec2 from = placement.outline.back();
    for (const Vec2 to : placement.outline) {
        if ((from.y > y) != (to.y > y)) crossings.push_back(from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x));
        from = to;
    }
    std::ranges::sort(crossings);
    return crossings;
}

/// Splits a range along an axis of `count` tiles at tile borders, and calls `visit(low, high)` for each part.
template <class Visit>
void for_each_share(float low, float high, int count, float tile_m, Visit visit) {
    if (high < 0) return;
    const auto tile_at = [&](float tiles) {
        return static_cast<int>(std::clamp(tiles, 0.F, static_cast<float>(count)));
    };
    const int first = tile_at(low / tile_m);
    const int end = std::min(std::max(tile_at(std::ceil(high / tile_m)), first + 1), count);
    for (int tile = first; tile < end; ++tile)
        visit(std::max(low, static_cast<float>(tile) * tile_m), std::min(high, static_cast<float>(tile + 1) * tile_m));
}

}  // namespace

bool is_in_shape(const Placement& placement, Position point) {
    const std::vector<float> crossings = crossings_at(placement, point.y);
    for (size_t at = 0; at + 1 < crossings.size(); at += 2)
        if (point.x >= crossings[at] && point.x <= crossings[at + 1]) return true;
    return false;
}

std::optional<Position> point_across(const Placement& placement, float y, RandomKey key) {
    const std::vector<float> crossings = crossings_at(placement, y);
    if (crossings.empty()) return std::nullopt;
    const size_t at = size_t{2} * key.with(0).below(static_cast<uint32_t>(crossings.size() / 2));
    return Position{crossings[at] + (crossings[at + 1] - crossings[at]) * key.with(1).unit(), y};
}

std::optional<Position> nearest_floor_in(const Placement& placement, const Terrain& terrain, Position near) {
    const Aabb2 area = placement.area.value_or(Aabb2{});
    const float tile_m = terrain.tile_size_m();
    std::optional<Position> best;
    const auto look_along = [&](float y) {
        const std::vector<float> crossings = crossings_at(placement, y);
        for (size_t at = 0; at + 1 < crossings.size(); at += 2) {
            for_each_share(crossings[at], crossings[at + 1], terrain.width(), tile_m, [&](float left, float right) {
                const Position position{(left + right) / 2, y};
                if (terrain.is_walkable(position) &&
                    (!best || length_squared(position - near) < distance_squared(best->flat(), near.flat())))
                    best = position;
            });
        }
    };
    // Try the middle of each row first, and then nearer its edges, since the shape may only touch a tile there.
    for (const float share : {0.5F, 0.25F, 0.75F, 0.05F, 0.95F}) {
        for_each_share(area.low.y, area.high.y, terrain.height(), tile_m,
                       [&](float top, float bottom) { look_along(top + (bottom - top) * share); });
        if (best) break;
    }
    return best;
}

}  // namespace hearsay
