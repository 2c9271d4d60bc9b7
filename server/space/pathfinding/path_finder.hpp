#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "space/pathfinding/path_request.hpp"
#include "space/terrain.hpp"

namespace hearsay {

class MeshPathFinder;
class NavigationLayer;
struct HierarchicalSearch;
struct PathScratch;

/// Pathfinding on one terrain. It tries a direct search, and falls back on a resumable hierarchical one.
/// The const methods may be called from any number of threads at once.
class PathFinder {
public:
    /// The most work that a direct search is given. Past it, the hierarchy is the quicker way.
    static constexpr uint32_t max_direct_work = 120'000;

    /// Requests may use only the collision radii in `radii`. `terrain` must outlive this, must not move, and must have
    /// no dynamic obstacle yet.
    /// `radii_in_views` has the same for each further view of the terrain.
    PathFinder(const Terrain& terrain, std::span<const float> radii,
               std::span<const std::vector<float>> radii_in_views = {});
    PathFinder(const PathFinder&) = delete;
    PathFinder& operator=(const PathFinder&) = delete;
    ~PathFinder();

    /// The path finder for a Kind::mobility.
    const PathFinder& view(size_t mobility) const { return mobility == 0 ? *this : *views_[mobility - 1]; }

    /// Replaces `waypoints` with the points to walk to in turn, the end included and the start left out. It takes as
    /// much work as it needs.
    PathResult find(const PathRequest& request, std::vector<Position>& waypoints, PathScratch& scratch) const;

    /// For a single search: it allocates its own scratch space.
    PathResult find(const PathRequest& request, std::vector<Position>& waypoints) const;

    /// As `find`, but it gives up after about `work_limit`.
    PathResult find_directly(const PathRequest& request, std::vector<Position>& waypoints, PathScratch& scratch,
                             uint32_t work_limit) const;

    /// Continues a search for about `work_limit`. A path of many more than `max_waypoints` is cut short.
    PathResult advance(HierarchicalSearch& search, PathScratch& scratch, uint32_t work_limit,
                       size_t max_waypoints) const;

    /// Call it after Terrain::set_blocked, with the tiles that have changed. Returns the work spent.
    uint32_t note_changes(std::span<const TileCoord> tiles);

private:
    const NavigationLayer& layer_for(float radius) const;

    const Terrain& terrain_;
    std::vector<std::unique_ptr<NavigationLayer>> layers_;
    std::vector<std::unique_ptr<PathFinder>> views_;
    std::unique_ptr<MeshPathFinder> on_mesh_;
};

}  // namespace hearsay
