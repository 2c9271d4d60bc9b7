#include "cluster/broker.hpp"

#include "cluster/events_limit.hpp"
#include "cluster/jetstream_api.hpp"

namespace hearsay::cluster {
namespace {

constexpr int64_t second_ns = 1'000'000'000;

int length_of(const std::string& bytes) { return static_cast<int>(bytes.size()); }

/// JetStream's error text for this thread's last call, without the "(FILE:LINE): " that the client prepends.
std::string last_description() {
    const char* const last = nats_GetLastError(nullptr);
    const std::string text = last == nullptr ? "refused" : last;
    const size_t place_end = text.find("): ");
    return place_end == std::string::npos ? text : text.substr(place_end + 3);
}

/// The client has one status for all of JetStream's refusals.
void check_jetstream(natsStatus status, const std::string& doing) {
    if (status == NATS_ERR) throw JetStreamRefusal(doing, last_description());
    check(status, doing);
}

nlohmann::json stream_config(const std::string& name, const std::string& subjects, int replicas, int64_t max_age_s) {
    return {{"name", name},
            {"subjects", nlohmann::json::array({subjects})},
            {"num_replicas", replicas},
            {"max_age", max_age_s * second_ns}};
}

/// Null on timeout.
NatsMessage next_message(natsSubscription* subscription, int64_t wait_ms) {
    natsMsg* message = nullptr;
    if (const natsStatus status = natsSubscription_NextMsg(&message, subscription, wait_ms); status != NATS_TIMEOUT)
        check(status, "receiving");
    return NatsMessage(message);
}

}  // namespace

Broker::Broker(const BrokerOptions& options, ServerPool& servers, std::string zone, double timeout_s,
               const std::stop_token& stop)
    : zone_(std::move(zone)),
      subjects_("hearsay." + options.cluster + "."),
      streams_("hearsay_" + options.cluster + "_"),
      replicas_(options.replicas),
      timeout_ms_(static_cast<int64_t>(1000 * timeout_s)),
      connection_(options, servers, zone_, timeout_ms_, stop) {
    if (natsConnection_GetMaxPayload(connection_.get()) < static_cast<int64_t>(2 * fragment_bytes))
        throw BrokerError("its max_payload must be 512 KiB or more", true);
    jsOptions settings;
    jsOptions_Init(&settings);
    settings.Wait = timeout_ms_;
    jsCtx* jetstream = nullptr;
    check(natsConnection_JetStream(&jetstream, connection_.get(), &settings), "opening JetStream");
    jetstream_.reset(jetstream);
    ensure_message_stream();
    open_bucket();
    ensure_events();
}

void Broker::repair_streams() {
    ensure_message_stream();
    ensure_consumer();
    ensure_events();
}

void Broker::ensure_message_stream() {
    // Senders retransmit, so old messages can expire.
    nlohmann::json config = stream_config(streams_ + "letters", subjects_ + "letters.*", replicas_, 60);
    config["retention"] = "workqueue";
    Streams(connection_.get(), timeout_ms_).open(config);
}

void Broker::ensure_events() {
    constexpr int64_t week_s = int64_t{7} * 24 * 3600;
    try {
        open_limited_stream(Streams(connection_.get(), timeout_ms_),
                            stream_config(streams_ + "events", subjects_ + "events.>", replicas_, week_s));
        events_fault_.clear();
    } catch (const JetStreamRefusal& refusal) {
        events_fault_ = refusal.what();
    }
}

void Broker::open_bucket() {
    const std::string name = streams_ + "registry";
    kvStore* bucket = nullptr;
    natsStatus status = js_KeyValue(&bucket, jetstream_.get(), name.c_str());
    if (status == NATS_NOT_FOUND) {
        kvConfig config;
        kvConfig_Init(&config);
        config.Bucket = name.c_str();
        config.Replicas = replicas_;
        status = js_CreateKeyValue(&bucket, jetstream_.get(), &config);
    }
    check_jetstream(status, "opening the bucket " + name);
    bucket_.reset(bucket);
}

KeyValueStore::Entry Broker::get(const std::string& key) {
    // Read from the leader. kvStore_Get accepts any replica, which may be stale.
    const std::string bucket = streams_ + "registry";
    natsMsg* message = nullptr;
    const natsStatus status = js_GetLastMsg(&message, jetstream_.get(), ("KV_" + bucket).c_str(),
                                            ("$KV." + bucket + "." + key).c_str(), nullptr, nullptr);
    const NatsMessage last(message);
    if (status == NATS_NOT_FOUND) return {};
    check_jetstream(status, "reading a key");
    const char* operation = nullptr;
    const bool is_deleted = natsMsgHeader_Get(message, "KV-Operation", &operation) == NATS_OK;
    return is_deleted ? Entry{} : Entry{std::string(content_of(last)), natsMsg_GetSequence(message)};
}

bool Broker::swap(const std::string& key, const std::string& value, uint64_t revision) {
    const natsStatus status =
        revision == 0 ? kvStore_Create(nullptr, bucket_.get(), key.c_str(), value.data(), length_of(value))
                      : kvStore_Update(nullptr, bucket_.get(), key.c_str(), value.data(), length_of(value), revision);
    if (status == NATS_ERR) {
        const std::string description = last_description();
        // The client has no distinct status for a stale revision, so read the key to find out.
        if (get(key).revision != revision) return false;
        throw JetStreamRefusal("writing a key", description);
    }
    check(status, "writing a key");
    return true;
}

Broker::Subscription Broker::subscribe(const std::string& subject) {
    natsSubscription* subscription = nullptr;
    check(natsConnection_SubscribeSync(&subscription, connection_.get(), (subjects_ + subject).c_str()), "subscribing");
    return Subscription(subscription);
}

void Broker::listen() {
    heartbeats_ = subscribe("beacons");
    acknowledgements_ = subscribe("acknowledgements." + zone_);
    zone_messages_ = subscribe("deliveries." + zone_);
    ensure_consumer();
}

void Broker::ensure_consumer() {
    const std::string filter = subjects_ + "letters." + zone_;
    const std::string deliveries = subjects_ + "deliveries." + zone_;
    jsConsumerConfig config;
    jsConsumerConfig_Init(&config);
    config.Durable = zone_.c_str();
    config.FilterSubject = filter.c_str();
    config.DeliverSubject = deliveries.c_str();
    config.AckPolicy = js_AckExplicit;
    config.AckWait = 2 * second_ns;
    config.MaxAckPending = 128;  // This many fragments fit within the client's limit on pending bytes.
    const std::string stream = streams_ + "letters";
    jsConsumerInfo* found = nullptr;
    natsStatus status = js_GetConsumerInfo(&found, jetstream_.get(), stream.c_str(), zone_.c_str(), nullptr, nullptr);
    jsConsumerInfo_Destroy(found);
    if (status == NATS_NOT_FOUND)
        status = js_AddConsumer(nullptr, jetstream_.get(), stream.c_str(), &config, nullptr, nullptr);
    check_jetstream(status, "opening the zone's consumer");
}

void Broker::send(const Envelope& envelope) {
    const std::string subject = subjects_ + (envelope.to.empty() ? "beacons" : "letters." + envelope.to);
    check(natsConnection_Publish(connection_.get(), subject.c_str(), envelope.zone_message.data(),
                                 length_of(envelope.zone_message)),
          "sending");
}

std::vector<std::string> Broker::receive(int64_t wait_ms) {
    constexpr size_t max_at_once = 1024;
    std::vector<std::string> received;
    while (const NatsMessage heartbeat = next_message(heartbeats_.get(), 0))
        received.emplace_back(content_of(heartbeat));
    while (received.size() < max_at_once) {
        const NatsMessage zone_message = next_message(zone_messages_.get(), received.empty() ? wait_ms : 0);
        if (!zone_message) break;
        received.emplace_back(content_of(zone_message));
        // Ack to NATS at once. Reliability comes from the hand-off's own ack, which stops the sender's retries.
        if (const char* reply = natsMsg_GetReply(zone_message.get()))
            check(natsConnection_PublishString(connection_.get(), reply, "+ACK"), "acknowledging");
    }
    return received;
}

bool Broker::publish(std::span<const StreamEvent> events) {
    const std::string reply = subjects_ + "acknowledgements." + zone_;
    for (const StreamEvent& event : events) {
        const std::string subject = subjects_ + "events." + zone_ + "." + event.name;
        natsMsg* message = nullptr;
        check(natsMsg_Create(&message, subject.c_str(), reply.c_str(), event.json.data(), length_of(event.json)),
              "publishing an event");
        const NatsMessage owned(message);
        check(natsMsgHeader_Set(message, "Nats-Msg-Id", event.id.c_str()), "publishing an event");
        check(natsConnection_PublishMsg(connection_.get(), message), "publishing an event");
    }
    for (size_t left = events.size(); left > 0; --left) {
        natsMsg* message = nullptr;
        const natsStatus status = natsSubscription_NextMsg(&message, acknowledgements_.get(), timeout_ms_);
        const NatsMessage answer(message);
        if (status == NATS_NO_RESPONDERS) {
            events_fault_ = "the stream " + streams_ + "events is missing";
            continue;
        }
        check(status, "publishing an event");
        try {
            read_answer(content_of(answer), "writing to the stream " + streams_ + "events");
        } catch (const BrokerError& refusal) {
            events_fault_ = refusal.what();
        }
    }
    return events_fault_.empty();
}

}  // namespace hearsay::cluster
