#include "space/mesh/imported_navmesh.hpp"

#include <recastnavigation/DetourAlloc.h>
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <algorithm>
#include <cstring>

#include "space/mesh/stitching.hpp"

namespace hearsay {
namespace {

/// Triangles are not cut to a grid. A nav tile is only a run of them, short enough for Detour's 16-bit indices.
constexpr uint32_t triangles_per_tile = 8192;
/// Half of what Detour's 32-bit references can number, which leaves room for splits.
constexpr size_t max_imported_triangles = size_t{1} << 21U;

/// Detour's polygons run the other way round, so its corner `n` is corner `2 - n`, and its edge `n` is this one.
constexpr std::array<size_t, 3> side_of_detour_edge{1, 0, 2};

std::string pack_tile(std::span<const StitchedTriangle> run, int tile, std::vector<NavSeam>& seams) {
    constexpr unsigned short no_neighbour = 0x800f, in_other_tile = 0x8000;
    std::vector<unsigned short> polygons;
    std::vector<float> coordinates;
    for (size_t at = 0; at < run.size(); ++at) {
        for (size_t corner = 0; corner < 3; ++corner) {
            const Vec3 point = run[at].corners[2 - corner];
            polygons.push_back(static_cast<unsigned short>(3 * at + corner));
            coordinates.insert(coordinates.end(), {point.x, point.z, point.y});
        }
        for (int edge = 0; edge < 3; ++edge) {
            const uint32_t other = run[at].neighbours[side_of_detour_edge[edge]];
            const NavSeam seam{tile, static_cast<int>(at), edge, static_cast<int>(other / triangles_per_tile),
                               static_cast<int>(other % triangles_per_tile)};
            if (other == StitchedTriangle::no_neighbour) {
                polygons.push_back(no_neighbour);
            } else if (seam.to_tile == tile) {
                polygons.push_back(static_cast<unsigned short>(seam.to_polygon));
            } else {
                polygons.push_back(in_other_tile);
                seams.push_back(seam);
            }
        }
    }
    const std::vector<unsigned short> zeros(coordinates.size());
    const std::vector<unsigned short> flags(run.size(), 1);
    const std::vector<unsigned char> areas(run.size());
    dtNavMeshCreateParams block{.verts = zeros.data(),
                                .vertCount = static_cast<int>(3 * run.size()),
                                .polys = polygons.data(),
                                .polyFlags = flags.data(),
                                .polyAreas = areas.data(),
                                .polyCount = static_cast<int>(run.size()),
                                .nvp = 3,
                                .tileX = 2 * tile,  // With a gap, so that Detour tries to join no two.
                                .cs = 1,
                                .ch = 1};
    unsigned char* bytes = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&block, &bytes, &size)) throw std::bad_alloc();
    const std::unique_ptr<void, void (*)(void*)> held(bytes, dtFree);
    // The builder takes vertices only on a 16-bit grid, and stores them as floats after the header.
    std::memcpy(bytes + dtAlign4(sizeof(dtMeshHeader)), coordinates.data(), coordinates.size() * sizeof(float));
    return {bytes, bytes + size};
}

}  // namespace

ImportedNavMesh import_nav_mesh(std::span<const Triangle> triangles, const MeshSettings& settings,
                                const Location& where) {
    if (triangles.size() > max_imported_triangles)
        throw InputError(where, "the navigation mesh has " + std::to_string(triangles.size()) +
                                    " triangles, over the limit of " + std::to_string(max_imported_triangles));
    const std::vector<StitchedTriangle> stitched = stitch(triangles, settings.climb_m, where);
    if (stitched.empty())
        throw InputError(where, "the navigation mesh has no area as seen from above; check the map's 'up' and 'scale'");
    ImportedNavMesh imported;
    for (size_t first = 0; first < stitched.size(); first += triangles_per_tile) {
        const size_t count = std::min<size_t>(triangles_per_tile, stitched.size() - first);
        imported.blocks.push_back(pack_tile(std::span(stitched).subspan(first, count),
                                            static_cast<int>(imported.blocks.size()), imported.seams));
    }
    return imported;
}

}  // namespace hearsay
