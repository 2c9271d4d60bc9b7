#include "space/mesh/height_lattice.hpp"

#include <algorithm>
#include <cmath>

namespace hearsay {
namespace {

/// Appends one triangle's offsets. Returns how far a lattice of half the subdivisions would be from them.
int32_t sample_lattice(const MeshTerrain& ground, const NavPolygon& polygon, const Triangle& triangle, int parts,
                       std::vector<int32_t>& offsets_cm) {
    const size_t first = offsets_cm.size();
    const auto [a, b, c] = triangle;
    const float share = 1 / static_cast<float>(parts);
    for (int j = 0; j <= parts; ++j) {
        for (int i = 0; i <= parts - j; ++i) {
            const Vec3 point =
                a + ((b - a) * (static_cast<float>(i) * share) + (c - a) * (static_cast<float>(j) * share));
            const float z = ground.height_of(ground.nav_mesh().nav_point(polygon, point.flat()));
            offsets_cm.push_back(static_cast<int32_t>(std::lround((z - point.z) * 100)));
        }
    }
    const auto at = [&](int i, int j) {
        return offsets_cm[first + static_cast<size_t>(j * (2 * parts + 3 - j) / 2 + i)];
    };
    int32_t worst_cm = 0;
    for (int j = 0; j <= parts; ++j)
        for (int i = 0; i <= parts - j; ++i)
            worst_cm =
                std::max(worst_cm, std::abs(at(i, j) - (at(i + i % 2, j - j % 2) + at(i - i % 2, j + j % 2)) / 2));
    return worst_cm;
}

}  // namespace

HeightLattice height_lattice(const MeshTerrain& ground, const NavPolygon& polygon, std::span<const Vec3> corners) {
    constexpr float widest_spacing_m = 4, narrowest_spacing_m = 0.3F;
    constexpr int max_subdivisions = 32;
    constexpr int32_t smooth_cm = 6, flat_cm = 1;
    const float across_m = length((polygon.bounds.high - polygon.bounds.low).flat());
    const auto may_refine = [&](int parts, float spacing_m) {
        return parts < max_subdivisions && across_m > static_cast<float>(parts) * spacing_m;
    };

    HeightLattice lattice{.subdivisions = 2};
    while (may_refine(lattice.subdivisions, widest_spacing_m)) lattice.subdivisions *= 2;
    for (;; lattice.subdivisions *= 2) {
        lattice.offsets_cm.clear();
        int32_t worst_cm = 0;
        for (size_t at = 2; at < corners.size(); ++at)
            worst_cm = std::max(worst_cm, sample_lattice(ground, polygon, {corners[0], corners[at - 1], corners[at]},
                                                         lattice.subdivisions, lattice.offsets_cm));
        lattice.lookups += lattice.offsets_cm.size();
        if (worst_cm <= smooth_cm || !may_refine(lattice.subdivisions, narrowest_spacing_m)) break;
    }
    const bool is_flat = std::ranges::all_of(lattice.offsets_cm, [](int32_t cm) { return std::abs(cm) <= flat_cm; });
    return is_flat ? HeightLattice{.lookups = lattice.lookups} : lattice;
}

}  // namespace hearsay
