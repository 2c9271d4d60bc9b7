#include "net/map/mesh_encoding.hpp"

#include <algorithm>

#include "hearsay/v1/welcome.pb.h"
#include "net/wire/command_wire.hpp"
#include "space/mesh/height_lattice.hpp"
#include "space/mesh/outlines.hpp"

namespace hearsay::net {
namespace {

void write_outline(const PolygonOutline& outline, v1::MeshMap& out) {
    out.add_corner_counts(static_cast<uint32_t>(outline.corners.size()));
    out.add_terrains(outline.terrain);
    for (size_t at = 0; at < outline.corners.size(); ++at) {
        const auto [x, y, z] = outline.corners[at];
        for (const float part : {x, y, z}) out.add_corners(part);
        static_assert(static_cast<int>(EdgeType::wall) + 1 == v1::Beyond_MAX, "the two enums are in one order");
        out.add_beyond(static_cast<v1::Beyond>(static_cast<int>(outline.edge_types[at]) + 1));
    }
}

void omit_plain_terrains(v1::MeshMap& out) {
    if (std::ranges::count(out.terrains(), 0U) == out.terrains_size()) out.clear_terrains();
}

void write_neighbours(std::span<const NavEdge> links, v1::MeshMap& out) {
    out.add_neighbour_counts(static_cast<uint32_t>(links.size()));
    for (const NavEdge& link : links) {
        for (const uint32_t number : {link.edge, link.to}) out.add_neighbours(number);
        for (const float share : {link.begin, link.end}) out.add_shared_spans(share);
    }
}

}  // namespace

void write_mesh_header(const MeshTerrain& ground, v1::MeshMap& out) {
    to_wire(ground.bounds().low, *out.mutable_low());
    to_wire(ground.bounds().high, *out.mutable_high());
    out.set_walker_radius_m(ground.settings().radius_m);
    out.set_walker_height_m(ground.settings().height_m);
}

void write_whole_mesh(const MeshTerrain& ground, v1::MeshMap& out) {
    for (const PolygonOutline& outline : outlines_of(ground)) write_outline(outline, out);
    omit_plain_terrains(out);
}

size_t write_mesh_piece(const MeshTerrain& ground, const Aabb2& area, v1::MeshMap& out) {
    write_mesh_header(ground, out);
    std::vector<const NavPolygon*> polygons = ground.nav_mesh().polygons_in(area);
    std::erase_if(polygons, [&](const NavPolygon* polygon) {
        const auto [low, high] = polygon->bounds;
        return high.x < area.low.x || low.x > area.high.x || high.y < area.low.y || low.y > area.high.y;
    });
    std::ranges::stable_sort(polygons, {}, [](const NavPolygon* polygon) { return polygon->bounds.low.z; });
    size_t lookups = 0;
    for (const NavPolygon* const polygon : polygons) {
        const PolygonOutline outline = outline_of(ground, *polygon);
        const HeightLattice lattice = height_lattice(ground, *polygon, outline.corners);
        write_outline(outline, out);
        out.add_ids(polygon->ref);
        write_neighbours(ground.nav_mesh().links_of(*polygon), out);
        out.add_subdivisions(static_cast<uint32_t>(lattice.subdivisions));
        out.mutable_height_offsets()->Add(lattice.offsets_cm.begin(), lattice.offsets_cm.end());
        lookups += 2 * outline.corners.size() + lattice.lookups;
    }
    omit_plain_terrains(out);
    return lookups;
}

}  // namespace hearsay::net
