#pragma once

#include "world/world.hpp"

namespace hearsay {

/// For a body that is closing in on a target that stands. If others are in the way, it is sent round them to a free
/// place in range. Where there is none, it waits behind them. It reads other bodies, so call it only while none moves.
void take_attack_slot(World& world, Slot slot);

}  // namespace hearsay
