// What a think adds to a decision before the body takes it up: pursuit, spreading round a target, and keeping pace.
#pragma once

#include "mind/think.hpp"
#include "motion/attack_slots.hpp"
#include "sim/sim_state.hpp"

namespace hearsay {

[[gnu::noinline]] void note_heading(SimState& state, Slot slot, EntityId target);
[[gnu::noinline]] void pursue_unseen(SimState& state, Slot slot, const SelfState& self, const ThinkContext& context,
                                     Decision& decision);

/// For a far agent that sees its target between thinks, so that a pursuit starts from there.
void note_tracked_target(SimState& state, Slot slot, Slot target, WorkerScratch& scratch);

/// Call it between `decide` and `adopt_intent`.
inline void apply_tactics(SimState& state, Slot slot, const SelfState& self, const ThinkContext& context,
                          Decision& decision) {
    const Intent& intent = decision.intent;
    if (intent.target == invalid_entity || intent.has_position) return;
    const ActionTraits& traits = context.rules.traits_of(intent.action);
    if (!traits.reaches_for_target()) return;
    if (intent.target_age == 0) {
        if (intent.target_speed > 0) note_heading(state, slot, intent.target);
    } else if (!traits.travels() || state.minds[slot]->pursuit.target == intent.target) {
        pursue_unseen(state, slot, self, context, decision);
    }
}

/// Call it between `adopt_intent` and `plan`.
inline void spread_round_target(World& world, Slot slot) {
    const Activity& activity = world.activities[slot];
    const Intent& intent = activity.intent;
    if (intent.target == invalid_entity || activity.stage != Activity::Stage::approach) return;
    const ActionTraits& traits = world.rules->traits_of(intent.action);
    if (!traits.takes_effect() || traits.uses_smart_object || intent.target_speed > 0 || intent.is_searching ||
        intent.has_position || world.move_states[slot].mode != MoveState::MoveMode::position ||
        world.entity_flags[slot].is_far)
        return;
    take_attack_slot(world, slot);
}

}  // namespace hearsay
