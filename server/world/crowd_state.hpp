#pragma once

#include "core/fields/fields.hpp"
#include "core/ids.hpp"
#include "core/math/position.hpp"

namespace hearsay {

/// Whether a body is walking, and if not, whether it may still move out of an overlap.
enum class Stance : uint8_t {
    placed,      ///< It has just spawned, been teleported or become near, so the grid may not list it yet.
    separating,  ///< It was placed, or another was placed on it. They move apart until they do not overlap.
    walking,     ///< Even if it is held up.
    stopped,     ///< It has walked here, so it is the one to step out of an overlap.
    settled,     ///< Only a solid body that overlaps it can move it.
};

/// The next stance of a body that stands and overlaps nobody.
constexpr Stance stance_at_rest(Stance last) { return last == Stance::placed ? Stance::separating : Stance::settled; }

/// What a walker keeps from one tick to the next about how it is getting on.
struct CrowdState {
    float blocked_s = 0;  ///< Rises while others hold it up, and falls while it gets on. It sets how hard it squeezes.
    uint8_t reversals = 0;  ///< In quick succession, the last of them at `reversed_at`.
    Tick reversed_at = 0;

    HEARSAY_FIELDS(blocked_s, reversals, as_tick(reversed_at))
};

/// This tick's step of a body that has others in its way, worked out before anybody moves.
struct AvoidedStep {
    Position to;
    bool has_arrived = false;     ///< It touches its target, or the edge of a crowd that stands on its goal.
    bool is_held_up : 1 = false;  ///< By bodies that it will get past in the end.
    bool has_met_wall : 1 = false;
    bool has_met_solid : 1 = false;
    bool may_skip_waypoint = false;  ///< Others are passing the waypoint too, or stand on it.
};

}  // namespace hearsay
