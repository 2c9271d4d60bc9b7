#include "cluster/broker.hpp"

#include <string_view>

namespace hearsay::cluster {
namespace {

using NatsMessage = NatsHandle<natsMsg, natsMsg_Destroy>;

constexpr int64_t second_ns = 1'000'000'000;

int length_of(const std::string& bytes) { return static_cast<int>(bytes.size()); }

std::string_view content_of(const NatsMessage& message) {
    return {natsMsg_GetData(message.get()), static_cast<size_t>(natsMsg_GetDataLength(message.get()))};
}

/// Null when none comes in time.
NatsMessage next_message(natsSubscription* subscription, int64_t wait_ms) {
    natsMsg* message = nullptr;
    if (const natsStatus status = natsSubscription_NextMsg(&message, subscription, wait_ms); status != NATS_TIMEOUT)
        check(status, "receiving");
    return NatsMessage(message);
}

}  // namespace

Broker::Broker(const BrokerOptions& options, std::string zone, double timeout_s)
    : zone_(std::move(zone)),
      subjects_("hearsay." + options.cluster + "."),
      streams_("hearsay_" + options.cluster + "_"),
      replicas_(options.replicas),
      timeout_ms_(static_cast<int64_t>(1000 * timeout_s)),
      connection_(connect_to_nats(options, zone_, timeout_ms_)) {
    if (natsConnection_GetMaxPayload(connection_.get()) < static_cast<int64_t>(2 * piece_bytes))
        throw BrokerError("its max_payload must be 512 KiB or more", true);
    jsOptions settings;
    jsOptions_Init(&settings);
    settings.Wait = timeout_ms_;
    jsCtx* jetstream = nullptr;
    check(natsConnection_JetStream(&jetstream, connection_.get(), &settings), "opening JetStream");
    jetstream_.reset(jetstream);
    ensure_streams();
    open_bucket();
}

void Broker::mend() {
    ensure_streams();
    ensure_consumer();
}

void Broker::ensure_streams() {
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Replicas = replicas_;
    config.MaxAge = second_ns * 7 * 24 * 3600;
    ensure_stream(config, "events", "events.>");
    // Senders repeat themselves, so an old letter is of no use.
    config.MaxAge = 60 * second_ns;
    config.Retention = js_WorkQueuePolicy;
    ensure_stream(config, "letters", "letters.*");
}

void Broker::ensure_stream(jsStreamConfig& config, const std::string& name, const std::string& subjects) {
    const std::string full_name = streams_ + name;
    jsStreamInfo* found = nullptr;
    natsStatus status = js_GetStreamInfo(&found, jetstream_.get(), full_name.c_str(), nullptr, nullptr);
    jsStreamInfo_Destroy(found);
    if (status == NATS_NO_RESPONDERS) throw BrokerError("JetStream does not answer; nats-server needs --jetstream");
    if (status == NATS_NOT_FOUND) {
        const std::string filter = subjects_ + subjects;
        const char* filters[] = {filter.c_str()};
        jsStreamConfig named = config;
        named.Name = full_name.c_str();
        named.Subjects = filters;
        named.SubjectsLen = 1;
        jsErrCode code{};
        status = js_AddStream(nullptr, jetstream_.get(), &named, nullptr, &code);
        if (code != 0)
            throw BrokerError("making the stream " + full_name + ": JetStream's error " + std::to_string(code));
    }
    check(status, "opening the stream " + full_name);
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
    check(status, "opening the bucket " + name);
    bucket_.reset(bucket);
}

Registry::Entry Broker::get(const std::string& key) {
    // Asks the leader. kvStore_Get takes the word of any replica, which may be behind.
    const std::string bucket = streams_ + "registry";
    natsMsg* message = nullptr;
    const natsStatus status = js_GetLastMsg(&message, jetstream_.get(), ("KV_" + bucket).c_str(),
                                            ("$KV." + bucket + "." + key).c_str(), nullptr, nullptr);
    const NatsMessage last(message);
    if (status == NATS_NOT_FOUND) return {};
    check(status, "reading a key");
    const char* operation = nullptr;
    const bool is_deleted = natsMsgHeader_Get(message, "KV-Operation", &operation) == NATS_OK;
    return is_deleted ? Entry{} : Entry{std::string(content_of(last)), natsMsg_GetSequence(message)};
}

bool Broker::swap(const std::string& key, const std::string& value, uint64_t revision) {
    const natsStatus status =
        revision == 0 ? kvStore_Create(nullptr, bucket_.get(), key.c_str(), value.data(), length_of(value))
                      : kvStore_Update(nullptr, bucket_.get(), key.c_str(), value.data(), length_of(value), revision);
    // The client has no status of its own for a stale revision, so look.
    if (status == NATS_ERR && get(key).revision != revision) return false;
    check(status, "writing a key");
    return true;
}

Broker::Subscription Broker::subscribe(const std::string& subject) {
    natsSubscription* subscription = nullptr;
    check(natsConnection_SubscribeSync(&subscription, connection_.get(), (subjects_ + subject).c_str()), "subscribing");
    return Subscription(subscription);
}

void Broker::listen() {
    beacons_ = subscribe("beacons");
    acknowledgements_ = subscribe("acknowledgements." + zone_);
    letters_ = subscribe("deliveries." + zone_);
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
    config.MaxAckPending = 128;  // So many pieces fit within the client's own limit on what waits.
    const std::string stream = streams_ + "letters";
    jsConsumerInfo* found = nullptr;
    natsStatus status = js_GetConsumerInfo(&found, jetstream_.get(), stream.c_str(), zone_.c_str(), nullptr, nullptr);
    jsConsumerInfo_Destroy(found);
    if (status == NATS_NOT_FOUND)
        status = js_AddConsumer(nullptr, jetstream_.get(), stream.c_str(), &config, nullptr, nullptr);
    check(status, "opening the zone's consumer");
}

void Broker::send(const Envelope& envelope) {
    const std::string subject = subjects_ + (envelope.to.empty() ? "beacons" : "letters." + envelope.to);
    check(
        natsConnection_Publish(connection_.get(), subject.c_str(), envelope.letter.data(), length_of(envelope.letter)),
        "sending");
}

std::vector<std::string> Broker::receive(int64_t wait_ms) {
    constexpr size_t most_at_once = 1024;
    std::vector<std::string> received;
    while (const NatsMessage beacon = next_message(beacons_.get(), 0)) received.emplace_back(content_of(beacon));
    while (received.size() < most_at_once) {
        const NatsMessage letter = next_message(letters_.get(), received.empty() ? wait_ms : 0);
        if (!letter) break;
        received.emplace_back(content_of(letter));
        // At once, since it is the receipt that tells the sender when to stop.
        if (const char* reply = natsMsg_GetReply(letter.get()))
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
    bool has_all = true;
    for (size_t left = events.size(); left > 0; --left) {
        natsMsg* message = nullptr;
        const natsStatus status = natsSubscription_NextMsg(&message, acknowledgements_.get(), timeout_ms_);
        const NatsMessage answer(message);
        if (status != NATS_NO_RESPONDERS) check(status, "publishing an event");
        has_all &= answer && content_of(answer).starts_with("{\"stream\"");
    }
    return has_all;
}

}  // namespace hearsay::cluster
