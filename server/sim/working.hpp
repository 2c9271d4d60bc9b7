#pragma once

#include "sim/state.hpp"

namespace hearsay {

/// The part of a think that concerns tasks. Writes only to the agent's mind and to the desk.
void think_of_tasks(State& state, Slot slot, const SelfState& self, const ThinkContext& context, Desk& desk);

/// The part of the resolve phase that concerns tasks: opening, reserving, finishing and giving back.
void resolve_tasks(State& state);

/// After the tick's last effect: opens item tasks for what was announced, and closes those that have lapsed.
void review_tasks(State& state);

/// Counts the open tasks that nobody is left to do, or that nobody can reach. Does so every few seconds.
void report_stranded_tasks(State& state);

}  // namespace hearsay
