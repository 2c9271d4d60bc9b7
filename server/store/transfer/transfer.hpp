#pragma once

#include <vector>

#include "sim/simulation.hpp"

namespace hearsay::save::v1 {
class TransferOp;
}

namespace hearsay::store {

/// The entity, followed by everything that it holds or has attached, recursively.
std::vector<Slot> transfer_group_of(const Simulation& simulation, Slot slot);

/// The op that moves the entity's transfer group from the world into the outbox for the portal's zone.
save::v1::TransferOp departure_of(const Simulation& simulation, Slot slot, const Portal& portal);

/// Applies one step of a zone hand-off between ticks, like a command. A refused arrival changes nothing and may be
/// retried. An arrival's result holds the entity that entered the portal.
CommandResult apply_transfer_op(Simulation& simulation, const save::v1::TransferOp& transfer_op);

}  // namespace hearsay::store
