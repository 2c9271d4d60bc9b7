#pragma once

#include <span>
#include <vector>

#include "cluster/key_value_store.hpp"
#include "cluster/messages.hpp"
#include "cluster/nats_connection.hpp"

namespace hearsay::cluster {

/// One connection to NATS JetStream. It makes the streams and the bucket if they are missing, so after any
/// BrokerError the remedy is a new Broker.
class Broker final : public KeyValueStore {
public:
    Broker(const BrokerOptions& options, ServerPool& servers, std::string zone, double timeout_s,
           const std::stop_token& stop);

    Entry get(const std::string& key) override;
    bool swap(const std::string& key, const std::string& value, uint64_t revision) override;

    /// Starts taking the zone's letters, which only the holder of its lease may do.
    void listen();
    bool is_listening() const { return zone_messages_ != nullptr; }

    void send(const Envelope& envelope);

    /// Letters and heartbeats. Waits up to `wait_ms` for the first letter.
    std::vector<std::string> receive(int64_t wait_ms);

    /// Makes again whatever stream or consumer has gone while the connection lasted.
    void repair_streams();

    /// Why the stream of events cannot be used, or empty. Nothing else depends on that stream.
    const std::string& events_fault() const { return events_fault_; }

    /// Whether the stream has taken them all. If not, there is an `events_fault` until it is mended.
    bool publish(std::span<const StreamEvent> events);

private:
    using Subscription = NatsHandle<natsSubscription, natsSubscription_Destroy>;

    void open_bucket();
    void ensure_letters();
    void ensure_events();
    void ensure_consumer();
    Subscription subscribe(const std::string& subject);

    std::string zone_;
    std::string subjects_, streams_;  ///< What each name starts with.
    int replicas_;
    int64_t timeout_ms_;
    std::string events_fault_;
    Connection connection_;
    NatsHandle<jsCtx, jsCtx_Destroy> jetstream_;
    NatsHandle<kvStore, kvStore_Destroy> bucket_;
    Subscription zone_messages_, heartbeats_, acknowledgements_;
};

}  // namespace hearsay::cluster
