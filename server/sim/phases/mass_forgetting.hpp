#pragma once

#include <limits>
#include <set>
#include <vector>

#include "sim/sim_state.hpp"

namespace hearsay {

/// A `forget` by everyone of a kind. It visits only the minds that hold what is forgotten.
struct MassForget {
    TickEvents::MemoryEdit edit;
    std::set<EntityId> exempt;  ///< They `remember` it again later in the tick, so each has an edit of its own.
};

/// Takes them out of the tick's memory edits. Call it before those are delivered.
std::vector<MassForget> extract_mass_forgets(World& world);

/// Call it once all minds have learnt of the tick's events.
void apply_mass_forgets(SimState& state, const std::vector<MassForget>& forgets);

constexpr Tick any_time = std::numeric_limits<Tick>::min();

/// Whatever gives a mind associations must call this afterwards, with the earliest tick that they are stamped with.
inline void note_associations(const SimState& state, Slot slot, Tick since, WorkerOutput& output) {
    if (state.concept_holders.in_use())
        state.concept_holders.list(state.minds[slot]->memory.associations(), state.world.scene.bodies[slot].id, since,
                                   output.holdings);
}

}  // namespace hearsay
