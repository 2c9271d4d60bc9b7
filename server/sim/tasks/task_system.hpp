#pragma once

#include "sim/sim_state.hpp"

namespace hearsay {

/// The part of a think that concerns tasks. Writes only to the agent's mind and to `output`.
void think_of_tasks(SimState& state, Slot slot, const SelfState& self, const ThinkContext& context,
                    WorkerOutput& output);

/// The part of the resolve phase that concerns tasks: opening, reserving, finishing and releasing.
void resolve_tasks(SimState& state);

/// After the tick's last effect: opens item tasks for what was announced, and closes those that have lapsed.
void review_tasks(SimState& state);

/// Every few seconds, counts the open tasks that no entity is left to do, or that none can reach.
void report_stranded_tasks(SimState& state);

}  // namespace hearsay
