// NavMesh: getting about on it.
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/DetourNode.h>

#include <algorithm>

#include "space/mesh/nav_mesh.hpp"

namespace hearsay {
namespace {

constexpr int max_search_nodes = 65535;

using DetourPoint = std::array<float, 3>;
DetourPoint to_detour(Vec3 point) { return {point.x, point.z, point.y}; }

/// One thread's scratch space. Each of Detour's searches clears it first, and its size never changes, so nothing
/// carries over from one to the next.
struct NavScratch {
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> polygons = std::vector<dtPolyRef>(max_search_nodes);
    std::vector<dtPolyRef> turn_polygons;
    std::vector<float> turns;
};

NavScratch& scratch_for(const dtNavMesh& mesh) {
    thread_local NavScratch scratch;
    // A query holds nothing of its mesh but the address, so a new mesh at the old one's is as good.
    if (scratch.query.getAttachedNavMesh() != &mesh && dtStatusFailed(scratch.query.init(&mesh, max_search_nodes)))
        throw std::bad_alloc();
    return scratch;
}

/// A line that starts on a polygon's very edge may be taken to miss it.
Vec3 just_inside(const NavPoint& nav_point) {
    constexpr float nudge_m = 0.002F;
    Vec2 sum;
    for (const Vec3 corner : nav_point.polygon->corners()) sum += corner.flat() - nav_point.point.flat();
    return nav_point.point + at_height(direction_or(sum, {}) * nudge_m, 0);
}

}  // namespace

NavPoint NavMesh::nav_point(const NavPolygon& polygon, Vec2 point) const {
    if (polygon.bounds.high.z - polygon.bounds.low.z < 0.06F) return {&polygon, at_height(point, polygon.bounds.low.z)};
    DetourPoint found = to_detour(at_height(point, polygon.bounds.low.z));
    scratch_for(*mesh_).query.closestPointOnPoly(polygon.ref, DetourPoint(found).data(), found.data(), nullptr);
    return {&polygon, at_height(point, found[1])};
}

NavMesh::RaycastResult NavMesh::raycast(const NavPoint& from, Vec2 to) const {
    constexpr float near_enough_m = 0.012F;  // A point on the rim may be rounded to just beyond it.
    NavScratch& scratch = scratch_for(*mesh_);
    const Vec3 start = just_inside(from);
    dtRaycastHit hit{.path = scratch.polygons.data(), .maxPath = max_search_nodes};
    scratch.query.raycast(from.polygon->ref, to_detour(start).data(), to_detour(at_height(to, start.z)).data(),
                          &scratch.filter, 0, &hit);
    const NavPolygon& last = hit.pathCount == 0 ? *from.polygon : polygon_of(hit.path[hit.pathCount - 1]);
    const Vec2 end = hit.t >= 1 ? to : start.flat() + (to - start.flat()) * hit.t;
    return {nav_point(last, end), distance_squared(end, to) <= square(near_enough_m)};
}

NavPoint NavMesh::slide(const NavPoint& from, Vec2 to) const {
    if (from.polygon->nearest_to(to) == to) return nav_point(*from.polygon, to);
    // Detour's own slide looks at only a few dozen polygons, which a long step may outrun.
    if (const RaycastResult raycast_result = raycast(from, to); raycast_result.reached_end)
        return nav_point(*raycast_result.end.polygon, raycast_result.end.polygon->nearest_to(to));
    NavScratch& scratch = scratch_for(*mesh_);
    DetourPoint end{};
    int count = 0;
    scratch.query.moveAlongSurface(from.polygon->ref, to_detour(just_inside(from)).data(),
                                   to_detour(at_height(to, from.point.z)).data(), &scratch.filter, end.data(),
                                   scratch.polygons.data(), &count, max_search_nodes);
    return count == 0 ? from : nav_point(polygon_of(scratch.polygons[count - 1]), {end[0], end[2]});
}

bool NavMesh::find_path(const NavPoint& from, const NavPoint& to, std::vector<NavPoint>& turns, uint32_t& work) const {
    NavScratch& scratch = scratch_for(*mesh_);
    const DetourPoint start = to_detour(from.point);
    const DetourPoint end = to_detour(to.point);
    turns.clear();
    // Within one polygon Detour does not search, and its count of nodes would be that of the search before.
    if (from.polygon != to.polygon) {
        int length = 0;
        const dtStatus status =
            scratch.query.findPath(from.polygon->ref, to.polygon->ref, start.data(), end.data(), &scratch.filter,
                                   scratch.polygons.data(), &length, max_search_nodes);
        if (length == 0) return false;
        work += static_cast<uint32_t>(scratch.query.getNodePool()->getNodeCount() + length);
        const dtPolyRef* corridor = scratch.polygons.data();
        std::vector<dtPolyRef> longer;
        if (corridor[length - 1] != to.polygon->ref) {
            if (dtStatusDetail(status, DT_OUT_OF_NODES)) longer = long_corridor(from, to, work);
            if (longer.empty()) return false;
            corridor = longer.data();
            length = static_cast<int>(longer.size());
        }

        const int max_turns = 2 * length + 2;
        scratch.turns.resize(size_t{3} * max_turns);
        scratch.turn_polygons.resize(max_turns);
        int count = 0;
        scratch.query.findStraightPath(start.data(), end.data(), corridor, length, scratch.turns.data(), nullptr,
                                       scratch.turn_polygons.data(), &count, max_turns);
        for (size_t at = 1; at + 1 < static_cast<size_t>(count); ++at) {
            const dtPolyRef ref = scratch.turn_polygons[at];
            const float* turn = &scratch.turns[3 * at];
            turns.push_back({ref == 0 ? to.polygon : &polygon_of(ref), {turn[0], turn[2], turn[1]}});
        }
    }
    turns.push_back(to);
    return true;
}

}  // namespace hearsay
