#pragma once

#include "sim/simulation.hpp"
#include "store/transfer/transfer.hpp"

namespace hearsay::cluster {

/// The cluster code's interface to this zone's world and its journal.
class LocalZone {
public:
    virtual ~LocalZone() = default;

    virtual const Simulation& simulation() const = 0;

    /// Calls `store::apply_transfer_op` and journals the op.
    virtual CommandResult apply_transfer_op(const save::v1::TransferOp& transfer_op) = 0;

    /// Returns a mark, and requests an early commit. Every change so far is safe once `durable` reaches the mark.
    virtual uint64_t mark() = 0;
    virtual uint64_t durable() const = 0;

    /// The store's history id. Unlike the zone's identity, it changes when the world is rolled back.
    virtual uint64_t store_history() const = 0;

    /// The fingerprint of the login that controlled the player's avatar when it left. Empty if there was none.
    virtual std::string login_left_with(const std::string& player) const = 0;

    /// Called when a transferred entity arrives. If it is an avatar, `login` may follow it.
    virtual void note_arrival(EntityId entity, const std::string& login) = 0;

    const ZoneTransferState& transfer_state() const { return simulation().transfer_state(); }
};

}  // namespace hearsay::cluster
