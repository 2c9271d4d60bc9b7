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

/// A host's name, and the key that it gave a call.
using IdempotencyKey = std::pair<std::string, std::string>;

/// A call that has yet to be answered.
struct PendingRequest {
    Caller caller;
    std::optional<IdempotencyKey> key;
    bool must_be_durable = false;  ///< Before it is answered.
};

v1::Response refusal(v1::Refusal reason, const std::string& message);

/// An order that has been accepted, and has yet to end.
struct OpenOrder {
    PendingRequest pending_request;
    EntityId entity = invalid_entity;
    std::string action;
};

/// Sends responses and outcomes, and remembers those to calls with keys, so that a repeat is answered and not carried
/// out.
class ResponseCache {
public:
    /// With a recorder, the keys outlast the process.
    ResponseCache(Sessions& sessions, uint64_t max_keys, store::Recorder* recorder);

    bool has_seen_key(const Session& session, const v1::Request& request) const;

    /// Empty when the key has been seen; the caller is then answered, now or with the first.
    std::optional<PendingRequest> begin_request(const Session& session, const v1::Request& request);

    void answer(const PendingRequest& pending_request, const v1::Response& response);

    /// Sends an order's Outcome, to its caller and to whoever has repeated it.
    void conclude(const OpenOrder& order, v1::Result result);

    /// Those with keys, oldest first.
    std::vector<OpenOrder> open_orders() const;

private:
    struct Order {
        EntityId entity = invalid_entity;
        std::string action;
        v1::Result result{};  ///< Unspecified until it has ended.
    };
    struct Record {
        uint64_t call_hash = 0;
        std::shared_ptr<const v1::Response> response;  ///< Null while the call is under way.
        std::optional<Order> order;
        std::vector<Caller> repeaters;  ///< Who wait for the response, or for the order's end.
        uint64_t number = 0;            ///< Among those that have been answered.
        uint64_t batch = 0;             ///< Of the journal, which the response waits for.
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
