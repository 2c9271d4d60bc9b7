#pragma once

#include "world/world.hpp"

namespace hearsay {

/// Moves one body for one tick: by its `avoided` step if it has one, and otherwise as if it were alone. It reads no
/// other body and writes only its own slot, so all may move in parallel.
void walk(World& world, Slot slot, const AvoidedStep* avoided, std::vector<Slot>& path_requests,
          ProblemReports& problem_reports);

/// Sets the stance of a body that has not walked on this tick.
inline void note_standing(World& world, Slot slot, bool has_made_room) {
    Stance& stance = world.stances[slot];
    // One that only waits for a new path is as held up as it was.
    if ((stance == Stance::walking && !world.move_states[slot].wants_path) || stance == Stance::placed)
        world.crowd_states[slot].blocked_s = 0;
    if (stance == Stance::walking) {
        stance = Stance::stopped;
    } else if (!has_made_room || stance == Stance::placed) {
        stance = stance_at_rest(stance);
    }
}

}  // namespace hearsay
