#include "space/mesh_paths/polygon_clusters.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

namespace hearsay {
namespace {

constexpr uint32_t no_cluster = UINT32_MAX;

}  // namespace

PolygonClusters::PolygonClusters(const NavMesh& nav, const MeshLinks& links)
    : links_(links), of_polygon_(nav.polygons().size(), no_cluster) {
    for (const NavPolygon& seed : nav.polygons())
        if (index_of(seed.ref) == no_cluster) grow(nav, seed);
    const auto add_neighbour = [&](uint32_t index, uint32_t other) {
        std::vector<uint32_t>& neighbours = clusters_[index].neighbours;
        const bool is_new = std::ranges::find(neighbours, other) == neighbours.end();
        if (is_new) neighbours.push_back(other);
        return is_new;
    };
    for (const NavPolygon& polygon : nav.polygons()) {
        const uint32_t index = index_of(polygon.ref);
        for (const NavEdge& edge : nav.links_of(polygon)) {
            const uint32_t other = index_of(edge.to);
            if (other == index) continue;
            clusters_[index].borders.push_back({NavMesh::portal_of(polygon, edge), edge.to});
            if (add_neighbour(index, other) && index < other) touching_.emplace_back(index, other);
        }
    }
    for (const NavLink& link : links.all()) {
        const uint32_t from = index_of(link.from.polygon->ref);
        const uint32_t to = index_of(link.to.polygon->ref);
        clusters_[from].leaving.push_back(&link);
        clusters_[to].entering.push_back(&link);
        add_neighbour(from, to);
        add_neighbour(to, from);
    }
}

/// Breadth first, which keeps a cluster compact.
void PolygonClusters::grow(const NavMesh& nav, const NavPolygon& seed) {
    const auto index = static_cast<uint32_t>(clusters_.size());
    Aabb2& bounds = clusters_.emplace_back(Cluster{seed.bounds.flat(), seed.terrain}).bounds;
    std::array<const NavPolygon*, max_polygons> members{&seed};
    of_polygon_[seed.ref] = index;
    for (size_t at = 0, count = 1; at < count; ++at) {
        const auto [low, high] = members[at]->bounds;
        bounds = {{std::min(bounds.low.x, low.x), std::min(bounds.low.y, low.y)},
                  {std::max(bounds.high.x, high.x), std::max(bounds.high.y, high.y)}};
        for (const NavEdge& edge : nav.links_of(*members[at])) {
            const NavPolygon& next = nav.polygons()[edge.to];
            if (count == max_polygons || index_of(edge.to) != no_cluster || next.terrain != seed.terrain) continue;
            of_polygon_[edge.to] = index;
            members[count++] = &next;
        }
    }
}

std::span<const uint32_t> PolygonClusters::regions(TerrainMask closed) const {
    const std::scoped_lock lock(regions_mutex_);
    const auto [found, is_new] = regions_.try_emplace(closed);
    if (is_new) found->second = label_regions(closed);
    return found->second;
}

std::vector<uint32_t> PolygonClusters::label_regions(TerrainMask closed) const {
    boost::disjoint_sets_with_storage<> joined(clusters_.size());
    const auto join = [&](uint32_t a, uint32_t b) {
        if (!has_terrain(closed, at(a).terrain) && !has_terrain(closed, at(b).terrain)) joined.union_set(a, b);
    };
    for (const auto& [a, b] : touching_) join(a, b);
    for (const NavLink& link : links_.all())
        if (!has_terrain(closed, link.type)) join(index_of(link.from.polygon->ref), index_of(link.to.polygon->ref));
    std::vector<uint32_t> labels(clusters_.size());
    for (uint32_t index = 0; index < labels.size(); ++index) labels[index] = joined.find_set(index);
    return labels;
}

}  // namespace hearsay
