#pragma once

#include "core/fields/fields.hpp"
#include "core/math/random.hpp"
#include "model/percepts.hpp"
#include "rules/rulebook.hpp"

namespace hearsay {

/// `move` has arrived when it is this near its goal.
constexpr float arrival_m = 0.25F;

/// The output of a think: the atomic action that a mind asks of its body, in terms of its beliefs.
struct Intent {
    ActionId action = builtin::idle;
    OptionId option = none<OptionId>;
    KindId target_kind = none<KindId>;
    bool is_new = false;        ///< The winner changed, which interrupts the running action.
    bool has_position = false;  ///< `goal` is the option's `to`.
    EntityId target = invalid_entity;
    Position goal;              ///< Where to go, or for `flee` what to avoid.
    Position look_at;           ///< Where the target is, or the point of an action that `aims`.
    float target_speed = 0;     ///< Its kind's, if it was moving when last seen.
    Ticks target_age = 0;       ///< Since it was last seen.
    float pace = 1;             ///< Combined over the options on the stack.
    uint32_t seed = 0;          ///< Fixes each random() in the action's `if`, from its start to its end.
    bool is_searching = false;  ///< `goal` ends a leg of a Pursuit. Arriving ends the action as `out_of_range`.

    HEARSAY_FIELDS(or_idle(action), option, target_kind, is_new, has_position, target, as_position(goal),
                   as_position(look_at), target_speed, as_duration(target_age), pace, seed, is_searching)
};

/// What an action's `range`, `noise`, `duration` and `cooldown` come to, for one performance.
struct ActionNumbers {
    float range_m = 0, noise_m = 0;
    Ticks duration = 0, cooldown = 0;

    /// Right for one that does not vary.
    static ActionNumbers of(const Action& action) {
        return {action.range_m, action.noise_m, action.duration, action.cooldown};
    }

    friend bool operator==(const ActionNumbers&, const ActionNumbers&) = default;

    HEARSAY_FIELDS(range_m, noise_m, as_duration(duration), as_duration(cooldown))
};

/// For an action that starts on the tick that `of_tick` is keyed by.
constexpr uint32_t seed_of_action(RandomKey of_tick, EntityId actor, OptionId option, EntityId target) {
    return static_cast<uint32_t>(of_tick.with(actor, option, target).bits());
}

constexpr float draw_from(uint32_t seed, EntityId actor, uint16_t call_site) {
    return RandomKey(seed).with(actor, call_site).unit();
}

/// A body that can move cannot get nearer to another than touching, so touching is always in range.
inline float reach_between(const Kind& actor, const Kind& target, float range_m) {
    constexpr float touching_m = 0.1F;
    return target.speed > 0 ? std::max(range_m, actor.radius_m + target.radius_m + touching_m) : range_m;
}

/// An Outcome, with what the actor's mind needs to learn from it.
struct ActionResult {
    Slot slot = no_slot;
    Outcome outcome;
    OptionId option = none<OptionId>;  ///< None for an order.
    bool secondary = false;
    bool at_once = false;  ///< It ended on the tick that it began.
    bool misled = false;   ///< Its `if` was false, though the agent believes it true.

    HEARSAY_FIELDS(slot, outcome, as_required(option), secondary, at_once, misled)
};

}  // namespace hearsay
