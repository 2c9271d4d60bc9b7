#pragma once

#include "sim/sim_state.hpp"

namespace hearsay {

/// Clears the last tick's events. The first command or phase of a tick calls it.
void begin_tick(SimState& state);

/// Each agent whose turn it is looks, decides, and hands its body an intent.
void think_phase(SimState& state);

/// Finds paths in order of request, until the tick's budget of work is spent.
void path_phase(SimState& state);

/// Actions whose `if` has turned false end. Then bodies walk, stats drift, and actions come due.
void move_phase(SimState& state);

/// Commits the due actions, deaths and spawns, one at a time.
void resolve_phase(SimState& state);

/// Sorts the world into the next scene, and gives the newborn their minds.
void publish_phase(SimState& state);

/// Finds who witnessed each event, and has every mind learn its share of the tick's news.
void witness_phase(SimState& state);

/// Counts what the tick did, and moves the clock on.
void end_tick(SimState& state);

/// Gives each of the state's own vectors as many slots as the world has.
void grow_minds(SimState& state);

/// Gives those who have spawned since the last call a mind, or a place in common knowledge.
void init_spawned(SimState& state);

/// Gives the agent its first beliefs about `at_start` items of these kinds: of all that it notices, or of the nearest
/// that it has slots for.
void know_items_at_start(const SimState& state, Slot slot, const KindSet& among, WorkerScratch& scratch);

/// Gives each action of the present rules a count of 0.
void reset_action_counts(SimState& state);

/// Adds what the state counts by index to a tally by name.
void add_counts(const SimState& state, SimCounters& counters);

}  // namespace hearsay
