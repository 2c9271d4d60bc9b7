#include "shard/requests/response_cache.hpp"

#include "core/math/hasher.hpp"
#include "core/text/user_text.hpp"
#include "hearsay/save/v1/journal.pb.h"
#include "hearsay/v1/wire.pb.h"

namespace hearsay::shard {
namespace {

using store::saved_keys;

/// It is saved, so it must be the same in every release.
uint64_t hash_of_call(v1::Request request) {
    request.clear_id();
    Hasher hasher;
    for (const char byte : request.SerializeAsString()) hasher.add(static_cast<uint8_t>(byte));
    return hasher.value();
}

}  // namespace

v1::Response refusal(v1::Refusal reason, const std::string& message) {
    v1::Response response;
    response.set_refusal(reason);
    response.set_message(message);
    return response;
}

ResponseCache::ResponseCache(Sessions& sessions, uint64_t max_keys, store::Recorder* recorder)
    : sessions_(sessions), max_keys_(max_keys), recorder_(recorder) {
    if (recorder == nullptr) return;
    for (const auto& [number, bytes] : recorder->records(saved_keys)) {
        save::v1::KeyedCall call;
        auto response = std::make_shared<v1::Response>();
        if (!call.ParseFromString(bytes) || !response->ParseFromString(call.response()))
            throw store::CorruptionError("a saved key cannot be parsed");
        Record saved{.call_hash = call.call_hash(), .response = response, .number = number};
        if (const auto& order = call.order(); call.has_order())
            saved.order = {EntityId{order.entity()}, order.action(), static_cast<v1::Result>(order.result())};
        const auto [record, is_new] = records_.insert_or_assign({call.host(), call.key()}, std::move(saved));
        keys_answered_ = number;
        if (is_new) remember(record);
    }
}

bool ResponseCache::has_seen_key(const Session& session, const v1::Request& request) const {
    return records_.contains({session.login.name, request.key()});
}

std::optional<PendingRequest> ResponseCache::begin_request(const Session& session, const v1::Request& request) {
    constexpr size_t longest_key = 256;
    const Caller caller{session.id, request.id()};
    if (request.key().empty()) return PendingRequest{caller};
    if (request.key().size() > longest_key) {
        send(caller, refusal(v1::REFUSAL_INVALID, "a key may have at most " + std::to_string(longest_key) + " bytes"));
        return std::nullopt;
    }
    const uint64_t call_hash = hash_of_call(request);
    const auto [found, is_new] = records_.try_emplace({session.login.name, request.key()}, Record{call_hash});
    Record& record = found->second;
    if (is_new && request.has_order()) record.order = {EntityId{request.order().entity()}, request.order().action()};
    if (is_new) return PendingRequest{caller, found->first};
    if (record.call_hash != call_hash) {
        send(caller, refusal(v1::REFUSAL_INVALID, "the key '" + printable(request.key()) + "' was another call's"));
    } else {
        repeat(caller, record);
    }
    return std::nullopt;
}

void ResponseCache::repeat(Caller caller, Record& record) {
    if (record.response) send(caller, *record.response, record.batch);
    if (!record.response || (record.order && record.order->result == v1::RESULT_UNSPECIFIED)) {
        record.repeaters.push_back(caller);
    } else if (record.order) {
        send_outcome(caller, record.order->entity, record.order->result);
    }
}

void ResponseCache::answer(const PendingRequest& pending_request, const v1::Response& response) {
    const uint64_t batch = recorder_ != nullptr && pending_request.must_be_durable ? recorder_->promise() : 0;
    send(pending_request.caller, response, batch);
    if (!pending_request.key) return;
    const auto found = records_.find(*pending_request.key);
    Record& record = found->second;
    for (const Caller caller : std::exchange(record.repeaters, {})) send(caller, response, batch);
    record.response = std::make_shared<const v1::Response>(response);
    record.batch = batch;
    record.number = ++keys_answered_;
    if (response.refusal() != v1::REFUSAL_UNSPECIFIED) record.order.reset();
    put_in_store(found->first, record);
    if (recorder_ != nullptr && keys_answered_ > max_keys_)
        recorder_->drop_before(saved_keys, keys_answered_ - max_keys_ + 1);
    remember(found);
}

void ResponseCache::conclude(const OpenOrder& order, v1::Result result) {
    send_outcome(order.pending_request.caller, order.entity, result);
    const auto found = order.pending_request.key ? records_.find(*order.pending_request.key) : records_.end();
    // The key may have been evicted since, and even reused.
    if (found == records_.end() || !found->second.order || found->second.order->entity != order.entity) return;
    Record& record = found->second;
    record.order->result = result;
    for (const Caller caller : std::exchange(record.repeaters, {})) send_outcome(caller, order.entity, result);
    put_in_store(found->first, record);
}

std::vector<OpenOrder> ResponseCache::open_orders() const {
    std::vector<OpenOrder> open;
    for (const auto& entry : answered_) {
        const std::optional<Order>& order = entry->second.order;
        if (!order || order->result != v1::RESULT_UNSPECIFIED) continue;
        const PendingRequest pending_request{.key = entry->first};
        open.push_back({pending_request, order->entity, order->action});
    }
    return open;
}

void ResponseCache::put_in_store(const IdempotencyKey& key, const Record& record) const {
    if (recorder_ == nullptr) return;
    save::v1::KeyedCall call;
    call.set_host(key.first);
    call.set_key(key.second);
    call.set_call_hash(record.call_hash);
    call.set_response(record.response->SerializeAsString());
    if (record.order) {
        call.mutable_order()->set_entity(raw(record.order->entity));
        call.mutable_order()->set_action(record.order->action);
        call.mutable_order()->set_result(static_cast<uint32_t>(record.order->result));
    }
    recorder_->put(saved_keys, record.number, call.SerializeAsString());
}

void ResponseCache::remember(Records::iterator record) {
    answered_.push_back(record);
    if (answered_.size() <= max_keys_) return;
    records_.erase(answered_.front());
    answered_.pop_front();
}

void ResponseCache::send(Caller caller, const v1::Response& response, uint64_t batch) {
    const auto session = sessions_.find(caller.connection);
    if (session == sessions_.end()) return;
    v1::ServerMessage message;
    *message.mutable_response() = response;
    message.mutable_response()->set_id(caller.request);
    SendQueue& send_queue = session->second.send_queue;
    batch > 0 && batch > recorder_->durable() ? send_queue.hold(batch, message) : send_queue.send(message);
}

void ResponseCache::send_outcome(Caller caller, EntityId entity, v1::Result result) {
    const auto session = sessions_.find(caller.connection);
    if (session == sessions_.end()) return;
    v1::ServerMessage message;
    message.mutable_outcome()->set_request(caller.request);
    message.mutable_outcome()->set_entity(raw(entity));
    message.mutable_outcome()->set_result(result);
    session->second.send_queue.send_in_turn(message);
}

}  // namespace hearsay::shard
