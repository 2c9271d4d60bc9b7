#include "space/mesh/spawn_sampler.hpp"

#include <algorithm>

namespace hearsay {
namespace {

/// Clips a convex polygon to the half-space where `sign` times the coordinate is at least `sign` times the limit.
void trim(std::vector<Vec3>& outline, float Vec3::* axis, float limit, float sign) {
    std::vector<Vec3> kept;
    for (size_t at = 0; at < outline.size(); ++at) {
        const Vec3 from = outline[at];
        const Vec3 to = outline[(at + 1) % outline.size()];
        const float depth = sign * (from.*axis - limit);
        const float next_depth = sign * (to.*axis - limit);
        if (depth >= 0) kept.push_back(from);
        if ((depth >= 0) != (next_depth >= 0)) kept.push_back(from + (to - from) * (depth / (depth - next_depth)));
    }
    outline = std::move(kept);
}

/// Never 0, so that an area which is only a line still has points.
double area_of_triangle(const Triangle& triangle) { return std::max(std::abs(triangle.normal().z) / 2, 1e-9F); }

}  // namespace

SpawnSampler::SpawnSampler(const NavMesh& mesh, const Aabb3& within, std::span<const uint32_t> avoided) {
    std::vector<double> areas(mesh.regions());
    for (const NavPolygon* polygon : mesh.polygons_in(within.flat())) {
        std::vector<Vec3> outline(polygon->corners().begin(), polygon->corners().end());
        for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            trim(outline, axis, within.low.*axis, 1);
            trim(outline, axis, within.high.*axis, -1);
        }
        for (size_t at = 2; at < outline.size(); ++at) {
            const Triangle triangle{outline[0], outline[at - 1], outline[at]};
            weighted_triangles_.push_back({triangle, polygon, areas[polygon->region] += area_of_triangle(triangle)});
        }
    }
    std::vector<double> preferred = areas;
    for (const uint32_t region : avoided) preferred[region] = 0;
    if (std::ranges::any_of(preferred, [](double area) { return area > 0; })) areas = std::move(preferred);
    const auto largest = std::ranges::max_element(areas) - areas.begin();
    std::erase_if(weighted_triangles_,
                  [&](const WeightedTriangle& weighted) { return weighted.polygon->region != largest; });
}

NavPoint SpawnSampler::draw(RandomKey key) const {
    const double wanted = key.with(0).unit() * weighted_triangles_.back().area_so_far;
    const WeightedTriangle& weighted =
        *std::ranges::lower_bound(weighted_triangles_, wanted, {}, &WeightedTriangle::area_so_far);
    Vec2 shares{key.with(1).unit(), key.with(2).unit()};
    if (shares.x + shares.y > 1) shares = Vec2{1, 1} - shares;
    const auto [a, b, c] = weighted.triangle;
    return {weighted.polygon, a + (b - a) * shares.x + (c - a) * shares.y};
}

}  // namespace hearsay
