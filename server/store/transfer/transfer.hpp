#pragma once

#include <vector>

#include "sim/simulation.hpp"

namespace hearsay::save::v1 {
class TransferOp;
}

namespace hearsay::store {

/// The entity, and then all that it holds or has attached to it, however deeply.
std::vector<Slot> transfer_group_of(const Simulation& simulation, Slot slot);

/// The input that takes that party out of the world and into the outbox for the portal's zone.
save::v1::TransferOp departure_of(const Simulation& simulation, Slot slot, const Portal& portal);

/// Between ticks, like a command. A refused arrival changes nothing, and may be tried again later. The result of an
/// arrival names the one who walked.
CommandResult apply_transfer_op(Simulation& simulation, const save::v1::TransferOp& transfer_op);

}  // namespace hearsay::store
