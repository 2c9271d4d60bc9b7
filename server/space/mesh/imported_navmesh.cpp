#include "space/mesh/imported_navmesh.hpp"

#include "space/mesh/stitching.hpp"

namespace hearsay {

NavTile import_nav_mesh(const LevelSurface& level, const MeshSettings& settings, const Location& where) {
    constexpr size_t max_triangles = size_t{1} << 21U;
    static_assert(StitchedTriangle::no_neighbour == BakedPolygon::boundary);
    if (level.triangles.size() > max_triangles)
        throw InputError(where, "the navigation mesh has " + std::to_string(level.triangles.size()) +
                                    " triangles, over the limit of " + std::to_string(max_triangles));
    NavTile tile;
    for (const auto& [corners, neighbours, source] : stitch(level.triangles, settings.climb_m, where)) {
        const auto [a, b, c] = corners;
        // A polygon's corners run the other way round.
        tile.polygons.push_back({.corners = {c, b, a},
                                 .neighbours = {neighbours[1], neighbours[0], neighbours[2]},
                                 .low_m = std::min({a.z, b.z, c.z}),
                                 .high_m = std::max({a.z, b.z, c.z}),
                                 .detail_count = 1,
                                 .corner_count = 3,
                                 .terrain = level.terrain_of(source)});
        tile.detail.push_back({a, b, c});
    }
    if (tile.polygons.empty())
        throw InputError(where, "the navigation mesh has no area as seen from above; check the map's 'up' and 'scale'");
    return tile;
}

}  // namespace hearsay
