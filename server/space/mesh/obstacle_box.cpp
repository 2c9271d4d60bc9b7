#include "space/mesh/obstacle_box.hpp"

#include <algorithm>

namespace hearsay {

Footprint Footprint::rectangle(Vec2 centre, Vec2 heading, Vec2 half_size_m) {
    const Vec2 across{-heading.y, heading.x};
    Footprint made;
    made.centre_ = centre;
    made.extent_ = {std::abs(heading.x) * half_size_m.x + std::abs(heading.y) * half_size_m.y,
                    std::abs(heading.y) * half_size_m.x + std::abs(heading.x) * half_size_m.y};
    made.faces_ = {
        {{heading, half_size_m.x}, {-heading, half_size_m.x}, {across, half_size_m.y}, {-across, half_size_m.y}}};
    made.face_count_ = 4;
    return made;
}

Footprint Footprint::octagon(Vec2 centre, float radius_m) {
    constexpr Vec2 eighth_turn{0.70710678F, 0.70710678F};
    Footprint made = rectangle(centre, {1, 0}, {radius_m, radius_m});
    for (size_t at = 0; at < 4; ++at) made.faces_[4 + at] = {rotated(made.faces_[at].normal, eighth_turn), radius_m};
    made.face_count_ = 8;
    return made;
}

const Footprint::Face& Footprint::outermost_face(Vec2 point) const {
    return *std::ranges::max_element(faces(), {}, [&](const Face& face) { return face.distance_to(point - centre_); });
}

Footprint ObstacleBox::footprint(float radius_m) const {
    if (is_round) return Footprint::octagon(base.flat(), size.x / 2 + radius_m);
    return Footprint::rectangle(base.flat(), heading, {size.x / 2 + radius_m, size.y / 2 + radius_m});
}

Position ObstacleBox::nearest_to(Position position) const {
    const Vec2 local = rotated(position - base, {heading.x, -heading.y});
    const Vec2 inside{std::clamp(local.x, -size.x / 2, size.x / 2), std::clamp(local.y, -size.y / 2, size.y / 2)};
    return Position::at(base + rotated(inside, heading), std::clamp(position.z, base.z, base.z + size.z));
}

}  // namespace hearsay
