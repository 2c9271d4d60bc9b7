#pragma once

#include <nats/nats.h>
#include <memory>
#include <string>

#include "cluster/zone_options.hpp"

namespace hearsay::cluster {

template <auto Destroy>
struct NatsDeleter {
    void operator()(auto* handle) const { Destroy(handle); }
};

template <class Handle, auto Destroy>
using NatsHandle = std::unique_ptr<Handle, NatsDeleter<Destroy>>;

using NatsConnection = NatsHandle<natsConnection, natsConnection_Destroy>;

/// Throws BrokerError, which says what was being done, unless the status is good.
void check(natsStatus status, const std::string& doing);

/// One connection, which does not mend itself. The files of credentials are read anew, so they can be rotated.
NatsConnection connect_to_nats(const BrokerOptions& options, const std::string& zone, int64_t timeout_ms);

}  // namespace hearsay::cluster
