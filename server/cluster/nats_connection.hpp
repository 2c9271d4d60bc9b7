#pragma once

#include <nats/nats.h>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "cluster/server_pool.hpp"
#include "cluster/zone_options.hpp"

namespace hearsay::cluster {

template <auto Destroy>
struct NatsDeleter {
    void operator()(auto* handle) const { Destroy(handle); }
};

template <class Handle, auto Destroy>
using NatsHandle = std::unique_ptr<Handle, NatsDeleter<Destroy>>;

using NatsMessage = NatsHandle<natsMsg, natsMsg_Destroy>;

std::string_view content_of(const NatsMessage& message);

/// Throws BrokerError, prefixed with `doing`, unless the status is NATS_OK.
void check(natsStatus status, const std::string& doing);

/// One NATS connection, without automatic reconnect. Each one rereads the credential files, so they can be rotated.
class Connection {
public:
    /// Tries each server once, from the pool's current one, and leaves the pool at the one that answered.
    Connection(const BrokerOptions& options, ServerPool& servers, const std::string& zone, int64_t timeout_ms,
               const std::stop_token& stop);

    /// Adds the servers that the broker announced to the pool.
    ~Connection();

    natsConnection* get() const { return handle_.get(); }

private:
    ServerPool& servers_;
    NatsHandle<natsConnection, natsConnection_Destroy> handle_;
};

}  // namespace hearsay::cluster
