#pragma once

#include <optional>
#include <span>
#include <vector>

#include "space/mesh/obj_reader.hpp"

namespace hearsay {

struct Aabb3 {
    Vec3 low, high;

    static Aabb3 of(const Triangle& triangle);
    static Aabb3 of(std::span<const Triangle> triangles);  ///< There must be one.
    Aabb2 flat() const { return {low.flat(), high.flat()}; }
};

/// A level's triangles in nested boxes, for rays. Both sides of a triangle stop a ray, and none slips through a seam.
class TriangleBvh {
public:
    /// There must be a triangle.
    explicit TriangleBvh(std::vector<Triangle> triangles);

    std::span<const Triangle> triangles() const { return triangles_; }

    /// The same from either end.
    bool is_clear(Vec3 a, Vec3 b) const;
    /// The share of the way at which the first triangle is met.
    std::optional<float> first_hit(Vec3 from, Vec3 to) const;

private:
    /// A leaf holds `count` triangles from `first`. Otherwise its halves are the nodes `first` and the next.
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
