// Level of detail. A far entity sleeps through uneventful ticks, and on the rest runs the same phases as a near one.
#pragma once

#include "sim/sim_state.hpp"

namespace hearsay {

/// Before the think phase: wakes the far entities that are due or that an avatar has come near, and stores their
/// present positions and stats.
void wake_far_entities(SimState& state);

/// In the think phase: between its thinks, a far agent keeps its eye on a moving target, and runs its steering nets.
void guide_far_agents(SimState& state);

/// Whether the agent is closing in on a target that can move, by its own choice.
bool is_chasing(const World& world, Slot slot);

/// How often the agent would think if it were near.
float near_think_rate(const SimState& state, Slot slot);

/// Before the publish phase: makes entities near, and on every few ticks makes others far and sorts the far grid.
void review_detail(SimState& state);

/// After the witness phase: each far entity that is awake goes to sleep until its next eventful tick.
void put_far_entities_to_sleep(SimState& state);

/// Before a reload, whose new rules apply only from now on.
void make_all_near(SimState& state);

/// Makes far all that may be, and sorts the far grid. The publish phase must follow.
void make_distant_entities_far(SimState& state);

}  // namespace hearsay
