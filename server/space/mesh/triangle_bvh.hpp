#pragma once

#include <array>
#include <cstdint>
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
/// A result depends neither on the tree's shape nor on the instruction set.
class TriangleBvh {
public:
    static constexpr uint32_t width = 8;
    static constexpr uint32_t max_depth = 48;
    /// Set in a child that is the index of a packet, and not of a node.
    static constexpr uint32_t leaf_bit = 1U << 31U;

    using Row = std::array<float, width>;
    /// An unused child has an inverted box.
    struct alignas(sizeof(Row)) Node {
        std::array<Row, 6> planes;  ///< The low x, y and z, and then the high.
        std::array<uint32_t, width> children;
    };
    /// The triangles of a leaf. Spare lanes repeat the last.
    struct alignas(sizeof(Row)) Packet {
        std::array<std::array<Row, 3>, 3> corners;  ///< By axis, and then by corner.
    };

    /// There must be a triangle.
    explicit TriangleBvh(std::vector<Triangle> triangles);

    std::span<const Triangle> triangles() const { return triangles_; }

    /// Whether the segment hits no triangle. Symmetric in `a` and `b`.
    bool is_clear(Vec3 a, Vec3 b) const;
    /// The fraction of the segment at which it first hits a triangle.
    std::optional<float> first_hit(Vec3 from, Vec3 to) const;

private:
    std::vector<Triangle> triangles_;
    std::vector<Node> nodes_;  ///< The root is first.
    std::vector<Packet> packets_;
};

}  // namespace hearsay
