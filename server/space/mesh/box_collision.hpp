#pragma once

#include <functional>
#include <optional>

#include "space/mesh/obstacle_boxes.hpp"

namespace hearsay {

class MeshTerrain;

/// Collision of one body with the dynamic obstacles of a 3D level. The body's centre stays out of each box, widened by
/// its radius. One that starts inside may move, but no deeper.
class BoxCollision {
public:
    /// How far from a box a body comes to rest.
    static constexpr float skin_m = 0.01F;

    /// Takes a step as if there were no boxes.
    using GroundSlide = std::function<Position(Vec2)>;

    struct Hit {
        EntityId id = invalid_entity;
        float share = 0;  ///< Of the line.
        Vec2 normal;
        float room_m = 0;  ///< How far the body may move against the normal.
    };

    BoxCollision(const ObstacleBoxes& boxes, const MeshTerrain& ground, float radius_m)
        : boxes_(boxes), ground_(ground), radius_m_(radius_m) {}

    bool fits(Position position) const;
    /// The first box in the way of a straight walk.
    std::optional<Hit> first_hit(Position from, Vec2 to) const;
    /// Where the body ends after a step.
    Position slide(Position from, Vec2 step, const GroundSlide& slide_on_ground) const;
    /// The nearest position within reach that is just outside a box and where the body fits, or `position` if it does.
    std::optional<Position> nearest_fit(Position position, float reach_m, const GroundSlide& slide_on_ground) const;

private:
    template <class Visit>
    void for_each_near(const Aabb2& area, Visit visit) const;

    const ObstacleBoxes& boxes_;
    const MeshTerrain& ground_;
    float radius_m_;
};

}  // namespace hearsay
