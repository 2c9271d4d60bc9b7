// MeshTerrain: construction, with a view for each Mobility.
#include "core/math/exact_math.hpp"
#include "core/math/hasher.hpp"
#include "space/mesh/bake_plan.hpp"
#include "space/mesh/flat_floors.hpp"
#include "space/mesh/imported_navmesh.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "space/mesh/roofs.hpp"

namespace hearsay {
namespace {

TerrainMask terrains_in(std::span<const NavTile> tiles) {
    TerrainMask present = 0;
    for (const NavTile& tile : tiles)
        for (const BakedPolygon& polygon : tile.polygons) present |= terrain_bit(polygon.terrain);
    return present;
}

}  // namespace

struct MeshTerrain::BakedLevel {
    std::vector<MeshSettings> sizes;  ///< The walker's is first.
    std::vector<size_t> size_of_mobility;
    std::vector<MapLink> links;
    std::vector<std::vector<NavTile>> tiles;  ///< By size.
    Aabb3 bounds;
    uint64_t digest = 0;
    std::shared_ptr<const TriangleBvh> solid;
};

MeshTerrain::BakedLevel MeshTerrain::bake_level(std::vector<Triangle> triangles, const MeshSettings& settings,
                                                const MeshTerrains& terrains, const BakeOptions& options) {
    BakedLevel baked{.sizes = {settings}, .links = terrains.links, .bounds = Aabb3::of(triangles)};
    check_level_extent(baked.bounds, options.where);
    Hasher hasher;
    for (const Mobility& mobility : terrains.mobilities) {
        const MeshSettings sized = mobility.body.value_or(settings);
        baked.size_of_mobility.push_back(std::ranges::find(baked.sizes, sized) - baked.sizes.begin());
        if (baked.size_of_mobility.back() == baked.sizes.size()) baked.sizes.push_back(sized);
        hasher.add(mobility.closed, baked.size_of_mobility.back());
    }
    const LevelSurface level{triangles, baked.bounds, terrains.of_triangles, terrains.low};
    hasher.add(baking_key(level, baked.sizes), settings.eye_m, settings.is_navmesh);
    for (const MapLink& link : terrains.links) hasher.add(link.from, link.to, link.terrain, link.both_ways);
    baked.digest = hasher.value();
    if (settings.is_navmesh) {
        baked.tiles.emplace_back().push_back(import_nav_mesh(level, settings, options.where));
    } else {
        baked.tiles = bake(level, baked.sizes, options);
    }
    if (baked.tiles.front().empty())
        throw InputError(options.where,
                         "the level has no ground that the walker fits on; check the map's 'up' and 'scale'");
    baked.solid = std::make_shared<const TriangleBvh>(std::move(triangles));
    return baked;
}

MeshTerrain::MeshTerrain(std::vector<Triangle> triangles, const MeshSettings& settings, const BakeOptions& options,
                         const MeshTerrains& terrains)
    : MeshTerrain(bake_level(std::move(triangles), settings, terrains, options), terrains) {}

MeshTerrain::MeshTerrain(const BakedLevel& baked, const MeshTerrains& terrains)
    : MeshTerrain(baked, 0, terrains.low, this) {
    // Views that leave out the same ground are one.
    std::map<std::pair<size_t, TerrainMask>, MeshTerrain*> made{
        {{0, terrains.low & terrains_in(baked.tiles[0])}, this}};
    const auto view_of = [&](size_t size, TerrainMask closed) {
        MeshTerrain*& view = made[{size, closed & terrains_in(baked.tiles[size])}];
        if (view == nullptr) {
            view = new MeshTerrain(baked, size, closed, this);  // NOLINT(cppcoreguidelines-owning-memory): private.
            other_views_.emplace_back(view);
        }
        return view;
    };
    whole_ = view_of(0, 0);
    views_ = {this};
    for (size_t at = 0; at < terrains.mobilities.size(); ++at) {
        MeshTerrain* const view = view_of(baked.size_of_mobility[at], terrains.mobilities[at].closed);
        view->whole_ = view_of(baked.size_of_mobility[at], 0);
        views_.push_back(view);
    }
}

MeshTerrain::MeshTerrain(const BakedLevel& baked, size_t size, TerrainMask closed, const MeshTerrain* level)
    : settings_(baked.sizes[size]),
      bounds_(baked.bounds),
      // Voxelization and contour simplification each erode a little more than the radius.
      margin_m_(settings_.radius_m + 4 * settings_.cell_m),
      digest_(baked.digest),
      shared_solid_(baked.solid),
      solid_(*shared_solid_),
      nav_(baked.tiles[size], closed, solid_, margin_m_, 0.75F * settings_.height_m),
      roofs_(find_roofs(nav_, bounds_)),
      flat_floors_(find_flat_floors(nav_, solid_, standing_m())),
      level_(level) {
    for (float& floor : flat_floors_) floor = rounded_height(floor);
    links_ = MeshLinks(*this, baked.links);
}

std::optional<TerrainId> MeshTerrain::terrain_at(Position position) const {
    const MeshTerrain& walker = level_->whole();
    if (const std::optional<NavPoint> floor = walker.floor_at(position.point())) return floor->polygon->terrain;
    // A smaller body may be where the walker does not fit.
    for (const MeshTerrain* other : level_->views_) {
        if (other->settings_ == walker.settings_) continue;
        if (const std::optional<NavPoint> floor = other->floor_at(position.point())) return floor->polygon->terrain;
    }
    return std::nullopt;
}

}  // namespace hearsay
