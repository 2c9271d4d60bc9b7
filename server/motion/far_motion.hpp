#pragma once

#include "world/world.hpp"

namespace hearsay {

/// Gives a far body that is walking the velocity of a straight leg along its segment, and returns how many ticks it
/// may sleep, up to `limit`. The leg stops short of a waypoint, of a wall or a door, and of `range_m` from the goal, so
/// that ordinary steps deal with those. With 0 it changes nothing. Writes only to that slot.
Ticks start_leg(World& world, Slot slot, float speed, float range_m, Ticks limit);

}  // namespace hearsay
