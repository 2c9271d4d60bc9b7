#pragma once

#include <vector>

#include "core/fields/fields.hpp"
#include "core/ids.hpp"
#include "core/math/position.hpp"

namespace hearsay {

/// Stuck detection: a body that walks for `stuck_s` and covers less than `min_progress_m` is stuck.
constexpr float stuck_s = 5;
constexpr float min_progress_m = 0.5F;

/// Where a body is going. Actions set the mode; motion plans the path and reports its progress.
struct MoveState {
    enum class MoveMode : uint8_t {
        stay,
        position,  ///< To within `stop_m` of `goal`, with it in sight.
        anywhere,  ///< To one random position after another.
        away,      ///< From `goal`.
        step,      ///< For this tick, with `goal` as a share of the kind's speed.
        glide,     ///< A puppet, with `goal` as its velocity.
        steer,     ///< With `goal` as the last think's change of speed, and its turn to the left, each from -1 to 1.
    };
    enum class State : uint8_t { standing, walking, arrived, no_path, stuck };

    MoveMode mode = MoveMode::stay;
    State state = State::standing;
    bool needs_plan = false;
    bool wants_path = false;  ///< It is in the queue for a path to `end`.
    bool is_direct = false;   ///< It is fleeing in a straight line, and not around something.
    bool ends_on_touch = false;
    uint16_t stalled_ticks = 0;  ///< Of walking, since it was last far from `anchor`.
    Position goal;               ///< In the last three modes it is no position, and only its x and y count.
    float stop_m = 0;
    float reach_m = 0;  ///< The acceptable distance when `goal` cannot be reached.
    Position waypoint;  ///< The end of this segment.
    Position end;       ///< What the path was planned towards.
    Vec2 anchor;
    Tick until = 0;                   ///< When a glide stops, or a body with nowhere to go retries.
    std::vector<Position> waypoints;  ///< Those after `waypoint`, last first.

    /// Whether only a push can move the body on this tick.
    bool is_at_rest() const {
        return !needs_plan && (mode == MoveMode::stay ? state == State::standing
                                                      : mode == MoveMode::position && state == State::arrived);
    }

    /// Resets the state for a new move.
    void start_move(MoveMode new_mode, Position new_goal) {
        mode = new_mode;
        goal = new_goal;
        state = State::standing;
        needs_plan = mode == MoveMode::position || mode == MoveMode::anywhere || mode == MoveMode::away;
        wants_path = false;
        stop_m = 0;
        stalled_ticks = 0;
        until = 0;
        waypoints.clear();
    }

    /// The planned path no longer starts where the body is.
    void invalidate_path() {
        const float stop = stop_m;
        start_move(mode == MoveMode::glide ? MoveMode::stay : mode, goal);
        stop_m = stop;
    }

    HEARSAY_FIELDS(mode, state, needs_plan, wants_path, is_direct, ends_on_touch, stalled_ticks, as_position(goal),
                   stop_m, reach_m, as_position(waypoint), as_position(end), as_plain(anchor), as_tick(until),
                   as_position(waypoints))
};

}  // namespace hearsay
