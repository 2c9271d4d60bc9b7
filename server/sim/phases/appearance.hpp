// What stands between the truth and an agent's percepts: disguises and gradual detection.
#pragma once

#include <span>

#include "sim/sim_state.hpp"

namespace hearsay {

/// True percepts, as the observer takes them. The result lasts until the next call with that scratch.
std::span<const Percept> with_disguises(const SimState& state, Slot observer, std::span<const Percept> percepts,
                                        WorkerScratch& scratch);

/// One entity, in sight or not, as the observer takes it. It lasts as long.
Percept percept_of(const SimState& state, Slot observer, Slot slot, WorkerScratch& scratch);

/// For a think: updates the agent's awareness of what it has in view, and returns what it then sees.
std::span<const Percept> take_in(SimState& state, Slot observer, std::span<const Percept> in_view,
                                 WorkerScratch& scratch);

/// Whether an agent that has the entity in view sees it. It may have despawned on this tick.
bool can_make_out(const SimState& state, Slot observer, EntityRef truth, Slot slot);

/// Puts disguises on and takes them off, as `appears_as` says. Those who see that happen link the two identities.
void update_disguises(SimState& state);

/// For entities that have just spawned, which nobody has seen without theirs.
void put_on_first_disguises(SimState& state, std::span<const Slot> spawned);

}  // namespace hearsay
