#pragma once

#include <span>
#include <vector>

#include "cluster/key_value_store.hpp"
#include "cluster/messages.hpp"
#include "cluster/nats_connection.hpp"

namespace hearsay::cluster {

/// One connection to NATS JetStream, the message broker. It creates missing streams and the key-value bucket, so
/// recover from any BrokerError by making a new Broker.
class Broker final : public KeyValueStore {
public:
    Broker(const BrokerOptions& options, ServerPool& servers, std::string zone, double timeout_s,
           const std::stop_token& stop);

    Entry get(const std::string& key) override;
    bool swap(const std::string& key, const std::string& value, uint64_t revision) override;

    /// Subscribes to the zone's messages. Only the lease holder may do so.
    void listen();
    bool is_listening() const { return zone_messages_ != nullptr; }

    void send(const Envelope& envelope);

    /// Returns heartbeats and zone messages. Waits up to `wait_ms` for the first zone message.
    std::vector<std::string> receive(int64_t wait_ms);

    /// Recreates any stream or consumer that has been deleted since connecting.
    void repair_streams();

    /// Why the event stream cannot be used, or empty. Nothing else depends on that stream.
    const std::string& events_fault() const { return events_fault_; }

    /// True if the stream acknowledged every event. Otherwise `events_fault` is set until the stream is repaired.
    bool publish(std::span<const StreamEvent> events);

private:
    using Subscription = NatsHandle<natsSubscription, natsSubscription_Destroy>;

    void open_bucket();
    void ensure_message_stream();
    void ensure_events();
    void ensure_consumer();
    Subscription subscribe(const std::string& subject);

    std::string zone_;
    std::string subjects_, streams_;  ///< Prefixes of subject names and stream names.
    int replicas_;
    int64_t timeout_ms_;
    std::string events_fault_;
    Connection connection_;
    NatsHandle<jsCtx, jsCtx_Destroy> jetstream_;
    NatsHandle<kvStore, kvStore_Destroy> bucket_;
    Subscription zone_messages_, heartbeats_, acknowledgements_;
};

}  // namespace hearsay::cluster
