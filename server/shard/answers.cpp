#include "shard/answers.hpp"

#include "core/spelling.hpp"
#include "hearsay/v1/wire.pb.h"

namespace hearsay::shard {
namespace {

size_t hash_of_call(v1::Request request) {
    request.clear_id();
    return std::hash<std::string>{}(request.SerializeAsString());
}

}  // namespace

v1::Response refusal(v1::Refusal reason, const std::string& message) {
    v1::Response response;
    response.set_refusal(reason);
    response.set_message(message);
    return response;
}

std::optional<Ticket> Answers::claim(const Session& session, const v1::Request& request) {
    constexpr size_t longest_key = 256;
    const Caller caller{session.id, request.id()};
    if (request.key().size() > longest_key) {
        send(caller, refusal(v1::REFUSAL_INVALID, "a key may have at most " + std::to_string(longest_key) + " bytes"));
        return std::nullopt;
    }
    const size_t call_hash = hash_of_call(request);
    const auto [found, is_new] = records_.try_emplace({session.login.name, request.key()}, Record{call_hash});
    if (is_new) return Ticket{caller, found->first};

    Record& record = found->second;
    if (record.call_hash != call_hash) {
        send(caller, refusal(v1::REFUSAL_INVALID, "the key '" + printable(request.key()) + "' was another call's"));
    } else if (record.response) {
        send(caller, *record.response);
    } else {
        record.repeaters.push_back(caller);
    }
    return std::nullopt;
}

void Answers::answer(const Ticket& ticket, const v1::Response& response) {
    send(ticket.caller, response);
    if (!ticket.key) return;
    const auto record = records_.find(*ticket.key);
    for (const Caller caller : std::exchange(record->second.repeaters, {})) send(caller, response);
    record->second.response = std::make_shared<const v1::Response>(response);
    answered_.push_back(record);
    if (answered_.size() <= most_keys_) return;
    records_.erase(answered_.front());
    answered_.pop_front();
}

void Answers::send(Caller caller, const v1::Response& response) {
    const auto session = sessions_.find(caller.connection);
    if (session == sessions_.end()) return;
    v1::ServerMessage message;
    *message.mutable_response() = response;
    message.mutable_response()->set_id(caller.request);
    session->second.outbox.send(message);
}

}  // namespace hearsay::shard
