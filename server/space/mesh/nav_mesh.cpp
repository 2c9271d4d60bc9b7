// NavMesh: loading it, and finding its polygons.
#include "space/mesh/nav_mesh.hpp"

#include <recastnavigation/DetourAlloc.h>
#include <recastnavigation/DetourNavMesh.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "core/math/exact_math.hpp"

namespace hearsay {
namespace {

static_assert(sizeof(dtPolyRef) == sizeof(NavPolygon::ref) && DT_VERTS_PER_POLYGON == 6);

Vec3 from_detour(const float* point) { return {point[0], point[2], point[1]}; }

template <class Visit>
void for_each_link_in(const dtMeshTile& block, const dtPoly& polygon, Visit&& visit) {
    for (unsigned at = polygon.firstLink; at != DT_NULL_LINK; at = block.links[at].next) visit(block.links[at]);
}

NavPolygon polygon_in(const dtMeshTile& block, int index) {
    const dtPoly& source = block.polys[index];
    NavPolygon polygon{.corner_count = source.vertCount, .boundary_edges = (1U << source.vertCount) - 1};
    for (size_t at = 0; at < polygon.corner_count; ++at)
        polygon.all_corners[at] = from_detour(block.verts + size_t{3} * source.verts[at]);
    for_each_link_in(block, source, [&](const dtLink& link) { polygon.boundary_edges &= ~(1U << link.edge); });

    Aabb3& bounds = polygon.bounds = {polygon.all_corners[0], polygon.all_corners[0]};
    const auto reach_to = [&](Vec3 point) { bounds = Aabb3::of(Triangle{bounds.low, bounds.high, point}); };
    for (const Vec3 corner : polygon.corners()) reach_to(corner);
    const dtPolyDetail& detail = block.detailMeshes[index];
    for (size_t at = 0; at < detail.vertCount; ++at)
        reach_to(from_detour(block.detailVerts + 3 * (detail.vertBase + at)));
    return polygon;
}

}  // namespace

Vec2 NavPolygon::nearest_to(Vec2 point) const {
    Vec2 nearest = point;
    float minimum = infinity;
    Vec2 from = corners().back().flat();
    for (const Vec3 corner : corners()) {
        const Vec2 edge = corner.flat() - from;
        if (cross(edge, point - from) > 0) {  // Outside this edge.
            const Vec2 on_edge = from + edge * std::clamp(dot(point - from, edge) / length_squared(edge), 0.F, 1.F);
            if (const float squared = distance_squared(on_edge, point); squared < minimum) {
                minimum = squared;
                nearest = on_edge;
            }
        }
        from = corner.flat();
    }
    return nearest;
}

NavMesh::NavMesh(const NavTileData& blocks, const NavTileGrid& grid, float margin_m, const Location& where,
                 std::span<const NavSeam> seams)
    : mesh_(dtAllocNavMesh(), dtFreeNavMesh) {
    load(blocks, grid, where);
    for (const NavSeam& seam : seams) link(seam);
    make_shared_query();
    list_polygons();
    label_regions();
    index_polygons(grid, margin_m);
}

void NavMesh::load(const NavTileData& blocks, const NavTileGrid& grid, const Location& where) {
    const auto need = [&](dtStatus status) {
        if (dtStatusFailed(status))
            throw InputError(where, "the level has too many pieces of ground; give the walker a larger 'cell'");
    };
    dtNavMeshParams shape{
        {grid.corner.x, 0, grid.corner.y}, grid.side_m, grid.side_m, static_cast<int>(blocks.size()), 2};
    for (const std::string& block : blocks) {
        dtMeshHeader header{};
        std::memcpy(&header, block.data(), std::min(sizeof header, block.size()));
        shape.maxPolys = std::max(shape.maxPolys, header.polyCount);
    }
    shape.maxTiles = std::max(shape.maxTiles, 2);
    need(mesh_->init(&shape));
    for (const std::string& block : blocks) {
        std::unique_ptr<void, void (*)(void*)> bytes(dtAlloc(block.size(), DT_ALLOC_PERM), dtFree);
        if (!bytes) throw std::bad_alloc();
        std::memcpy(bytes.get(), block.data(), block.size());
        need(mesh_->addTile(static_cast<unsigned char*>(bytes.get()), static_cast<int>(block.size()), DT_TILE_FREE_DATA,
                            0, nullptr));
        std::ignore = bytes.release();  // Detour owns it from here on.
    }
}

void NavMesh::link(const NavSeam& seam) {
    constexpr unsigned char whole_edge = 0xff;
    const dtNavMesh& mesh = *mesh_;
    // Detour reserves a link for every edge, and has no call that adds one.
    auto& block = const_cast<dtMeshTile&>(*mesh.getTile(seam.tile));
    const unsigned at = std::exchange(block.linksFreeList, block.links[block.linksFreeList].next);
    block.links[at] = {.ref = mesh.getPolyRefBase(mesh.getTile(seam.to_tile)) | static_cast<dtPolyRef>(seam.to_polygon),
                       .next = std::exchange(block.polys[seam.polygon].firstLink, at),
                       .edge = static_cast<unsigned char>(seam.edge),
                       .side = whole_edge};
}

void NavMesh::list_polygons() {
    const dtNavMesh& mesh = *mesh_;
    for (int number = 0; number < mesh.getMaxTiles(); ++number) {
        const dtMeshTile& block = *mesh.getTile(number);
        first_of_tile_.push_back(static_cast<uint32_t>(polygons_.size()));
        for (int index = 0; block.header != nullptr && index < block.header->polyCount; ++index) {
            polygons_.push_back(polygon_in(block, index));
            polygons_.back().ref = static_cast<uint32_t>(detour_refs_.size());
            detour_refs_.push_back(mesh.getPolyRefBase(&block) | static_cast<dtPolyRef>(index));
        }
    }
    for (const uint32_t ref : detour_refs_) {
        for_each_link(ref, [&](const dtLink& link) {
            NavEdge& added = links_.emplace_back(NavEdge{polygon_of(link.ref).ref, link.edge});
            if (link.side == 0xff) return;
            added.begin = static_cast<float>(link.bmin) / 255;
            added.end = static_cast<float>(link.bmax) / 255;
        });
        first_links_.push_back(static_cast<uint32_t>(links_.size()));
    }
}

const NavPolygon& NavMesh::polygon_of(uint32_t ref) const {
    return polygons_[first_of_tile_[mesh_->decodePolyIdTile(ref)] + mesh_->decodePolyIdPoly(ref)];
}

void NavMesh::for_each_link(uint32_t ref, const std::function<void(const dtLink&)>& visit) const {
    const dtMeshTile* block = nullptr;
    const dtPoly* polygon = nullptr;
    mesh_->getTileAndPolyByRefUnsafe(ref, &block, &polygon);
    for_each_link_in(*block, *polygon, visit);
}

void NavMesh::label_regions() {
    std::vector<bool> is_labelled(polygons_.size());
    std::vector<uint32_t> waiting;
    const auto reach = [&](uint32_t ref) {
        const auto index = static_cast<size_t>(&polygon_of(ref) - polygons_.data());
        if (is_labelled[index]) return;
        is_labelled[index] = true;
        polygons_[index].region = regions_;
        waiting.push_back(ref);
    };
    for (const NavPolygon& seed : polygons_) {
        reach(detour_refs_[seed.ref]);
        if (waiting.empty()) continue;
        while (!waiting.empty()) {
            const uint32_t ref = waiting.back();
            waiting.pop_back();
            for_each_link(ref, [&](const dtLink& link) { reach(link.ref); });
        }
        ++regions_;
    }
}

template <class Visit>
void NavMesh::for_each_square(const Aabb2& box, Visit&& visit) const {
    const auto square_at = [&](float metres, int count) {
        return static_cast<int>(std::min(std::max(0.F, metres * squares_per_m_), static_cast<float>(count - 1)));
    };
    const Vec2 low = box.low - corner_;
    const Vec2 high = box.high - corner_;
    for (int row = square_at(low.y, rows_); row <= square_at(high.y, rows_); ++row)
        for (int column = square_at(low.x, columns_); column <= square_at(high.x, columns_); ++column)
            visit(static_cast<size_t>(row) * columns_ + column);
}

void NavMesh::index_polygons(const NavTileGrid& grid, float margin_m) {
    constexpr int squares_per_block = 8;
    corner_ = grid.corner;
    squares_per_m_ = squares_per_block / grid.side_m;
    columns_ = grid.columns * squares_per_block;
    rows_ = grid.rows * squares_per_block;
    const auto widened = [&](const NavPolygon& polygon) {
        const Aabb2 box = polygon.bounds.flat();
        return Aabb2{box.low - Vec2{margin_m, margin_m}, box.high + Vec2{margin_m, margin_m}};
    };
    // Counting sort. Counts are offset by two, so that the fill pass leaves each cell's start at its own index.
    starts_.assign(static_cast<size_t>(columns_) * rows_ + 2, 0);
    for (const NavPolygon& polygon : polygons_)
        for_each_square(widened(polygon), [&](size_t at) { ++starts_[at + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    listed_.resize(starts_.back());
    for (const NavPolygon& polygon : polygons_)
        for_each_square(widened(polygon), [&](size_t at) { listed_[starts_[at + 1]++] = &polygon; });
}

std::span<const NavPolygon* const> NavMesh::polygons_near(Vec2 point) const {
    std::span<const NavPolygon* const> near;
    for_each_square({point, point},
                    [&](size_t at) { near = std::span(listed_).subspan(starts_[at], starts_[at + 1] - starts_[at]); });
    return near;
}

std::vector<const NavPolygon*> NavMesh::polygons_in(const Aabb2& box) const {
    std::vector<const NavPolygon*> found;
    for_each_square(box, [&](size_t at) {
        found.insert(found.end(), listed_.begin() + starts_[at], listed_.begin() + starts_[at + 1]);
    });
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

}  // namespace hearsay
