#pragma once

#include <algorithm>

#include "world/world.hpp"

namespace hearsay {

/// A body that has made no progress for this long takes the slow path, which may find it stuck.
constexpr float max_stalled_s = 0.75F;

/// The constants that a step needs from a body's speed and size.
struct MoveParams {
    MoveParams(const World& world, const Kind& kind, float metres_a_second)
        : speed(metres_a_second),
          full_step_m(speed * world.tick_s),
          near_m(speed > 0 ? full_step_m + 0.02F : infinity),
          half_side(world.terrain->half_side(kind.radius_m)),
          min_progress_squared(min_progress_squared_at(speed)) {}

    static float min_progress_squared_at(float speed) {
        return square(std::min(min_progress_m, speed * (max_stalled_s / 2)));
    }

    float speed, full_step_m;
    float near_m;     ///< A waypoint or a stop this near needs the slow path.
    float half_side;  ///< In tiles.
    float min_progress_squared;
};

/// Counts the ticks since the body last made progress. `here` is its position as (x, y, x, y).
[[gnu::always_inline]] inline void note_progress_made(MoveState& move_state, Float4 here, float enough_squared) {
    const Float4 anchor = float4_of(move_state.anchor, move_state.anchor);
    // Branchless, since a branch would be mispredicted every few ticks.
    const Int4 got_on = (lengths_squared(here - anchor) > enough_squared) | -int{move_state.stalled_ticks == 0};
    store_low_pair(move_state.anchor, got_on < 0 ? here : anchor);
    move_state.stalled_ticks = static_cast<uint16_t>((move_state.stalled_ticks & ~got_on[0]) + 1);
}

/// Moves each of up to 64 slots from `first` one full step along its path segment, which is all that most bodies with
/// nobody in their way do on most ticks. Returns those that moved; the rest are unchanged, and need `walk`.
LaneMask move_fast_path(World& world, Slot first, LaneMask lanes, const MoveParams* move_params_by_kind);

}  // namespace hearsay
