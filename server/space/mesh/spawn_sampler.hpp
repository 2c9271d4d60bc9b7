#pragma once

#include <vector>

#include "core/math/random.hpp"
#include "space/mesh/nav_mesh.hpp"

namespace hearsay {

/// Samples uniformly random spawn points from the largest connected navmesh region within some bounds. Using one region
/// keeps spawns off furniture and out of the insides of pillars.
class SpawnSampler {
public:
    /// A region in `avoided` is taken only when the bounds hold no other.
    SpawnSampler(const NavMesh& mesh, const Aabb3& within, std::span<const uint32_t> avoided);

    bool empty() const { return weighted_triangles_.empty(); }
    float area_m2() const { return empty() ? 0 : static_cast<float>(weighted_triangles_.back().area_so_far); }
    uint32_t region() const { return weighted_triangles_.front().polygon->region; }
    /// The height is interpolated from the polygon's corners. The sampler must not be `empty`.
    NavPoint draw(RandomKey key) const;

private:
    struct WeightedTriangle {
        Triangle triangle;
        const NavPolygon* polygon;
        double area_so_far;
    };

    std::vector<WeightedTriangle> weighted_triangles_;
};

}  // namespace hearsay
