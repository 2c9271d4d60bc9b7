// NavMesh: joining tiles into one mesh.
#include "space/mesh/nav_mesh.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace hearsay {
namespace {

/// A stretch of a line of the tile grid.
struct SeamSpan {
    bool runs_along_x = false;
    float line = 0, low = 0, high = 0;
    bool is_rising = false;  ///< The two sides of a line run in opposite directions.
    uint32_t polygon = 0, edge = 0;

    static SeamSpan of(const NavPolygon& polygon, uint32_t edge) {
        const auto [from, to] = NavMesh::portal_of(polygon, {.edge = edge});
        const bool along_x = from.y == to.y;
        const float first = along_x ? from.x : from.y, last = along_x ? to.x : to.y;
        return {
            along_x, along_x ? from.y : from.x, std::min(first, last), std::max(first, last), first < last, polygon.ref,
            edge};
    }
    auto order() const { return std::tuple{runs_along_x, line, low, polygon, edge}; }
    Vec2 point_at(float along) const { return runs_along_x ? Vec2{along, line} : Vec2{line, along}; }
    NavEdge link_to(uint32_t other, float from, float to) const {
        const float length = high - low;
        return is_rising ? NavEdge{other, edge, (from - low) / length, (to - low) / length}
                         : NavEdge{other, edge, (high - to) / length, (high - from) / length};
    }
};

}  // namespace

NavMesh::NavMesh(std::span<const NavTile> tiles, TerrainMask closed, const TriangleBvh& solid, float margin_m,
                 float seam_m)
    : solid_(solid) {
    std::vector<DirectedEdge> edges;
    std::vector<Seam> seams;
    for (const NavTile& tile : tiles) add_tile(tile, closed, edges, seams);
    polygons_.shrink_to_fit();
    join_seams(seams, seam_m, edges);
    list_links(edges);
    label_regions();
    grid_ = PolygonGrid(polygons_, margin_m);
}

void NavMesh::add_tile(const NavTile& tile, TerrainMask closed, std::vector<DirectedEdge>& edges,
                       std::vector<Seam>& seams) {
    std::vector<uint32_t> refs;
    refs.reserve(tile.polygons.size());
    for (auto next = static_cast<uint32_t>(polygons_.size()); const BakedPolygon& baked : tile.polygons)
        refs.push_back(has_terrain(closed, baked.terrain) ? BakedPolygon::boundary : next++);
    auto detail = tile.detail.begin();
    for (const BakedPolygon& baked : tile.polygons) {
        detail += baked.detail_count;
        if (has_terrain(closed, baked.terrain)) continue;
        const auto ref = static_cast<uint32_t>(polygons_.size());
        Aabb3 bounds{at_height(baked.corners[0].flat(), baked.low_m), at_height(baked.corners[0].flat(), baked.high_m)};
        for (uint32_t edge = 0; edge < baked.corner_count; ++edge) {
            bounds = Aabb3::of(Triangle{bounds.low, bounds.high, baked.corners[edge]});
            const uint32_t neighbour = baked.neighbours[edge];
            if (neighbour == BakedPolygon::seam) seams.push_back({ref, edge});
            if (neighbour < refs.size() && refs[neighbour] != BakedPolygon::boundary)
                edges.push_back({ref, {refs[neighbour], edge}});
        }
        polygons_.push_back({.bounds = bounds,
                             .all_corners = baked.corners,
                             .corner_count = baked.corner_count,
                             .ref = ref,
                             .boundary_edges = (1U << baked.corner_count) - 1,
                             .terrain = baked.terrain,
                             .is_open_land = baked.is_open_land != 0});
        detail_.insert(detail_.end(), detail - baked.detail_count, detail);
        first_details_.push_back(static_cast<uint32_t>(detail_.size()));
    }
}

void NavMesh::join_seams(std::span<const Seam> seams, float seam_m, std::vector<DirectedEdge>& edges) const {
    std::vector<SeamSpan> spans;
    spans.reserve(seams.size());
    for (const Seam seam : seams) spans.push_back(SeamSpan::of(polygons_[seam.polygon], seam.edge));
    std::ranges::sort(spans, {}, &SeamSpan::order);
    for (auto a = spans.begin(); a != spans.end(); ++a) {
        for (auto b = a + 1;
             b != spans.end() && b->runs_along_x == a->runs_along_x && b->line == a->line && b->low < a->high; ++b) {
            const float from = b->low, to = std::min(a->high, b->high);
            if (a->is_rising == b->is_rising || from == to) continue;
            const NavPolygon &one = polygons_[a->polygon], &other = polygons_[b->polygon];
            const Vec2 middle = a->point_at((from + to) / 2);
            if (!(one.is_open_land && other.is_open_land) &&
                std::abs(nav_point(one, middle).point.z - nav_point(other, middle).point.z) > seam_m)
                continue;
            edges.push_back({one.ref, a->link_to(other.ref, from, to)});
            edges.push_back({other.ref, b->link_to(one.ref, from, to)});
        }
    }
}

void NavMesh::list_links(std::vector<DirectedEdge>& edges) {
    std::ranges::sort(
        edges, {}, [](const DirectedEdge& it) { return std::tuple{it.from, it.link.edge, it.link.begin, it.link.to}; });
    first_links_.assign(polygons_.size() + 1, 0);
    links_.reserve(edges.size());
    for (const auto& [from, link] : edges) {
        links_.push_back(link);
        ++first_links_[from + 1];
        polygons_[from].boundary_edges &= ~(1U << link.edge);
    }
    std::partial_sum(first_links_.begin(), first_links_.end(), first_links_.begin());
}

void NavMesh::label_regions() {
    std::vector<bool> is_labelled(polygons_.size());
    std::vector<uint32_t> waiting;
    const auto reach = [&](uint32_t ref) {
        if (is_labelled[ref]) return;
        is_labelled[ref] = true;
        polygons_[ref].region = regions_;
        waiting.push_back(ref);
    };
    for (const NavPolygon& seed : polygons_) {
        reach(seed.ref);
        if (waiting.empty()) continue;
        while (!waiting.empty()) {
            const uint32_t ref = waiting.back();
            waiting.pop_back();
            for (const NavEdge& link : links_of(polygons_[ref])) reach(link.to);
        }
        ++regions_;
    }
}

}  // namespace hearsay
