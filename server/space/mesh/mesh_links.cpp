#include "space/mesh/mesh_links.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "space/mesh/mesh_terrain.hpp"

namespace hearsay {
namespace {

uint32_t start_polygon_of(const NavLink& link) { return link.from.polygon->ref; }
uint32_t end_polygon_of(const NavLink& link) { return link.to.polygon->ref; }
float start_x_of(const NavLink& link) { return link.from.point.x; }

std::optional<NavPoint> link_end_at(const MeshTerrain& ground, Vec3 point) {
    std::optional<NavPoint> end = ground.floor_at(point);
    if (end) end->point.z = ground.height_of(*end);
    return end;
}

}  // namespace

MeshLinks::MeshLinks(const MeshTerrain& ground, std::span<const MapLink> links) {
    if (links.empty()) return;
    boost::disjoint_sets_with_storage<> joined(ground.nav_mesh().regions());
    for (uint32_t index = 0; index < links.size(); ++index) {
        const MapLink& link = links[index];
        const std::optional<NavPoint> from = link_end_at(ground, link.from);
        const std::optional<NavPoint> to = link_end_at(ground, link.to);
        if (!from || !to) continue;
        by_start_.push_back({*from, *to, index, link.terrain});
        if (link.both_ways) by_start_.push_back({*to, *from, index, link.terrain});
        joined.union_set(from->polygon->region, to->polygon->region);
    }
    by_point_ = by_end_ = by_start_;
    std::ranges::stable_sort(by_start_, {}, start_polygon_of);
    std::ranges::stable_sort(by_end_, {}, end_polygon_of);
    std::ranges::stable_sort(by_point_, {}, start_x_of);
    for (uint32_t region = 0; region < ground.nav_mesh().regions(); ++region)
        joined_regions_.push_back(joined.find_set(region));
}

std::span<const NavLink> MeshLinks::leaving(const NavPolygon& polygon) const {
    return std::ranges::equal_range(by_start_, polygon.ref, {}, start_polygon_of);
}

std::span<const NavLink> MeshLinks::entering(const NavPolygon& polygon) const {
    return std::ranges::equal_range(by_end_, polygon.ref, {}, end_polygon_of);
}

const NavLink* MeshLinks::between(Position from, Position to, const TravelCosts& costs) const {
    const NavLink* cheapest = nullptr;
    float least = infinity;
    for (const NavLink& link : std::ranges::equal_range(by_point_, from.x, {}, start_x_of)) {
        if (link.from.point != from.point() || link.to.point != to.point() || costs.per_m[link.type] >= least) continue;
        cheapest = &link;
        least = costs.per_m[link.type];
    }
    return cheapest;
}

}  // namespace hearsay
