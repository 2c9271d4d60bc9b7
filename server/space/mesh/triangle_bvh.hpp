#pragma once

#include <optional>
#include <span>
#include <vector>

#include "space/mesh/triangle.hpp"

namespace hearsay {

struct Aabb3 {
    Vec3 low, high;

    static Aabb3 of(const Triangle& triangle);
    static Aabb3 of(std::span<const Triangle> triangles);  ///< Must not be empty.
    Aabb2 flat() const { return {low.flat(), high.flat()}; }
};

/// A bounding volume hierarchy (BVH) for raycasts and line of sight. Triangles are two-sided, and seams watertight.
class TriangleBvh {
public:
    /// There must be a triangle.
    explicit TriangleBvh(std::vector<Triangle> triangles);

    std::span<const Triangle> triangles() const { return triangles_; }

    /// Whether the segment hits no triangle. Symmetric in `a` and `b`.
    bool is_clear(Vec3 a, Vec3 b) const;
    /// The fraction of the segment at which it first hits a triangle.
    std::optional<float> first_hit(Vec3 from, Vec3 to) const;

private:
    /// A leaf holds `count` triangles from `first`. An inner node's children are the nodes `first` and `first + 1`.
    struct Node {
        Aabb3 bounds;
        uint32_t first = 0, count = 0;
    };

    void split(size_t node, std::span<uint32_t> members, uint32_t first);
    std::optional<float> raycast(Vec3 from, Vec3 to, bool any_hit) const;

    std::vector<Triangle> triangles_;
    std::vector<Node> nodes_;
};

}  // namespace hearsay
