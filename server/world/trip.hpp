#pragma once

#include <vector>

#include "core/ids.hpp"
#include "core/math/vec2.hpp"

namespace hearsay {

/// A body that walks for this long and gets no further than this is stuck.
constexpr float stuck_s = 5;
constexpr float headway_m = 0.5F;

/// Where a body is going. Actions set the aim; motion works out the way and says how it is getting on.
struct Trip {
    enum class Aim : uint8_t {
        stay,
        position,  ///< To within `stop_m` of `goal`, with it in sight.
        anywhere,  ///< To one random place after another.
        away,      ///< From `goal`.
        step,      ///< For this tick, with `goal` as a share of the kind's speed.
        glide,     ///< A puppet, with `goal` as its velocity.
        steer,     ///< With `goal` as the last think's change of speed, and its turn to the left, each from -1 to 1.
    };
    enum class State : uint8_t { standing, walking, arrived, no_path, stuck };

    Aim aim = Aim::stay;
    State state = State::standing;
    bool needs_plan = false;
    bool wants_route = false;  ///< It is in the queue for a path to `end`.
    bool is_direct = false;    ///< It is fleeing straight away, and not around something.
    bool ends_on_touch = false;
    uint16_t stalled_ticks = 0;  ///< Of walking, since it was last far from `anchor`.
    Vec2 goal;
    float stop_m = 0;
    float reach_m = 0;  ///< How near will do, when `goal` cannot be reached.
    Vec2 corner;        ///< The end of this leg.
    Vec2 end;           ///< What the legs were planned towards.
    Vec2 anchor;
    Tick until = 0;             ///< When a glide stops, or a body with nowhere to go looks again.
    std::vector<Vec2> corners;  ///< Those after `corner`, last first.

    /// Begins afresh.
    void set_out(Aim new_aim, Vec2 new_goal) {
        aim = new_aim;
        goal = new_goal;
        state = State::standing;
        needs_plan = aim == Aim::position || aim == Aim::anywhere || aim == Aim::away;
        wants_route = false;
        stop_m = 0;
        stalled_ticks = 0;
        until = 0;
        corners.clear();
    }

    /// The way that was planned no longer starts where the body is.
    void lose_way() {
        const float stop = stop_m;
        set_out(aim == Aim::glide ? Aim::stay : aim, goal);
        stop_m = stop;
    }
};

}  // namespace hearsay
