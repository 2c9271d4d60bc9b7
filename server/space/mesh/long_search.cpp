// NavMesh: the fallback search, for paths that need more nodes than Detour's 16-bit ids allow.
#include <recastnavigation/DetourNavMesh.h>

#include <algorithm>
#include <functional>
#include <queue>

#include "space/mesh/nav_mesh.hpp"

namespace hearsay {

// A* over the polygons, each entered at the middle of an edge, as in Detour.
std::vector<uint32_t> NavMesh::long_corridor(const NavPoint& from, const NavPoint& to, uint32_t& work) const {
    struct Node {
        float cost_m = infinity;
        Vec3 entry;
        const NavPolygon* before = nullptr;
        bool is_closed = false;
    };
    std::vector<Node> nodes(polygons_.size());
    const auto node_of = [&](const NavPolygon& polygon) -> Node& { return nodes[&polygon - polygons_.data()]; };
    using Candidate = std::pair<float, uint32_t>;  // The ref breaks ties.
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open;
    node_of(*from.polygon) = {0, from.point};
    open.emplace(0, detour_refs_[from.polygon->ref]);
    while (!open.empty() && open.top().second != detour_refs_[to.polygon->ref]) {
        const NavPolygon& polygon = polygon_of(open.top().second);
        open.pop();
        Node& node = node_of(polygon);
        if (std::exchange(node.is_closed, true)) continue;
        ++work;
        for_each_link(detour_refs_[polygon.ref], [&](const dtLink& link) {
            const std::span<const Vec3> corners = polygon.corners();
            const Vec3 entry = (corners[link.edge] + corners[(link.edge + 1) % corners.size()]) * 0.5F;
            const float cost_m = node.cost_m + distance_3d(node.entry, entry);
            Node& next = node_of(polygon_of(link.ref));
            if (next.is_closed || cost_m >= next.cost_m) return;
            next = {cost_m, entry, &polygon};
            open.emplace(cost_m + distance_3d(entry, to.point), link.ref);
        });
    }
    std::vector<uint32_t> corridor;
    if (open.empty()) return corridor;
    for (const NavPolygon* at = to.polygon; at != nullptr; at = node_of(*at).before)
        corridor.push_back(detour_refs_[at->ref]);
    std::ranges::reverse(corridor);
    return corridor;
}

}  // namespace hearsay
