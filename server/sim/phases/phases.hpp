#pragma once

#include "sim/sim_state.hpp"

namespace hearsay {

/// Clears the last tick's events. The first command or phase of a tick calls it.
void begin_tick(SimState& state);

/// Each agent that is due to think perceives, decides, and gives its body an intent.
void think_phase(SimState& state);

/// Time-sliced pathfinding: serves requests in order, until the tick's work budget is spent.
void path_phase(SimState& state);
/// Call it when the map changes.
void restart_path_searches(SimState& state);

/// Actions whose `if` has turned false end. Then bodies walk, stats drift, and actions come due.
void move_phase(SimState& state);

/// Commits the due actions, deaths and spawns, one at a time.
void resolve_phase(SimState& state);

/// Builds the next scene's grids, and gives newly spawned agents their minds.
void publish_phase(SimState& state);

/// Finds who witnessed each event, and delivers the tick's events to their minds.
void witness_phase(SimState& state);

/// For the scene as it is now.
WitnessFinder witness_finder_of(const SimState& state);

/// Updates the counters, and advances the clock.
void end_tick(SimState& state);

/// Rebuilds SimState::avatars.
void sort_avatars(SimState& state);

/// Gives each of the state's own vectors as many slots as the world has.
void grow_minds(SimState& state);

/// Gives entities spawned since the last call a mind, or an entry in common knowledge.
void init_spawned(SimState& state);

/// Migrates one tick's share of the memories that a reload left, or all of them.
void sweep_memories(SimState& state, bool to_the_end = false);

/// Gives each action of the present rules a count of 0.
void reset_action_counts(SimState& state);

/// Adds the counts that the state keeps by index to `counters`, by name.
void add_counts(const SimState& state, SimCounters& counters);

}  // namespace hearsay
