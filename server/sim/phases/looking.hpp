// What decides where an agent looks and how far, and what it notes beside its sightings.
#pragma once

#include <span>

#include "sim/sim_state.hpp"

namespace hearsay {

// Each writes only to the given slot.

/// Works out a `sight.range` that is an expression, and brings the view cone up to date.
void update_sight_range(SimState& state, Slot slot, ProblemReports& problem_reports);

/// For a kind that `tracks_motion`, before its memory takes in `seen`.
void note_motions(SimState& state, Slot slot, std::span<const Percept> seen);

/// For an idle agent: near its home, it turns to the `facing` of its spawn. One that `is_waiting` to act again keeps
/// its eyes on whoever it sees.
void turn_to_post(SimState& state, Slot slot, bool is_waiting, WorkerOutput& output);

/// Others read headings while they think, so those turns wait for this, which is serial.
void apply_turns(SimState& state);

}  // namespace hearsay
