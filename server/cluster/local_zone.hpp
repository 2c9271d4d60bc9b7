#pragma once

#include "sim/simulation.hpp"
#include "store/transfer/transfer.hpp"

namespace hearsay::cluster {

/// The zone's own world, and the journal that records what changes it.
class LocalZone {
public:
    virtual ~LocalZone() = default;

    virtual const Simulation& simulation() const = 0;

    /// `store::apply_transfer_op`, recorded.
    virtual CommandResult apply_transfer_op(const save::v1::TransferOp& transfer_op) = 0;

    /// All that has changed the world so far will outlast a crash once `durable` reaches this. Asking hastens that.
    virtual uint64_t mark() = 0;
    virtual uint64_t durable() const = 0;

    /// Changes when the world goes back in time, as the zone's identity does not.
    virtual uint64_t store_history() const = 0;

    /// Identifies the login that was driving a player's avatar when it left. Empty when there was none.
    virtual std::string login_left_with(const std::string& player) const = 0;

    /// A traveller has come in. If it is an avatar, that login may follow it.
    virtual void note_arrival(EntityId transfer, const std::string& login) = 0;

    const ZoneTransferState& transfer_state() const { return simulation().transfer_state(); }
};

}  // namespace hearsay::cluster
