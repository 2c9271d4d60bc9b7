// The geometry of local avoidance, for one walker and one tick. Every offset is from the walker.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "core/ids.hpp"
#include "core/math/vec2.hpp"

namespace hearsay {

/// Another body, before this tick's moves.
struct Neighbour {
    Vec2 offset;
    Vec2 toward;  ///< The direction of `offset`, which it has even at no distance.
    Vec2 velocity;
    float distance_m;
    float radii_m;      ///< The sum of the two.
    float clearance_m;  ///< How near the walker lets their centres come. It is less than `radii_m` in a squeeze.
    Slot slot;
    bool is_solid;  ///< It or the walker is.
    bool is_walking;
    bool is_leader;   ///< It is ahead of the walker and going the same way, so the walker queues behind it.
    bool is_at_goal;  ///< The walker is making for it, or for where it stands, and so does not go round it.

    float gap_m() const { return distance_m - clearance_m; }
};

/// What a walker would do alone.
struct PreferredVelocity {
    Vec2 direction;
    float speed = 0;
    float horizon_s = 0;  ///< How far ahead it looks, which is no further than it means to walk.
};

/// Walkers aim to miss each other by this much.
constexpr float passing_margin_m = 0.02F;

/// Whether the preferred velocity comes within `clearance_m` of a body before the horizon, if that keeps its velocity.
inline bool is_on_collision_course(const PreferredVelocity& preferred, Vec2 offset, Vec2 velocity, float clearance_m) {
    const Vec2 closing = preferred.direction * preferred.speed - velocity;
    const float along = dot(offset, closing);
    const float room = std::max(length_squared(offset) - square(clearance_m + passing_margin_m), 0.F);
    const float discriminant = square(along) - length_squared(closing) * room;
    return std::min(along, discriminant) > 0 && room < preferred.horizon_s * (along + std::sqrt(discriminant));
}

/// The nearest of those that the walker has to go round or wait for, or null.
const Neighbour* first_in_the_way(std::span<const Neighbour> neighbours, const PreferredVelocity& preferred);

/// The best way on, and the best on the other side of the preferred direction.
struct Detours {
    Vec2 best, other_side;
};

/// Sampled velocity obstacles: scores directions up to a right angle from the preferred one by how far each gets before
/// a collision. It favours `last_velocity`, so that the walker keeps to the side that it has chosen. It also favours
/// the walker's right by `right_bias`, so that those who meet choose alike and form lanes.
Detours choose_detours(std::span<const Neighbour> neighbours, const PreferredVelocity& preferred, Vec2 last_velocity,
                       float right_bias);

/// The step, slid along the neighbours and shortened so that it keeps each one's clearance. Two that both move keep it
/// too, since each may close only half the gap.
Vec2 clip_step(Vec2 step, std::span<const Neighbour> neighbours);

/// The largest share of the step, up to 1, that keeps every clearance to within `tolerance_m`.
float allowed_share(Vec2 step, std::span<const Neighbour> neighbours, float tolerance_m);

}  // namespace hearsay
