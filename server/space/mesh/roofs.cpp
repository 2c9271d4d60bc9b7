#include "space/mesh/roofs.hpp"

#include <algorithm>

#include "core/math/exact_math.hpp"

namespace hearsay {
namespace {

struct RegionCover {
    double area_m2 = 0;
    double over_any_m2 = 0;    ///< The part of it that lies over other regions.
    double over_large_m2 = 0;  ///< The part that lies over regions at least a quarter of its size.
    float lowest_m = infinity;
};

template <class Visit>
void for_each_ground_triangle(const NavMesh& mesh, Visit&& visit) {
    for (const NavPolygon& polygon : mesh.polygons())
        for (size_t at = 2; at < polygon.corner_count; ++at) {
            const Triangle triangle{polygon.corners()[0], polygon.corners()[at - 1], polygon.corners()[at]};
            visit(polygon, triangle, std::abs(triangle.normal().z) / 2);
        }
}

/// The area of the largest other region under the point, or 0.
double largest_under(const NavMesh& mesh, Vec3 point, uint32_t region, std::span<const RegionCover> covers) {
    double largest_m2 = 0;
    for (const NavPolygon* other : mesh.polygons_near(point.flat()))
        if (other->region != region && other->bounds.low.z < point.z &&
            other->nearest_to(point.flat()) == point.flat() && mesh.nav_point(*other, point.flat()).point.z < point.z)
            largest_m2 = std::max(largest_m2, covers[other->region].area_m2);
    return largest_m2;
}

/// Samples each triangle about once in two square metres.
void measure_cover(const NavMesh& mesh, std::span<RegionCover> covers) {
    for_each_ground_triangle(mesh, [&](const NavPolygon& polygon, const Triangle& triangle, float area_m2) {
        if (polygon.is_open_land) return;
        RegionCover& cover = covers[polygon.region];
        const int steps = std::clamp(static_cast<int>(std::sqrt(area_m2)), 1, 8);
        const double sample_m2 = 2.0 * area_m2 / (steps * (steps + 1));
        const auto share = [&](int step) { return (static_cast<float>(step) + 1.F / 3) / static_cast<float>(steps); };
        for (int i = 0; i < steps; ++i) {
            for (int j = 0; i + j < steps; ++j) {
                const Vec3 point =
                    triangle.a + (triangle.b - triangle.a) * share(i) + (triangle.c - triangle.a) * share(j);
                const double under_m2 = largest_under(mesh, point, polygon.region, covers);
                if (under_m2 > 0) cover.over_any_m2 += sample_m2;
                if (under_m2 > cover.area_m2 / 4) cover.over_large_m2 += sample_m2;
            }
        }
    });
}

/// A field over a small cellar is no roof. A sky box may be as much wider than what it covers, but it is high up and
/// nothing is above it.
bool is_roof(const RegionCover& cover, const Aabb3& level) {
    constexpr float lowest_sky_m = 10;
    if (cover.lowest_m > std::max(level.high.z - 0.5F, level.low.z + lowest_sky_m)) return cover.over_any_m2 > 0;
    return cover.over_any_m2 > cover.area_m2 / 2 || cover.over_large_m2 > cover.area_m2 / 8;
}

}  // namespace

std::vector<uint32_t> find_roofs(const NavMesh& mesh, const Aabb3& level) {
    if (mesh.regions() < 2) return {};
    std::vector<RegionCover> covers(mesh.regions());
    for_each_ground_triangle(mesh, [&](const NavPolygon& polygon, const Triangle& /*triangle*/, float area_m2) {
        RegionCover& cover = covers[polygon.region];
        cover.area_m2 += area_m2;
        cover.lowest_m = std::min(cover.lowest_m, polygon.bounds.low.z);
    });
    measure_cover(mesh, covers);
    std::vector<uint32_t> roofs;
    for (uint32_t region = 0; region < covers.size(); ++region)
        if (is_roof(covers[region], level)) roofs.push_back(region);
    return roofs;
}

}  // namespace hearsay
