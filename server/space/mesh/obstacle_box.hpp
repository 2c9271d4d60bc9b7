#pragma once

#include <array>
#include <span>

#include "core/fields/fields.hpp"
#include "core/math/position.hpp"

namespace hearsay {

/// A convex shape as seen from above: the points that lie behind all of its faces.
class Footprint {
public:
    struct Face {
        Vec2 normal;         ///< A unit vector that points outwards.
        float offset_m = 0;  ///< From the centre.

        /// Negative behind the face. `point` is relative to the centre.
        float distance_to(Vec2 point) const { return dot(point, normal) - offset_m; }
    };

    static Footprint rectangle(Vec2 centre, Vec2 heading, Vec2 half_size_m);
    /// The smallest that holds the circle.
    static Footprint octagon(Vec2 centre, float radius_m);

    Vec2 centre() const { return centre_; }
    std::span<const Face> faces() const { return {faces_.data(), face_count_}; }
    Aabb2 bounds() const { return {centre_ - extent_, centre_ + extent_}; }
    /// The face that the point is farthest in front of, or least behind.
    const Face& outermost_face(Vec2 point) const;
    /// Negative inside. Beyond a corner it is less than the true distance.
    float distance_to(Vec2 point) const { return outermost_face(point).distance_to(point - centre_); }

private:
    Vec2 centre_, extent_;
    std::array<Face, 8> faces_;
    size_t face_count_ = 0;
};

/// The space that a blocker shuts on a 3D level.
struct ObstacleBox {
    Position base;  ///< The centre of its bottom face.
    Vec2 heading{1, 0};
    Vec3 size;              ///< Along the heading, across it, and up.
    bool is_round = false;  ///< A solid body, whose diameter is `size.x`.

    /// Where the centre of a body of that radius cannot be.
    Footprint footprint(float radius_m) const;
    /// Whether it stops a body that stands anywhere between two heights. One that stands on its top is not stopped.
    bool stops_between(float low_z, float high_z, float body_height_m) const {
        return high_z + body_height_m > base.z && low_z < base.z + size.z - 0.1F;
    }
    bool stops_at(float z, float body_height_m) const { return stops_between(z, z, body_height_m); }
    /// The point of the box that is nearest to `position`.
    Position nearest_to(Position position) const;

    friend bool operator==(const ObstacleBox&, const ObstacleBox&) = default;

    HEARSAY_FIELDS(as_position(base), as_plain(heading), as_plain(size), is_round)
};

}  // namespace hearsay
