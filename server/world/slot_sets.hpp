#pragma once

#include "core/slot_set.hpp"

namespace hearsay {

/// Indexes of World::entity_flags, so that a pass costs what it visits and not the number of slots.
struct SlotSets {
    SlotSet updated;   ///< All that this tick visits: those with `needs_update` that are near, or far and awake.
    SlotSet sleepers;  ///< Far, with `needs_update`.
    SlotSet agents;
    SlotSet controlled;  ///< Avatars and puppets.
    SlotSet blockers;    ///< All whose kind has `blocks`, whether it holds or not.
    SlotSet solids;
    SlotSet known_at_start;
    SlotSet disguisers;  ///< All whose kind has `appears_as`, and all that still wear an alias.
    SlotSet touchers;    ///< Projectiles, and all else with an `on_touch`.
    SlotSet in_moving_grid, in_still_grid, in_far_grid;
    SlotSet strayed;  ///< At least those in the far grid that have left their World::listed_at.

    /// The timing wheel: by slot, the low byte of a sleeper's FarState::wake_at. A whole number of blocks long.
    std::vector<uint8_t> wake_ticks;

    size_t block_count() const { return updated.block_count(); }

    void grow(size_t slots) {
        if (slots <= wake_ticks.size()) return;
        for (SlotSet* set : {&updated, &sleepers, &agents, &controlled, &blockers, &solids, &known_at_start,
                             &disguisers, &touchers, &in_moving_grid, &in_still_grid, &in_far_grid, &strayed})
            set->grow(slots);
        wake_ticks.resize(block_count() * lane_count);
    }
};

}  // namespace hearsay
