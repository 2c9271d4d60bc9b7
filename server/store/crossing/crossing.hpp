#pragma once

#include <vector>

#include "sim/simulation.hpp"

namespace hearsay::save::v1 {
class Crossing;
}

namespace hearsay::store {

/// The entity, and then all that it holds or has attached to it, however deeply.
std::vector<Slot> party_of(const Simulation& simulation, Slot slot);

/// The input that takes that party out of the world and into the outbox for the portal's zone.
save::v1::Crossing departure_of(const Simulation& simulation, Slot slot, const Portal& portal);

/// Between ticks, like a command. A refused arrival changes nothing, and may be tried again later. The result of an
/// arrival names the one who walked.
CommandResult cross(Simulation& simulation, const save::v1::Crossing& crossing);

}  // namespace hearsay::store
