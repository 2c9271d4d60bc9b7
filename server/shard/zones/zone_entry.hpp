#pragma once

#include <memory>

#include "cluster/broker_client.hpp"
#include "shard/shard_options.hpp"

namespace hearsay::shard {

/// Waits for the lock on a zone's data folder. Without it, a standby could take the lease from a stalled process and
/// then be unable to open the store. Null without a broker. Throws store::StoreError or store::RecoveryStopped.
std::shared_ptr<const store::FolderLock> await_folder(const ShardOptions& options);

/// Connects to the broker and waits for the zone's lease, before the store is touched. Null for a world with no broker.
/// Throws cluster::ZoneError, or store::RecoveryStopped when asked to stop.
std::unique_ptr<cluster::BrokerClient> take_lease(const ShardOptions& options);

/// For a world with no broker: warns if it was saved as a zone.
void warn_if_cut_off(const Simulation& simulation);

/// The zone's options, with the advertised addresses defaulting to the gateway's.
cluster::ZoneOptions as_advertised(const ShardOptions& options, const net::Gateway& gateway);

}  // namespace hearsay::shard
