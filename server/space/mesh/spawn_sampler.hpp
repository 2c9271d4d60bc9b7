#pragma once

#include <vector>

#include "core/math/random.hpp"
#include "space/mesh/nav_mesh.hpp"

namespace hearsay {

/// The largest joined piece of ground within some bounds, to draw points from evenly. Keeping to one piece keeps
/// spawns off roofs and out of the insides of pillars.
class SpawnSampler {
public:
    SpawnSampler(const NavMesh& mesh, const Aabb3& within);

    bool empty() const { return weighted_triangles_.empty(); }
    float area_m2() const { return empty() ? 0 : static_cast<float>(weighted_triangles_.back().area_so_far); }
    uint32_t region() const { return weighted_triangles_.front().polygon->region; }
    /// Its height is only that of the polygon's corners. It must not be `empty`.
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
