// The yardstick: a trial's walkers in DetourCrowd, with the settings of Recast's own demo. Detour's y is up.
#pragma once

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <array>
#include <memory>
#include <stdexcept>

#include "bench/crowd/trial.hpp"

namespace hearsay::crowd_bench {

class DetourWalkers {
public:
    explicit DetourWalkers(const Trial& trial) : count_(static_cast<int>(trial.trips.size())) {
        bake(trial);
        require(crowd_.init(count_, radius_m, &mesh_), "make the crowd");
        dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
        avoidance.velBias = 0.5F;
        avoidance.adaptiveDivs = 7;
        avoidance.adaptiveRings = 3;
        avoidance.adaptiveDepth = 3;
        crowd_.setObstacleAvoidanceParams(0, &avoidance);
        for (const Trip& trip : trial.trips) add(trip);
    }

    void tick() { crowd_.update(tick_s, nullptr); }

    std::vector<Vec2> positions() {
        std::vector<Vec2> all;
        all.reserve(static_cast<size_t>(count_));
        for (int at = 0; at < count_; ++at) all.push_back({crowd_.getAgent(at)->npos[0], crowd_.getAgent(at)->npos[2]});
        return all;
    }

private:
    static constexpr float cell_m = 0.1F, height_m = 1.8F;
    static constexpr int cells_a_tile = 10, radius_cells = 3, height_cells = 18;

    static void require(bool has_worked, const std::string& step) {
        if (!has_worked) throw std::runtime_error("Recast could not " + step);
    }

    void bake(const Trial& trial) {
        rcContext context(false);
        const std::array<float, 3> low{};
        const std::array high{static_cast<float>(trial.width()), 3.F, static_cast<float>(trial.height())};
        const std::unique_ptr<rcHeightfield, void (*)(rcHeightfield*)> field(rcAllocHeightfield(), rcFreeHeightField);
        require(rcCreateHeightfield(&context, *field, trial.width() * cells_a_tile, trial.height() * cells_a_tile,
                                    low.data(), high.data(), cell_m, cell_m),
                "make the heightfield");
        for (int y = 0; y < field->height; ++y)
            for (int x = 0; x < field->width; ++x)
                if (trial.rows[static_cast<size_t>(y / cells_a_tile)][static_cast<size_t>(x / cells_a_tile)] == '.')
                    rcAddSpan(&context, *field, x, y, 0, 1, RC_WALKABLE_AREA, 1);
        const std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)> compact(
            rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        const std::unique_ptr<rcContourSet, void (*)(rcContourSet*)> contours(rcAllocContourSet(), rcFreeContourSet);
        const std::unique_ptr<rcPolyMesh, void (*)(rcPolyMesh*)> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
        require(rcBuildCompactHeightfield(&context, height_cells, 1, *field, *compact) &&
                    rcErodeWalkableArea(&context, radius_cells, *compact) &&
                    rcBuildRegionsMonotone(&context, *compact, 0, 0, 0) &&
                    rcBuildContours(&context, *compact, 1.3F, 0, *contours) &&
                    rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons),
                "bake the map");
        load(*polygons);
    }

    void load(const rcPolyMesh& polygons) {
        std::fill_n(polygons.flags, polygons.npolys, 1);
        dtNavMeshCreateParams params{};
        params.verts = polygons.verts;
        params.vertCount = polygons.nverts;
        params.polys = polygons.polys;
        params.polyAreas = polygons.areas;
        params.polyFlags = polygons.flags;
        params.polyCount = polygons.npolys;
        params.nvp = polygons.nvp;
        std::ranges::copy(polygons.bmin, params.bmin);
        std::ranges::copy(polygons.bmax, params.bmax);
        params.walkableHeight = height_m;
        params.walkableRadius = radius_m;
        params.walkableClimb = params.cs = params.ch = cell_m;
        params.buildBvTree = true;
        unsigned char* data = nullptr;
        int size = 0;
        require(
            dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)),
            "load the navigation mesh");
    }

    void add(const Trip& trip) {
        const dtCrowdAgentParams params{.radius = radius_m,
                                        .height = height_m,
                                        .maxAcceleration = 8,
                                        .maxSpeed = speed,
                                        .collisionQueryRange = 12 * radius_m,
                                        .pathOptimizationRange = 30 * radius_m,
                                        .updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                                                       DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO};
        const std::array start{trip.start.x, 0.F, trip.start.y};
        const std::array goal{trip.goal.x, 0.F, trip.goal.y};
        std::array<float, 3> on_mesh{};
        dtPolyRef polygon = 0;
        crowd_.getNavMeshQuery()->findNearestPoly(goal.data(), crowd_.getQueryHalfExtents(), crowd_.getFilter(0),
                                                  &polygon, on_mesh.data());
        require(crowd_.requestMoveTarget(crowd_.addAgent(start.data(), &params), polygon, on_mesh.data()),
                "send a walker to its goal");
    }

    int count_;
    dtNavMesh mesh_;
    dtCrowd crowd_;
};

}  // namespace hearsay::crowd_bench
