#pragma once

#include <array>
#include <cstdint>
#include <functional>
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

    /// Up to `width` segments, by axis.
    struct alignas(sizeof(Row)) Segments {
        std::array<Row, 3> from{}, to{};

        void set(size_t lane, Vec3 a, Vec3 b) {
            from[0][lane] = a.x;
            from[1][lane] = a.y;
            from[2][lane] = a.z;
            to[0][lane] = b.x;
            to[1][lane] = b.y;
            to[2][lane] = b.z;
        }
    };

    /// There must be a triangle.
    explicit TriangleBvh(std::vector<Triangle> triangles);

    std::span<const Triangle> triangles() const { return triangles_; }

    /// Whether the segment hits no triangle. Symmetric in `a` and `b`. One that is not finite is not clear.
    bool is_clear(Vec3 a, Vec3 b) const;
    /// A bit for each of the first `count` segments that is clear. It is quicker than one at a time.
    uint32_t clear_mask(const Segments& segments, uint32_t count) const;
    /// The fraction of the segment at which it first hits a triangle.
    std::optional<float> first_hit(Vec3 from, Vec3 to) const;
    /// The height of the highest surface over `flat` from `low` to `high`. It is quicker than a vertical `first_hit`.
    std::optional<float> highest_surface(Vec2 flat, float low, float high) const;
    /// Whether every triangle whose bounds overlap the box passes the test, which may be given one more than once.
    bool all_in(const Aabb3& box, const std::function<bool(const Triangle&)>& test) const {
        return all_in(0, box, test);
    }

private:
    bool all_in(uint32_t child, const Aabb3& box, const std::function<bool(const Triangle&)>& test) const;

    std::vector<Triangle> triangles_;
    std::vector<Node> nodes_;  ///< The root is first.
    std::vector<Packet> packets_;
};

}  // namespace hearsay
