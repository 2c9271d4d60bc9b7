#include "shard/answers.hpp"

#include "core/hasher.hpp"
#include "core/spelling.hpp"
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

Answers::Answers(Sessions& sessions, uint64_t most_keys, store::Recorder* recorder)
    : sessions_(sessions), most_keys_(most_keys), recorder_(recorder) {
    if (recorder == nullptr) return;
    for (const auto& [number, bytes] : recorder->records(saved_keys)) {
        save::v1::KeyedCall call;
        auto response = std::make_shared<v1::Response>();
        if (!call.ParseFromString(bytes) || !response->ParseFromString(call.response()))
            throw store::Damaged("a saved key cannot be parsed");
        const auto [record, is_new] =
            records_.insert_or_assign({call.host(), call.key()}, Record{call.call_hash(), response});
        keys_answered_ = number;
        if (is_new) remember(record);
    }
}

bool Answers::has_seen_key(const Session& session, const v1::Request& request) const {
    return records_.contains({session.login.name, request.key()});
}

std::optional<Ticket> Answers::claim(const Session& session, const v1::Request& request) {
    constexpr size_t longest_key = 256;
    const Caller caller{session.id, request.id()};
    if (request.key().size() > longest_key) {
        send(caller, refusal(v1::REFUSAL_INVALID, "a key may have at most " + std::to_string(longest_key) + " bytes"));
        return std::nullopt;
    }
    const uint64_t call_hash = hash_of_call(request);
    const auto [found, is_new] = records_.try_emplace({session.login.name, request.key()}, Record{call_hash});
    if (is_new) return Ticket{caller, found->first};

    Record& record = found->second;
    if (record.call_hash != call_hash) {
        send(caller, refusal(v1::REFUSAL_INVALID, "the key '" + printable(request.key()) + "' was another call's"));
    } else if (record.response) {
        send(caller, *record.response, record.batch);
    } else {
        record.repeaters.push_back(caller);
    }
    return std::nullopt;
}

void Answers::answer(const Ticket& ticket, const v1::Response& response) {
    const uint64_t batch = recorder_ != nullptr && ticket.must_be_durable ? recorder_->promise() : 0;
    send(ticket.caller, response, batch);
    if (!ticket.key) return;
    const auto record = records_.find(*ticket.key);
    for (const Caller caller : std::exchange(record->second.repeaters, {})) send(caller, response, batch);
    record->second.response = std::make_shared<const v1::Response>(response);
    record->second.batch = batch;
    if (recorder_ != nullptr) {
        save::v1::KeyedCall call;
        call.set_host(ticket.key->first);
        call.set_key(ticket.key->second);
        call.set_call_hash(record->second.call_hash);
        call.set_response(response.SerializeAsString());
        recorder_->put(saved_keys, ++keys_answered_, call.SerializeAsString());
        if (keys_answered_ > most_keys_) recorder_->drop_before(saved_keys, keys_answered_ - most_keys_ + 1);
    }
    remember(record);
}

void Answers::remember(std::map<CallKey, Record>::iterator record) {
    answered_.push_back(record);
    if (answered_.size() <= most_keys_) return;
    records_.erase(answered_.front());
    answered_.pop_front();
}

void Answers::send(Caller caller, const v1::Response& response, uint64_t batch) {
    const auto session = sessions_.find(caller.connection);
    if (session == sessions_.end()) return;
    v1::ServerMessage message;
    *message.mutable_response() = response;
    message.mutable_response()->set_id(caller.request);
    Outbox& outbox = session->second.outbox;
    batch > 0 && batch > recorder_->durable() ? outbox.hold(batch, message) : outbox.send(message);
}

}  // namespace hearsay::shard
