// NavMesh: raycasts, sliding and path queries.
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/DetourNode.h>

#include <algorithm>

#include "space/mesh/nav_mesh.hpp"

namespace hearsay {
namespace {

constexpr int max_search_nodes = 65535;
constexpr int min_search_nodes = 4;  ///< Detour's hash table needs that many.

using DetourPoint = std::array<float, 3>;
DetourPoint to_detour(Vec3 point) { return {point.x, point.z, point.y}; }

void attach(dtNavMeshQuery& query, const dtNavMesh& mesh, int nodes) {
    if (dtStatusFailed(query.init(&mesh, nodes))) throw std::bad_alloc();
}

/// Each search clears the node pool first, and its size never changes, so nothing carries over to the next.
dtNavMeshQuery& search_query(NavSearchScratch& scratch, const dtNavMesh& mesh) {
    if (scratch.query == nullptr) scratch.query = std::make_shared<dtNavMeshQuery>();
    scratch.polygons.resize(max_search_nodes);
    // A query stores only its mesh's address, so it stays valid for a new mesh at the same address.
    if (scratch.query->getAttachedNavMesh() != &mesh) attach(*scratch.query, mesh, max_search_nodes);
    return *scratch.query;
}

/// A ray that starts exactly on a polygon's edge may miss the polygon.
Vec3 just_inside(const NavPoint& nav_point) {
    constexpr float nudge_m = 0.002F;
    Vec2 sum;
    for (const Vec3 corner : nav_point.polygon->corners()) sum += corner.flat() - nav_point.point.flat();
    return nav_point.point + at_height(direction_or(sum, {}) * nudge_m, 0);
}

}  // namespace

void NavMesh::make_shared_query() {
    const auto query = std::make_shared<dtNavMeshQuery>();
    attach(*query, *mesh_, min_search_nodes);
    query_ = query;
    filter_ = std::make_shared<const dtQueryFilter>();
}

NavPoint NavMesh::nav_point(const NavPolygon& polygon, Vec2 point) const {
    if (polygon.bounds.high.z - polygon.bounds.low.z < 0.06F) return {&polygon, at_height(point, polygon.bounds.low.z)};
    DetourPoint found = to_detour(at_height(point, polygon.bounds.low.z));
    query_->closestPointOnPoly(detour_refs_[polygon.ref], DetourPoint(found).data(), found.data(), nullptr);
    return {&polygon, at_height(point, found[1])};
}

NavMesh::RaycastResult NavMesh::raycast(const NavPoint& from, Vec2 to) const {
    constexpr float near_enough_m = 0.012F;  // A point on a boundary edge may round to just outside it.
    const Vec3 start = just_inside(from);
    const auto cast = [&](std::span<dtPolyRef> crossed) {
        dtRaycastHit result{.path = crossed.data(), .maxPath = static_cast<int>(crossed.size())};
        query_->raycast(detour_refs_[from.polygon->ref], to_detour(start).data(),
                        to_detour(at_height(to, start.z)).data(), filter_.get(), 0, &result);
        return result;
    };
    // Only the last polygon is wanted, but Detour lists them from the first. A long ray is cast again.
    std::array<dtPolyRef, 32> few;
    std::vector<dtPolyRef> many;
    dtRaycastHit hit = cast(few);
    while (hit.pathCount == hit.maxPath && hit.maxPath < max_search_nodes) {
        many.resize(std::min(8 * hit.maxPath, max_search_nodes));
        hit = cast(many);
    }
    const NavPolygon& last = hit.pathCount == 0 ? *from.polygon : polygon_of(hit.path[hit.pathCount - 1]);
    const Vec2 end = hit.t >= 1 ? to : start.flat() + (to - start.flat()) * hit.t;
    return {nav_point(last, end), distance_squared(end, to) <= square(near_enough_m)};
}

NavPoint NavMesh::slide(const NavPoint& from, Vec2 to) const {
    if (from.polygon->nearest_to(to) == to) return nav_point(*from.polygon, to);
    // Detour's moveAlongSurface visits only a few dozen polygons, too few for a long step.
    if (const RaycastResult raycast_result = raycast(from, to); raycast_result.reached_end)
        return nav_point(*raycast_result.end.polygon, raycast_result.end.polygon->nearest_to(to));
    // This call writes to a small pool of 64 nodes in the query, so it cannot use the shared one.
    dtNavMeshQuery query;
    attach(query, *mesh_, min_search_nodes);
    std::array<dtPolyRef, 64> visited;
    DetourPoint end{};
    int count = 0;
    query.moveAlongSurface(detour_refs_[from.polygon->ref], to_detour(just_inside(from)).data(),
                           to_detour(at_height(to, from.point.z)).data(), filter_.get(), end.data(), visited.data(),
                           &count, static_cast<int>(visited.size()));
    return count == 0 ? from : nav_point(polygon_of(visited[count - 1]), {end[0], end[2]});
}

bool NavMesh::find_path(const NavPoint& from, const NavPoint& to, NavSearchScratch& scratch, uint32_t& work) const {
    std::vector<NavPoint>& turns = scratch.turns;
    const DetourPoint start = to_detour(from.point);
    const DetourPoint end = to_detour(to.point);
    turns.clear();
    // Within one polygon Detour does not search, and would report the previous search's node count.
    if (from.polygon != to.polygon) {
        dtNavMeshQuery& query = search_query(scratch, *mesh_);
        int length = 0;
        const dtStatus status =
            query.findPath(detour_refs_[from.polygon->ref], detour_refs_[to.polygon->ref], start.data(), end.data(),
                           filter_.get(), scratch.polygons.data(), &length, max_search_nodes);
        if (length == 0) return false;
        work += static_cast<uint32_t>(query.getNodePool()->getNodeCount() + length);
        const dtPolyRef* corridor = scratch.polygons.data();
        std::vector<dtPolyRef> longer;
        if (corridor[length - 1] != detour_refs_[to.polygon->ref]) {
            if (dtStatusDetail(status, DT_OUT_OF_NODES)) longer = long_corridor(from, to, work);
            if (longer.empty()) return false;
            corridor = longer.data();
            length = static_cast<int>(longer.size());
        }

        const int max_turns = 2 * length + 2;
        scratch.turn_coordinates.resize(size_t{3} * max_turns);
        scratch.turn_polygons.resize(max_turns);
        int count = 0;
        query.findStraightPath(start.data(), end.data(), corridor, length, scratch.turn_coordinates.data(), nullptr,
                               scratch.turn_polygons.data(), &count, max_turns);
        for (size_t at = 1; at + 1 < static_cast<size_t>(count); ++at) {
            const dtPolyRef ref = scratch.turn_polygons[at];
            const float* turn = &scratch.turn_coordinates[3 * at];
            turns.push_back({ref == 0 ? to.polygon : &polygon_of(ref), {turn[0], turn[2], turn[1]}});
        }
    }
    turns.push_back(to);
    return true;
}

}  // namespace hearsay
