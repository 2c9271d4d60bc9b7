#pragma once

#include <vector>

#include "core/math/random.hpp"
#include "space/mesh/nav_mesh.hpp"

namespace hearsay {

/// The largest joined piece of ground within some bounds, to draw points from evenly. Keeping to one piece keeps
/// spawns off roofs and out of the insides of pillars.
class Scatter {
public:
    Scatter(const NavMesh& mesh, const Bounds& within);

    bool empty() const { return shards_.empty(); }
    float area_m2() const { return empty() ? 0 : static_cast<float>(shards_.back().area_so_far); }
    uint32_t region() const { return shards_.front().polygon->region; }
    /// Its height is only that of the polygon's corners. It must not be `empty`.
    Foothold draw(RandomKey key) const;

private:
    struct Shard {
        Triangle triangle;
        const NavPolygon* polygon;
        double area_so_far;
    };

    std::vector<Shard> shards_;
};

}  // namespace hearsay
