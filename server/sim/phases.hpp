#pragma once

#include "sim/state.hpp"

namespace hearsay {

/// Clears the last tick's events. The first command or phase of a tick calls it.
void open_tick(State& state);

/// Each agent whose turn it is looks, decides, and hands its body an intent.
void think_phase(State& state);

/// Finds paths in order of request, until the tick's budget of work is spent.
void route_phase(State& state);

/// Actions whose `if` has turned false end. Then bodies walk, stats drift, and actions come due.
void move_phase(State& state);

/// Commits the due actions, deaths and spawns, one at a time.
void resolve_phase(State& state);

/// Sorts the world into the next scene, and gives the newborn their minds.
void publish_phase(State& state);

/// Finds who witnessed each event, and has every mind learn its share of the tick's news.
void witness_phase(State& state);

/// Counts what the tick did, and moves the clock on.
void close_tick(State& state);

/// Gives each of the state's own vectors as many slots as the world has.
void grow_minds(State& state);

/// Gives those who have spawned since the last call a mind, or a place in common knowledge.
void welcome_newborn(State& state);

/// Gives the agent its first beliefs about `at_start` items of these kinds: of all that it notices, or of the nearest
/// that it has slots for.
void know_items_at_start(const State& state, Slot slot, const KindSet& among, Desk& desk);

/// Sets what the state derives from the rules alone.
void derive_from_rules(State& state);

/// Adds what the state counts by index to a tally by name.
void add_counts(const State& state, SimCounters& counters);

}  // namespace hearsay
