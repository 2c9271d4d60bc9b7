// The step that a body would take with nobody near, for each way of moving.
#pragma once

#include <algorithm>

#include "world/world.hpp"

namespace hearsay {

struct PreferredStep {
    Vec2 direction;  ///< A unit vector.
    float length_m = 0;
    float range_m = 0;  ///< How far it means to go on that way.

    Vec2 offset() const { return direction * length_m; }
};

/// Along the path's segment, and no further than its end or the stopping distance.
inline PreferredStep step_along_path(const MoveState& move_state, const Body& body, float full_step_m) {
    const Vec2 left = move_state.waypoint - body.position;
    const float left_m = length(left);
    if (left_m < 1e-5F) return {body.heading};
    const bool stops_short = move_state.mode == MoveState::MoveMode::position &&
                             move_state.waypoint == move_state.goal && left_m > move_state.stop_m;
    const float range_m = stops_short ? left_m - 0.98F * move_state.stop_m : left_m;
    return {left * (1 / left_m), std::min(full_step_m, range_m), range_m};
}

/// A player's input. Rounded as docs/protocol.md says, since client-side prediction must match it bit for bit.
inline Vec2 step_of_input(const World& world, const MoveState& move_state, float speed) {
    return move_state.goal.flat() * (speed / static_cast<float>(world.rules->tick_rate));
}

/// After this tick's turn and change of speed, for a move whose mode is `steer`. The kind must have `steering`.
PreferredStep steered_step(const World& world, Slot slot);

}  // namespace hearsay
