#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shard/sessions/session.hpp"
#include "store/recorder.hpp"

namespace hearsay::shard {

/// A host's name and the key that it gave a request.
using IdempotencyKey = std::pair<std::string, std::string>;

/// A request that has not been answered yet.
struct PendingRequest {
    Caller caller;
    std::optional<IdempotencyKey> key;
    bool must_be_durable = false;  ///< Hold the response until the journal has committed.
};

v1::Response refusal(v1::Refusal reason, const std::string& message);

/// An order that was accepted and has not ended yet.
struct OpenOrder {
    PendingRequest pending_request;
    EntityId entity = invalid_entity;
    std::string action;
};

/// Idempotency (request deduplication): sends responses and outcomes, and caches those of requests with keys, so that a
/// retry gets the same answer without running again.
class ResponseCache {
public:
    /// With a recorder, the keys survive a restart.
    ResponseCache(Sessions& sessions, uint64_t max_keys, store::Recorder* recorder);

    bool has_seen_key(const Session& session, const v1::Request& request) const;

    /// Returns nullopt for a duplicate or invalid key. The caller is then answered at once, or with the original.
    std::optional<PendingRequest> begin_request(const Session& session, const v1::Request& request);

    void answer(const PendingRequest& pending_request, const v1::Response& response);

    /// Sends an order's Outcome, to its caller and to whoever has repeated it.
    void conclude(const OpenOrder& order, v1::Result result);

    /// The open orders that have keys, oldest first.
    std::vector<OpenOrder> open_orders() const;

private:
    struct Order {
        EntityId entity = invalid_entity;
        std::string action;
        v1::Result result{};  ///< Unspecified until it has ended.
    };
    struct Record {
        uint64_t call_hash = 0;
        std::shared_ptr<const v1::Response> response;  ///< Null while the request is in progress.
        std::optional<Order> order;
        std::vector<Caller> repeaters;  ///< Retries that wait for the response or the order's outcome.
        uint64_t number = 0;            ///< Sequence number among answered keys.
        uint64_t batch = 0;             ///< The journal batch that the response waits for.
    };
    using Records = std::map<IdempotencyKey, Record>;

    void repeat(Caller caller, Record& record);
    void send(Caller caller, const v1::Response& response, uint64_t batch = 0);
    void send_outcome(Caller caller, EntityId entity, v1::Result result);
    void put_in_store(const IdempotencyKey& key, const Record& record) const;
    void remember(Records::iterator record);

    Sessions& sessions_;
    uint64_t max_keys_;
    store::Recorder* recorder_;
    uint64_t keys_answered_ = 0;
    Records records_;
    std::deque<Records::iterator> answered_;  ///< Oldest first.
};

}  // namespace hearsay::shard
