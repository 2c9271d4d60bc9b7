#pragma once

#include "core/fields/fields.hpp"
#include "model/intent.hpp"

namespace hearsay {

struct Decision;
struct Mind;
struct ThinkContext;

/// The search for a target that has gone out of sight. It rests only on what the agent saw.
struct Pursuit {
    /// Saved by number.
    enum class Stage : uint8_t {
        watching,      ///< It was in sight at the last think.
        unseen,        ///< It may still be where it was seen.
        missing,       ///< An action has found that it is not.
        turning,       ///< It slipped away at close quarters, so the agent first turns round.
        to_last_seen,  ///< Going to where it was.
        onward,        ///< Going on along its heading, in a few legs.
        looking,       ///< Turning on the spot.
        over,
    };

    EntityId target = invalid_entity;
    Tick seen_at = never;  ///< Of the sighting that this follows up.
    Vec2 velocity;         ///< As seen, and then bent by walls. Zero if the agent does not know it.
    Stage stage = Stage::over;
    uint8_t steps = 0;  ///< The legs or looks that this stage has finished.
    Position goal;      ///< Of the leg.

    /// Call it with what a look shows of a target that is moving.
    void watch(EntityId id, Vec2 seen_velocity, Tick now) {
        target = id;
        seen_at = now;
        velocity = seen_velocity;
        stage = Stage::watching;
    }

    bool is_searching() const { return stage >= Stage::turning && stage != Stage::over; }

    friend bool operator==(const Pursuit&, const Pursuit&) = default;

    HEARSAY_FIELDS(target, as_tick(seen_at), as_plain(velocity), stage, steps, as_position(goal))
};

/// How the agent looked about at this think.
struct Look {
    ViewCone view_cone;  ///< With no range if it could not have noticed the target.
    Vec2 heading;
};

/// For a decision to reach for a target that is not in sight. Once the target is known to have left, this turns the
/// intent into the next leg of the search.
void pursue(Mind& mind, const SelfState& self, const Look& look, const ThinkContext& context, Decision& decision);

/// What the end of an action means to a pursuit.
enum class PursuitVerdict : uint8_t {
    unconcerned,
    leg_done,  ///< The action itself has not ended.
    goes_on,   ///< The action has failed, but its target is not passed over yet.
    given_up,  ///< The target counts as absent.
};

PursuitVerdict update_pursuit(Mind& mind, const SelfState& self, const Outcome& outcome, const ThinkContext& context);

}  // namespace hearsay
